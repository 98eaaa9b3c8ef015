import { colourOf } from "../base/colours.js";
import { h, svg } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { levels } from "../ui/cards.js";

/** @typedef {import("../ui/sheet.js").Sheet} Sheet */

/**
 * Lays out the levels by round, for the page and the picture alike. Players who rose together share a line.
 * @param {Sheet} sheet
 * @param {number} width
 * @param {number} height
 */
export function plot({ game, list }, width, height) {
  const moments = [list.start, ...list.rounds.map(({ after }) => after)];
  const played = list.rounds.flatMap(({ offense, defense }) => [...offense, ...defense]);
  const all = moments
    .flat()
    .filter(({ player }) => played.includes(player))
    .map(({ steps }) => steps);
  const low = Math.min(...all);
  const high = Math.max(low + 2, ...all);
  const x = (/** @type {number} */ round) => 26 + (round * (width - 36)) / Math.max(1, list.rounds.length);
  const y = (/** @type {number} */ steps) => 10 + ((high - steps) * (height - 34)) / (high - low);

  /** @type {Map<string, {id: string, names: string[], heights: (number | undefined)[]}>} */
  const paths = new Map();
  for (const { id, name } of game.players.filter(({ id }) => played.includes(id))) {
    const heights = moments.map((moment) => moment.find(({ player }) => player === id)?.steps);
    const path = paths.get(heights.join()) ?? { id, heights, names: [] };
    paths.set(heights.join(), { ...path, names: [...path.names, name] });
  }
  /**
   * @param {number} from
   * @param {number} to
   */
  const marks = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, i) => from + i).filter(
      (_, i) => i % Math.ceil((to - from + 1) / 10) === 0,
    );
  return {
    rows: marks(low, high).map((steps) => ({
      y: y(steps),
      label:
        steps >= 13 && game.rules.past_ace === "wins"
          ? "★"
          : levels[steps % 13] + "★".repeat(Math.min(1, Math.floor(steps / 13))),
    })),
    columns: marks(0, list.rounds.length).map((round) => ({ x: x(round), label: String(round) })),
    lines: [...paths.values()].map(({ id, names, heights }, i) => ({
      label: names.join(t("chart.legend_separator")),
      colour: colourOf(id),
      dashes: [[], [7, 4], [2, 4], [10, 3, 2, 3]][i % 4],
      // A small offset keeps lines on one level from hiding each other.
      points: heights.flatMap((steps, round) =>
        steps === undefined ? [] : [[x(round), y(steps) + 2 * i - paths.size + 1]],
      ),
    })),
  };
}

/** @param {Sheet} sheet */
export function chart(sheet) {
  const [width, height] = [340, 180];
  const { rows, columns, lines } = plot(sheet, width, height);
  return h(
    "figure.chart",
    {},
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("chart.levels_by_round") },
      rows.map(({ y, label }) => [
        svg("path", { class: "rule", d: `M26 ${y}H${width}` }),
        svg("text", { x: 10, y: y + 4 }, label),
      ]),
      columns.map(({ x, label }) => svg("text", { x, y: height - 2 }, label)),
      lines.map(({ points, colour, dashes }) =>
        svg("polyline", { points: points.join(" "), stroke: colour, "stroke-dasharray": dashes.join(" ") }),
      ),
    ),
    h(
      "figcaption",
      {},
      lines.map(({ label, colour, dashes }) =>
        h(
          "span",
          {},
          svg(
            "svg",
            { viewBox: "0 0 26 6", "aria-hidden": true },
            svg("polyline", { points: "0,3 26,3", stroke: colour, "stroke-dasharray": dashes.join(" ") }),
          ),
          label,
        ),
      ),
    ),
  );
}
