// Reads a list of teams as an organiser types or pastes it, using the whole list to settle what one line leaves open.
import { isList, readLine, readPlayers, tidy, withoutMark } from "./teamline.js";
import { readSheet } from "./teamsheet.js";

/**
 * @typedef {import("./teamline.js").Way} Way
 * @typedef {import("./teamline.js").Reading} Reading
 * @typedef {{text: string, readings: Reading[]}} Line A heading or a remark has no readings.
 * @typedef {{teams: {name: string, names: string[]}[], roster: string[]}} Known What the group has already.
 * @typedef {object} TeamList
 * @property {{text: string, team?: Reading}[]} lines
 * @property {number} size How many players most of its teams have.
 * @property {Way[]} ways The ways to choose from, if any line can be read in several.
 * @property {Way} [way] The one in which such lines were read.
 */

export const [minPlayers, maxPlayers, maxName] = [2, 6, 64];

/** Room for seven of the longest names. The rest of a line is not read. */
const maxLine = 500;

/**
 * As the server does, takes no account of case, spacing, Unicode form or invisible marks.
 * @param {string} name
 */
export const nameKey = (name) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\p{Cf}\p{Variation_Selector}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** @param {string[]} players */
export const playersKey = (players) => players.map(nameKey).sort().join("\n");

/** @param {string} text */
const splitLines = (text) =>
  text
    .replace(/[\u200b\u200e\u200f\ufeff]/g, "")
    .split(/[\r\n\u2028\u2029]+/)
    // A chat may run a list together.
    .flatMap((line) => (/^\s*(?:1[.)）、．]|①)/.test(line) ? line.split(/\s(?=\d+[.)）、．]\s*\D|[②-⑳])/) : line))
    .flatMap((line) =>
      /^[^:：]*[:：]/.test(line) ? line.split(/[;；](?![^;；:：]*(?:players|队员))(?=[^;；:：]+[:：])/i) : line,
    )
    .map((line) => line.slice(0, maxLine).replace(/[^\P{Cc}\t]/gu, " "))
    .filter((line) => line.trim());

/** @param {string} text */
const hasOnlySpaces = (text) => !isList(text) && !/[:：(（[【「–—]|\s-\s/.test(text);

const notice =
  /^[#＃]|^(?:例如?|示例|e\.g\.)[\s:：]|^(?:格式|时间|地点|注意?|备注|example|format|note|when|where|date|time|venue)[:：]|\d[:：]\d\d|[?？]$|:\/\//i;
const title =
  /\b(?:cup|teams|pairs|tournament|sign-?ups?)\b|^(?:pool|group) \w$|报名|名单|接龙|比赛|参赛|欢迎|谢谢|^\w组$/i;

/**
 * Whether a line is what people write around a list: a notice, a title or a sentence.
 * @param {string} text
 */
function isRemark(text) {
  if (notice.test(text)) return true;
  if (/[:：(（]/.test(text)) return false;
  if (title.test(text) && (!/[,，、&]/.test(text) || /欢迎|谢谢/.test(text))) return true;
  const sentence = hasOnlySpaces(text) ? / \p{Ll}\S* \S|\S \S+ \p{Ll}/u : /(?: (?!and )\p{Ll}+){3}/u;
  return /^\p{Lu}/u.test(text) && sentence.test(text);
}

/**
 * Reads lines from a chat or a note.
 * @param {string[]} texts
 * @returns {Line[]}
 */
function readChat(texts) {
  const lines = texts.map(withoutMark);
  const firstMarked = lines.findIndex(({ marked }) => marked);
  const marks = lines.filter(({ marked }) => marked).length;
  const isMarkedList = marks > 1 && marks * 2 > lines.length - firstMarked;
  const othersAreNamed = lines.length > 2 && lines.slice(1).every(({ text }) => /[:：(（]/.test(text));
  const read = lines.map(({ text, marked }, i) => {
    const readings = readLine(text);
    const hasName = readings.every(({ name, players }) => name && players.length > 1);
    const isTitle = i === 0 && othersAreNamed && hasOnlySpaces(text);
    const isAside = isRemark(text) || isTitle || (isMarkedList && !hasName);
    return { text: texts[i].trim(), readings: !tidy(text) || (isAside && !marked) ? [] : readings };
  });
  return joinBlocks(read);
}

/**
 * Gives a name that stands alone before a colon the players under it. With whole teams under it, it is a heading.
 * @param {Line[]} lines
 */
function joinBlocks(lines) {
  /** @type {{head: Line, under: Line[]}[]} */
  const blocks = [];
  /** @type {Line[] | undefined} */
  let under;
  // Where names and lists of players take turns, the names need no colon.
  const counts = lines.flatMap(({ readings }) => readings[0]?.players.length ?? []);
  const takeTurns = counts.length % 2 === 0 && counts.every((count, i) => (i % 2 ? count > 1 : count === 1));
  for (const line of lines) {
    if (/[:：]$/.test(line.text) || (takeTurns && counts.length > 2 && line.readings[0]?.players.length === 1))
      blocks.push({ head: line, under: (under = []) });
    else if (line.readings.length && !/[:：]/.test(line.text)) under?.push(line);
    else under = undefined;
  }
  const joined = new Set();
  const several = blocks.filter(({ under }) => under.length).length > 1;
  for (const { head, under } of blocks) {
    const texts = under.map(({ text }) => withoutMark(text).text);
    const onePerLine = under.length > 1 && texts.every((text) => !isList(text) && (several || !text.includes(" ")));
    if (onePerLine || (under.length === 1 && several)) {
      const players = onePerLine ? texts.map(tidy) : readPlayers(texts[0]);
      head.readings = [{ name: tidy(withoutMark(head.text).text), players, way: "players" }];
      for (const line of under) joined.add(line);
    } else if (under.length || head === lines[0]) head.readings = [];
  }
  return lines.filter((line) => !joined.has(line));
}

/**
 * Picks a reading for each line.
 * @param {Line[]} lines
 * @param {Known} known
 * @param {Way} [chosen]
 * @returns {TeamList}
 */
function settle(lines, { teams, roster }, chosen) {
  const people = new Set(roster.map(nameKey));
  const lineUps = new Set(teams.map(({ names }) => playersKey(names)));
  const undecorated = new Map(roster.map((name) => [nameKey(tidy(name)), name]));
  /** @param {string} name */
  const asOnRoster = (name) => (people.has(nameKey(name)) ? name : (undecorated.get(nameKey(name)) ?? name));
  /**
   * What speaks for a reading: a team that exists, then a telling name, then its place among its line's readings.
   * @param {Reading} reading
   * @param {number} place
   */
  const weigh = ({ name, players }, place) =>
    8 * Number(lineUps.has(playersKey(players))) +
    4 * Number(/队$|\bteam\b/i.test(name)) -
    4 * Number(people.has(nameKey(name))) -
    place;

  const options = lines.map(({ readings }) =>
    readings
      .map((reading) => ({ ...reading, players: reading.players.map(asOnRoster) }))
      .map((reading, place) => ({ reading, weight: weigh(reading, place) })),
  );
  // The size that most lines can have wins, and weights only break a tie.
  const sizes = Array.from({ length: maxPlayers - minPlayers + 1 }, (_, i) => minPlayers + i).map((size) => {
    const fitting = options.flatMap((own) => own.find(({ reading }) => reading.players.length === size) ?? []);
    return { size, lines: fitting.length, weight: fitting.reduce((sum, { weight }) => sum + weight, 0) };
  });
  const [{ size }] = sizes.sort((a, b) => b.lines - a.lines || b.weight - a.weight);

  /** @param {(typeof options)[0][0]} option */
  const rank = ({ reading, weight }) =>
    1000 * Number(reading.way === chosen) +
    // A row with a player missing is a mistake to show, and no team of its name and the other player.
    100 * Number(reading.players.length === size || (reading.way === "named" && reading.players.length < minPlayers)) +
    weight;
  const picked = options.map((own) => own.sort((a, b) => rank(b) - rank(a))[0]?.reading);
  const open = options.filter((own) => own.length > 1);
  const taken = new Set(open.map(([{ reading }]) => reading.way));
  const counts = picked.flatMap((team) => team?.players.length ?? []);
  return {
    lines: lines.map(({ text }, i) => ({ text, team: picked[i] })),
    size: chosen ? commonest(counts) : size,
    ways: [...new Set(open.flat().map(({ reading }) => reading.way))].sort(),
    way: chosen ?? (taken.size === 1 ? [...taken][0] : undefined),
  };
}

/** @param {number[]} counts */
const commonest = (counts) =>
  [...new Set(counts)].sort((a, b) => counts.filter((n) => n === b).length - counts.filter((n) => n === a).length)[0];

/**
 * @param {string} text
 * @param {Known} known
 * @param {Way} [chosen] How to read every line that can be read in several ways.
 */
export function readTeams(text, known, chosen) {
  const texts = splitLines(text);
  const rows = readSheet(texts);
  const lines = rows.some(Boolean) ? rows.flatMap((row, i) => row ?? readBesideSheet(texts[i], i)) : readChat(texts);
  return settle(
    lines.filter(({ text }) => text),
    known,
    chosen,
  );
}

/**
 * @param {string} text A line with no cells, among lines that have them.
 * @param {number} place
 * @returns {Line[]}
 */
const readBesideSheet = (text, place) =>
  place === 0 && hasOnlySpaces(text) ? [{ text: text.trim(), readings: [] }] : readChat([text]);

/**
 * One team, whose name has a field of its own.
 * @param {string} name
 * @param {string} players
 * @param {Known} known
 * @param {Way} [chosen]
 */
export function readTeam(name, players, known, chosen) {
  const text = splitLines(players).join(",");
  const all = readLine(withoutMark(text).text);
  const unnamed = all.filter((reading) => !reading.name);
  const readings = (unnamed.length ? unnamed : all).map((reading) => ({
    ...reading,
    name: name.trim() || reading.name,
  }));
  return settle(text ? [{ text, readings }] : [], known, chosen);
}
