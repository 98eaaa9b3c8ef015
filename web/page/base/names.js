const numbering = /(?:^|\s)\d{1,2}\s*[.)）．、]\s*(?=\D)/;

/**
 * @param {string} text
 * @param {RegExp} separator
 */
const splitNames = (text, separator) =>
  text
    .split(separator)
    .map((name) => name.replace(/^\s*(?:[-*•·]\s+|[•@])|[,，、;；。\s]+$/g, "").trim())
    .filter(Boolean);

/**
 * Takes off what a chat message says before its names: "#接龙", "Players:", or all that precedes a numbered list.
 * @param {string} text
 */
function withoutHeading(text) {
  const firstNumber = text.search(/(?:^|[\s:：])1\s*[.)）．、]\s*\D/);
  if (firstNumber >= 0) return text.slice(firstNumber).replace(/^[\s:：]+/, "");
  return text.replace(/^(?:\s*(?:[#＃].*|.*[:：?？][^\S\n]*)(?:\n|$))+/, "").replace(/^[^\n,，、]*\D[:：]/, "");
}

/**
 * Reads names as they are typed or pasted from a chat: numbered, by line, by comma, or else by space.
 * @param {string} typed
 */
export function readNames(typed) {
  const text = withoutHeading(typed);
  if (/^1\s*[.)）．、]/.test(text)) return splitNames(text, numbering);
  if (/^\s*@[^\n]*@/.test(text)) return splitNames(text, /@/);
  // A list in lines keeps its names whole, commas and all.
  const byLine = splitNames(text, /\n/);
  if (byLine.length >= 4) return byLine;
  // 和 is also a part of names, as in 王和平, so it divides only the last two of a list.
  const listed = text
    .replace(/([,，、]\s*[^\s,，、]{2,})和([^\s,，、]{2,}\s*)$/, "$1、$2")
    .replace(/([^\s.]{3})\.\s*$/, "$1");
  const byComma = splitNames(listed, /[\n,，、;；\t]|\s(?:and|&|和)\s/);
  const bySpace = byComma.join(" ").split(/\s+/).filter(Boolean);
  const hasCommas = /[,，、;；\t]/.test(listed) || byLine.length > 1;
  return !hasCommas && (bySpace.length >= 4 || !text.includes("\n")) ? bySpace : byComma;
}

/** @param {string} letter */
const widthOf = (letter) => (letter > "\u2e7f" ? 2 : 1);

/**
 * @param {string[]} letters
 * @param {number} room
 */
const fitting = (letters, room) => letters.filter((letter) => (room -= widthOf(letter)) >= 0);

/**
 * Cuts names to a width in Latin letters, keeping what tells them apart: "Chri…Lee" and "Chri…Won".
 * @param {string[]} names
 * @param {number} room
 */
export function shortNames(names, room) {
  const short = names.map((name) => {
    const letters = [...name];
    if (fitting(letters, room).length === letters.length) return name;
    const head = fitting(letters, room - 1).join("");
    const alike = names.filter((other) => other !== name && other.startsWith(head)).map((other) => [...other]);
    if (!alike.length) return `${head.trim()}…`;
    const shared = Math.max(...alike.map((other) => [...letters, ""].findIndex((letter, i) => letter !== other[i])));
    const tail = fitting(letters.slice(Math.min(shared, letters.length - 1)), Math.max(2, Math.floor(room / 2) - 1));
    const left = room - 1 - tail.reduce((sum, letter) => sum + widthOf(letter), 0);
    return `${fitting(letters, left).join("").trim()}…${tail.join("").trim()}`;
  });
  return short.map((name, i) => (short.indexOf(name) === short.lastIndexOf(name) ? name : `${name}${i + 1}`));
}

/**
 * A player's name as shortNames cuts it among those of a game.
 * @param {{players: {id: string, name: string}[]}} game
 * @param {string} id
 * @param {number} room
 */
export const shortNameOf = ({ players }, id, room) =>
  shortNames(
    players.map(({ name }) => name),
    room,
  )[players.findIndex((player) => player.id === id)] ?? "";
