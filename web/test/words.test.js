import assert from "node:assert/strict";
import { test } from "node:test";
import { formatLevels, formatList, formatTeam, outcomeName } from "../page/base/words.js";
import { useLanguage } from "./support.js";

const players = [
  { name: "Mei", level: "3", laps: 0, past_ace: false },
  { name: "Jun", level: "2", laps: 1, past_ace: false },
  { name: "Ana", level: "A", laps: 0, past_ace: true },
];
const names = players.map(({ name }) => name);

for (const [code, want] of Object.entries({
  en: {
    lists: ["", "Mei", "Mei and Jun", "Mei, Jun and Ana"],
    team: "Mei & Jun & Ana",
    levels: "Mei 3, Jun 2 (lap 2), Ana A (passed)",
    outcomes: ["Offense wins", "Offense +2", "Defense wins", "Defense +2"],
  },
  zh: {
    lists: ["", "Mei", "Mei、Jun", "Mei、Jun、Ana"],
    team: "Mei、Jun、Ana",
    levels: "Mei 3，Jun 2（第 2 圈），Ana A（已打过）",
    outcomes: ["庄家方守庄", "庄家方 +2", "闲家上台", "上台 +2"],
  },
})) {
  test(`${code}: lists, teams, levels and outcomes are worded`, () => {
    useLanguage(code);
    assert.deepEqual(
      [0, 1, 2, 3].map((length) => formatList(names.slice(0, length))),
      want.lists,
    );
    assert.equal(formatTeam(names), want.team);
    assert.equal(formatLevels(players), want.levels);
    assert.deepEqual(
      ["offense", "defense"].flatMap((winner) => [0, 2].map((levels) => outcomeName({ winner, levels }))),
      want.outcomes,
    );
  });
}

test("zh: an offense's win has the name that players give it", () => {
  useLanguage("zh");
  assert.deepEqual(
    ["held", "rout", "shutout"].map((win, i) => outcomeName({ winner: "offense", levels: i + 1, win })),
    ["过庄 +1", "小光 +2", "大光 +3"],
  );
});
