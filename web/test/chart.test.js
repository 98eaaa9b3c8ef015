import assert from "node:assert/strict";
import { test } from "node:test";
import { plot } from "../page/history/chart.js";
import { useLanguage } from "./support.js";

useLanguage("en");

/** Plots one round of Mei and Ana against Jun and Bo. Cy never plays. */
function plotRound(before, after, past_ace = "wins") {
  const names = ["Mei", "Jun", "Ana", "Bo", "Cy"];
  const moment = (steps) => steps.map((steps, i) => ({ player: names[i], steps }));
  const game = { players: names.map((name) => ({ id: name, name })), rules: { past_ace } };
  const round = { offense: ["Mei", "Ana"], defense: ["Jun", "Bo"], after: moment(after) };
  return plot({ game, list: { start: moment(before), rounds: [round] } }, 136, 134);
}

const labels = (marks) => marks.map(({ label }) => label);

test("players who rose together share a line, and one who never played has none", () => {
  const { lines, rows, columns } = plotRound([0, 0, 0, 0, 9], [2, 0, 2, 0, 9]);
  assert.deepEqual(labels(lines), ["Mei & Ana", "Jun & Bo"]);
  assert.deepEqual(labels(rows), ["2", "3", "4"]);
  assert.deepEqual(labels(columns), ["0", "1"]);
  assert.deepEqual(
    lines.map(({ points }) => points.join(" ")),
    ["26,109 126,9", "26,111 126,111"],
  );
});

test("a level past A is a star, or a starred level where play goes round again", () => {
  const steps = [
    [11, 11, 11, 11],
    [13, 11, 13, 11],
  ];
  assert.deepEqual(labels(plotRound(...steps).rows), ["K", "A", "★"]);
  assert.deepEqual(labels(plotRound(...steps, "wraps").rows), ["K", "A", "2★"]);
});
