// Reads the rows of a spreadsheet as teams.
import { isList, readCells, readLine, readPlayers, tidy, withoutMark } from "./teamline.js";

/** @typedef {import("./teamlines.js").Line} Line */

const headings = {
  team: /^(?:teams?|pairs?|team ?name|队名|队伍|队伍名称?|队|战队|参赛队伍?|组合)$/i,
  player:
    /^(?:(?:first |second )?(?:players?|members?|partner|captain|teammate)(?: name)?|names|name(?= ?\d)|队员|选手|成员|玩家|搭档|队友|队长|姓名)\s*[\dA-F一二三四五六甲乙]?(?:姓名|名单)?$/i,
  name: /^(?:name|名称|名字)$/i,
  other: /^(?:#|no\.?|number|seed|table|phone|e-?mail|notes?|paid|序号|编号|桌号|电话|手机号?|联系方式|备注)$/i,
};

/** A row's number or bullet, a phone number or an address. */
const noName = /^(?:[\d\s.、#()+•*①-⒛-]*|\S+@\S+\.\w+)$/;

/**
 * @param {string} text
 * @param {string} separator
 */
const cellsOf = (text, separator) =>
  [...(text + separator).matchAll(new RegExp(`( *"[^"]*" *|[^${separator}]*)[${separator}]`, "g"))].map(([, cell]) =>
    cell.trim(),
  );

/**
 * What each column holds, if these cells are a header row.
 * @param {string[]} cells
 */
function readHeader(cells) {
  const kinds = cells.map((cell) => Object.entries(headings).find(([, words]) => words.test(tidy(cell)))?.[0]);
  if (kinds.filter(Boolean).length < 2 && !(kinds.includes("team") && cells.length > 1)) return;
  const players = kinds.filter((kind) => kind === "player").length;
  const hasPartner = players === 1 && cells.some((cell) => /partner|teammate|搭档|队友/i.test(cell));
  return kinds.map((kind, i) => {
    if (kind === "name") return kinds.includes("team") || hasPartner ? "player" : "team";
    return kind ?? (players || !cells[i] ? "other" : "player");
  });
}

/**
 * @param {string[]} cells
 * @param {string[]} columns
 */
function readUnderHeader(cells, columns) {
  const own = cells.filter((_, i) => columns[i] === "player");
  const players = own.length === 1 && isList(own[0]) ? readPlayers(own[0]) : own.map(tidy).filter(Boolean);
  return { name: tidy(cells[columns.indexOf("team")] ?? ""), players };
}

/**
 * @param {string[]} cells
 * @returns {Line["readings"]}
 */
function readWithoutHeader(cells) {
  const filled = cells.filter(Boolean);
  if (filled.length === 1 || /[:：]./.test(filled[0] ?? "")) return readLine(filled.join(","));
  const lists = filled.filter(isList);
  if (filled.length !== 2 || lists.length !== 1) return readCells(cells.map(tidy));
  return [{ name: tidy(filled[1 - filled.indexOf(lists[0])]), players: readPlayers(lists[0]), way: "named" }];
}

/**
 * Cells are parted by tabs or bars, or by commas under a header row.
 * @param {string[]} texts
 * @returns {(Line | undefined)[]} For each text, nothing if it is no row of a sheet.
 */
export function readSheet(texts) {
  const separator =
    ["\t", "|"].find((one) => texts.some((text) => text.trim().includes(one))) ??
    [",", "，", ";"].find((one) => texts.some((text) => readHeader(cellsOf(text, one))));
  const rows = texts.map((text) => (separator && text.includes(separator) ? cellsOf(text, separator) : undefined));
  const at = rows.findIndex((cells) => cells && readHeader(cells));
  const columns = readHeader(rows[at] ?? []);
  const named = new Set(rows.flatMap((cells) => cells?.flatMap((cell, i) => (noName.test(cell) ? [] : i)) ?? []));
  const onePlayerColumn = columns?.filter((kind) => kind === "player").length === 1;
  /** @type {{name: string, players: string[]} | undefined} */
  let above;

  return rows.map((cells, i) => {
    const text = texts[i].trim();
    if (i <= at || (cells && (String(cells) === String(rows[at]) || /^[-|:\s]+$/.test(text))))
      return { text, readings: [] };
    if (!cells) return undefined;
    if (!columns) {
      const own = cells.filter((_, column) => named.has(column)).map((cell) => (noName.test(cell) ? "" : cell));
      return { text, readings: readWithoutHeader(own.map((cell, i) => (i ? cell : withoutMark(cell).text))) };
    }
    const team = readUnderHeader(cells, columns);
    if (onePlayerColumn && team.players.length === 1) {
      // A sheet with a row for each player repeats the team's name, or merges its cells.
      if (above && [above.name, ""].includes(team.name)) {
        above.players.push(...team.players);
        return { text: "", readings: [] };
      }
      above = team;
    } else above = undefined;
    return { text, readings: [{ ...team, way: "players" }] };
  });
}
