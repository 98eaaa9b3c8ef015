import { t } from "../base/i18n.js";
import { plot } from "./chart.js";
import { contenders, podiumPlaces, rankingText, someNames } from "../ui/standings.js";

/**
 * The night in a few lines, for a group chat.
 * @param {string} title
 * @param {S["Standings"]} standings
 */
export const summaryText = (title, standings) =>
  [
    title,
    ...contenders(standings).map(
      (row) => `${["🥇", "🥈", "🥉"][row.place - 1] ?? `${row.place}.`} ${row.name} · ${rankingText(standings, row)}`,
    ),
    ...standings.honours.map((honour) => t("night.honour", { title: honour.title, explanation: honour.explanation })),
  ].join("\n");

/** A phone draws nothing on a canvas that is too tall, so a crowd is cut short. */
const MOST_ROWS = 40;
const [width, margin] = [480, 28];
const [paper, ink, soft, gold] = ["#fbf8f0", "#1c2622", "#5b6761", "#8a5a00"];

/** @typedef {{size?: number, bold?: boolean, colour?: string, align?: CanvasTextAlign, room?: number}} Lettering */

/** Draws down a canvas. Text is wrapped and never squeezed, so the height is known only at the end. */
class Poster {
  y = 0;

  /** @param {number} height */
  constructor(height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.pen.scale(2, 2);
    this.pen.fillStyle = paper;
    this.pen.fillRect(0, 0, width, height);
  }

  /**
   * @param {string} text
   * @param {Lettering} lettering
   */
  wrap(text, { size = 17, bold = false, room = width - 2 * margin }) {
    this.pen.font = `${bold ? 700 : 400} ${size}px system-ui, sans-serif`;
    const fits = (/** @type {string} */ line) => this.pen.measureText(line.trim()).width <= room;
    const words = text.match(/\p{Script=Han}[，。、：；）]*|[^\s\p{Script=Han}]+|\s+/gu) ?? [];
    const lines = [""];
    for (const piece of words.flatMap((word) => (fits(word) ? [word] : [...word]))) {
      if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim());
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} top
   * @param {Lettering} lettering
   * @returns {number} The height that it took.
   */
  write(text, x, top, lettering = {}) {
    const { size = 17, colour = ink, align = "left" } = lettering;
    const lines = this.wrap(text, lettering);
    Object.assign(this.pen, { fillStyle: colour, textAlign: align });
    lines.forEach((line, i) => this.pen.fillText(line, x, top + size * (1 + 1.3 * i)));
    return 1.3 * size * lines.length;
  }

  /**
   * @param {number[][]} points Across from the margin, and down from `y`.
   * @param {string} colour
   * @param {number[]} dashes
   */
  stroke(points, colour, dashes = [], lineWidth = 2.5) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: "round" });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(margin + x, this.y + y);
    pen.stroke();
  }

  /** @param {S["Standings"]} standings */
  podium(standings) {
    /** @type {Lettering} */
    const lettering = { size: 18, bold: true, align: "center", room: 136 };
    const steps = podiumPlaces(standings).map((rows, i) => ({
      place: rows[0].place,
      names: someNames(rows).flatMap((name) => this.wrap(name, lettering)),
      tall: [96, 70, 52][i],
    }));
    const floor = (this.y += 12 + Math.max(0, ...steps.map(({ names, tall }) => tall + 24 * names.length)));
    steps.forEach(({ place, names, tall }, i) => {
      const x = width / 2 + (steps.length === 2 ? [-72, 72] : [0, -144, 144])[i];
      this.pen.fillStyle = ["#f3d27f", "#cfd6d2", "#d9a679"][i];
      this.pen.fillRect(x - 68, floor - tall, 136, tall);
      this.write(String(place), x, floor - tall + 6, { ...lettering, size: 30 });
      names.forEach((name, line) => this.write(name, x, floor - tall - 4 - 24 * (names.length - line), lettering));
    });
    this.y += 16;
    for (const row of contenders(standings).slice(0, MOST_ROWS)) {
      this.write(String(row.place), margin, this.y, { colour: soft });
      this.write(rankingText(standings, row), width - margin, this.y, { align: "right", colour: gold, bold: true });
      this.y += 8 + this.write(row.name, margin + 28, this.y, { room: 260 });
    }
    const all = standings.contenders === "teams" ? standings.team_count : standings.players.length;
    if (all > MOST_ROWS)
      this.y +=
        8 + this.write(t("standings.others", { count: all - MOST_ROWS }), margin + 28, this.y, { colour: soft });
  }

  /** @param {import("../ui/sheet.js").Sheet} sheet */
  chart(sheet) {
    const { rows, columns, lines } = plot(sheet, width - 2 * margin, 170);
    /** @type {Lettering} */
    const mark = { size: 12, align: "center", colour: soft };
    this.y += 16;
    for (const { y, label } of rows) {
      this.stroke(
        [26, width - 2 * margin].map((x) => [x, y]),
        "#d9d4c6",
        [],
        1,
      );
      this.write(label, margin + 8, this.y + y - 8, mark);
    }
    for (const { x, label } of columns) this.write(label, margin + x, this.y + 156, mark);
    for (const { points, colour, dashes } of lines) this.stroke(points, colour, dashes);
    this.y += 178;
    for (const { colour, dashes, label } of lines) {
      this.stroke(
        [0, 26].map((x) => [x, 10]),
        colour,
        dashes,
      );
      this.y += 2 + this.write(label, margin + 34, this.y, { size: 15, room: 390 });
    }
  }
}

/**
 * The night as a picture: podium, places, a chart of each of its last games, and the honours.
 * @param {string} title
 * @param {S["Standings"]} standings
 * @param {import("../ui/sheet.js").Sheet[]} sheets
 */
export function summaryPicture(title, standings, sheets) {
  /** @param {number} height */
  function paint(height) {
    const poster = new Poster(height);
    poster.y = margin + poster.write(title, width / 2, margin - 6, { size: 22, bold: true, align: "center" });
    poster.podium(standings);
    for (const sheet of sheets.filter(({ list }) => list.rounds.length).slice(-6)) poster.chart(sheet);
    for (const honour of standings.honours) {
      poster.y += 14 + poster.write(honour.title, margin, poster.y + 14, { size: 14, bold: true, colour: gold });
      poster.y += poster.write(honour.explanation, margin, poster.y, { size: 16 });
    }
    return poster;
  }
  return paint(Math.ceil(paint(1).y) + margin).canvas;
}
