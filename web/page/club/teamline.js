// The ways in which one line of text can be read as a team.
import { readNames } from "../base/names.js";

/**
 * @typedef {"named" | "players" | "fullNames"} Way Whether a line begins with the team's name, holds only players, or
 *   gives two words to each player.
 * @typedef {{name: string, players: string[], way: Way}} Reading
 */

const emoji = /(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}][\ufe0f\u200d]*)+/gu;
const number =
  /^(?:[(（[【]\d{1,3}[)）\]】]|(?:#|No\.?\s*)\d{1,3}[.:：]?|\d{1,3}(?:\ufe0f?\u20e3|\s*[.)）．、:：,，]|\s*[-–]|(?=\s))(?!\d\d\b)|[０-９]+[.．、）]|[①-⒛❶-➓㉑-㉟㊱-㊿🔟][.、]?|[一二三四五六七八九十]+、)\s*/u;
const bullet = /^(?:[-*–>]\s+|[•·●○◆■]\s*)/;
/** What is written beside a name, and is no part of it. */
const remark = /[(（]\s*(?:c|capt\.?|captain|paid|队长|已付款?|已缴费|已交费)\s*[)）]|\s\d[\d-]{6,}\b|\s\d人$/gi;
const separator = /[,，、;；&＆/／+＋|｜\t]|\s(?:and|with|和|与|跟)\s|\s{2,}/gi;
const dash = /\s=\s|\s-+\s?|-\s|\s*(?:[–—－→]+|--+)\s*|\t/;
const brackets = /^([^(（[【「]*)[(（[【「]([^)）\]】」]*)[)）\]】」]([^(（[【「]*)$/;

/**
 * A name without the emoji, quotes and punctuation around it.
 * @param {string} text
 */
export const tidy = (text) =>
  text
    .replace(emoji, " ")
    .replace(remark, "")
    .replace(/^[\s@"“*,，:：]+|[\s"”*,，、;；:：。]+$/g, "")
    .replace(/^[[【「](.*)[\]】」]$/, "$1")
    .replace(/\s+/g, " ");

/**
 * Takes a line's number or bullet off.
 * @param {string} line
 */
export function withoutMark(line) {
  const bare = line.trim().replace(bullet, "");
  const text = number.test(bare) ? bare : bare.replace(emoji, (found, at) => (at ? found : "")).trim();
  return { text: text.replace(number, ""), marked: number.test(text) || bare !== line.trim() };
}

/**
 * Puts a comma wherever two names are parted by more than a space between Latin words.
 * @param {string} text
 */
function withCommas(text) {
  const parted = text
    .replace(remark, "")
    .replace(emoji, ",")
    .replace(/^[\s,]+|[\s,!！。]+$/g, "")
    .replace(separator, ",")
    .replace(/\s@/g, ",")
    // A name of two characters is often spaced out to line up with those of three.
    .replace(/(^|[\s,])(\p{sc=Han})\s(\p{sc=Han})(?=$|[\s,])/gu, (all, before, first, second) =>
      all === text.trim() ? all : before + first + second,
    )
    .replace(/(\p{sc=Han})\s(?=\p{sc=Han})/gu, "$1,");
  if (parted.includes(",")) return parted;
  // 和 is also a part of names, as in 王和平, so it needs a name's length on each side.
  return parted.replace(/(.{2,}?)[和与跟](?!和)(?=.{2})/g, "$1,");
}

/**
 * Whether a text plainly lists several names.
 * @param {string} text
 */
export const isList = (text) => withCommas(text).includes(",");

/** @param {string} text */
export const readPlayers = (text) => readNames(withCommas(text)).map(tidy).filter(Boolean);

/**
 * Names in a row, of which the first may be the team's. The likelier reading comes first.
 * @param {string[]} cells
 * @returns {Reading[]}
 */
export function readCells(cells) {
  const [name, ...players] = cells;
  /** @type {Reading} */
  const plain = { name: "", players: cells.filter(Boolean), way: "players" };
  if (cells.length < 3 || !name) return [plain];
  return [{ name, players: players.filter(Boolean), way: "named" }, plain];
}

/**
 * @param {string} text Players, and perhaps the team's name before them with nothing to mark it.
 * @param {string} name The team's, if it is known.
 * @returns {Reading[]}
 */
function readRow(text, name = "") {
  const cells = readPlayers(text);
  /** @type {Reading[]} */
  const readings = name ? [{ name, players: cells, way: "players" }] : readCells(cells);
  if (isList(text)) {
    // "Mei & Ana & Kit", "Mei, Ana and Kit" and "小梅、安娜、老波" join equals.
    const joinsEquals = /^[^,，;；|]+[&＆+＋、/]|,.* and /.test(text) && !/^\S*\p{sc=Han}\s[^&＆+＋/]/u.test(text);
    return joinsEquals ? readings.reverse() : readings;
  }
  const odd = cells.length % 2;
  if (cells.length < 4 || (odd && name)) return readings;
  const players = cells.flatMap((word, i) => (i >= odd && i % 2 === odd ? [`${word} ${cells[i + 1]}`] : []));
  return [{ name: odd ? cells[0] : name, players, way: "fullNames" }, ...readings];
}

/**
 * @param {string} text A line without its number.
 * @returns {Reading[]} At least one, the likeliest first.
 */
export function readLine(text) {
  const line = text.replace(remark, "").trim();
  const [, before, after] = line.match(/^([^:：]*)[:：](.*)$/) ?? [];
  if (after !== undefined) {
    // As in "队名：猛虎队 队员：小梅、安娜".
    const [, name, players] = after.match(/^(.*?)(?:players|members|队员|成员|选手)\s*[:：](.*)$/i) ?? [];
    return readRow((players ?? after).split(dash).join(","), tidy(name ?? before));
  }

  const [, left, inside, right] = line.match(brackets) ?? [];
  if (inside !== undefined) {
    if (!tidy(left) && tidy(right)) return readRow(right.replace(/^\s*[-–—]+/, ""), tidy(inside));
    if (!tidy(right) && (isList(inside) || !isList(left))) return readRow(inside, tidy(left));
    if (!tidy(right)) return [{ ...readRow(left, tidy(inside))[0], way: "named" }, ...readRow(line).slice(-1)];
  }

  // A hyphen belongs to a Latin name, but never to a Chinese one.
  const parts = line
    .replace(/(\p{sc=Han})-|-(?=\p{sc=Han})/gu, "$1 - ")
    .split(dash)
    .filter(tidy);
  if (parts.length < 2) return readRow(parts[0] ?? "");
  if (parts.length > 2) return readCells(parts.flatMap((part) => (isList(part) ? readPlayers(part) : tidy(part))));
  const [first, second] = parts;
  if (isList(second)) return readRow(second, tidy(first));
  if (isList(first)) return readRow(first, tidy(second));
  const pair = readCells(parts.map(tidy));
  const players = readPlayers(second);
  if (players.length < 2) return pair;
  /** @type {Reading} */
  const named = { name: tidy(first), players, way: "named" };
  return tidy(first).includes(" ") ? [...pair, named] : [named, ...pair];
}
