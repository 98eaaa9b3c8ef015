// Each is dark enough under white text, and light enough to show on the dark theme's paper.
const palette = [
  "#c2571a",
  "#2673c4",
  "#1f8554",
  "#c03f8c",
  "#7a5fd6",
  "#8a7500",
  "#0f828f",
  "#cf3b3b",
  "#66788a",
  "#5c8219",
  "#9a6240",
  "#a24bbd",
];

/**
 * A player's colour. It goes by their id, such as p3, which lasts through any change of seats.
 * @param {string} id
 */
export const colourOf = (id) => palette[(Math.max(1, Number(id.slice(1)) || 1) - 1) % palette.length];

/**
 * The style that gives an element a player's colour.
 * @param {string} id
 */
export const tint = (id) => `--player: ${colourOf(id)}`;
