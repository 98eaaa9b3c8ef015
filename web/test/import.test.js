import assert from "node:assert/strict";
import { test } from "node:test";
import { noAnswers, queryOf, sortQuestions, withMeaning, writeRules } from "../page/import/answers.js";
import { needsOf } from "../page/import/needs.js";

const ask = (kind, column = null) => ({ kind, column, text: `about ${kind}` });

function stepsNeeded(questions, { sent = {}, confirmed = [], ...read } = {}) {
  const sorted = sortQuestions(questions, { ...noAnswers(), ...sent });
  const value = { refusal: null, columns: [], day_known: true, found: [{ left_out: false }], ...read, ...sorted };
  return needsOf({ preview: { value }, confirmed: new Set(confirmed) }).map(({ step }) => step);
}

test("the query leaves known games out, and holds only the answers that were given", () => {
  const answers = { ...noAnswers(), players: ["A&B", "小梅"], meanings: { 4: "ignore" } };
  assert.equal(
    decodeURI(queryOf(answers, "a.csv")),
    "name=a.csv&players=A%26B&players=小梅&column=4%3Dignore&skip_known=true",
  );
});

test("a choice of rules is written as a rules column has it", () => {
  const score_table = [
    { from: 0, winner: "offense", levels: 1 },
    { from: 80, winner: "defense", levels: 0 },
  ];
  assert.equal(writeRules({}), "classic");
  assert.equal(
    writeRules({ preset: "modern", capped: false, must_play: [], score_table }),
    "modern capped=false score_table=0-offense-1/80-defense-0 must_play=none",
  );
});

test("two columns are never given one meaning, unless both are ignored", () => {
  assert.deepEqual(withMeaning({ 1: "date", 2: "ignore" }, 3, "date"), { 2: "ignore", 3: "date" });
  assert.deepEqual(withMeaning({ 2: "ignore" }, 3, "ignore"), { 2: "ignore", 3: "ignore" });
});

test("every warning but a known game holds the import back, at the step that answers it", () => {
  const steps = {
    worksheet: "file",
    encoding: "file",
    rules: "questions",
    spelling: "questions",
    day: "players",
    column: "columns",
    date_order: "questions",
    check: "questions",
  };
  for (const [kind, step] of Object.entries(steps)) assert.deepEqual(stepsNeeded([ask(kind, 2)]), [step]);
  assert.deepEqual(stepsNeeded([ask("known")]), []);
});

test("a warning that no control can take away is confirmed instead", () => {
  const sent = { day: "2025-03-07", meanings: { 2: "date" } };
  for (const question of [ask("day"), ask("column", 2), ask("column"), ask("players"), ask("a_newer_kind")]) {
    assert.deepEqual(stepsNeeded([question], { sent }), ["questions"]);
    assert.deepEqual(stepsNeeded([question], { sent, confirmed: [question.text] }), []);
  }
});

test("a refusal, an unknown day or having nothing to store holds the import back", () => {
  assert.deepEqual(stepsNeeded([], { refusal: ask("lead", 4), day_known: false, found: [] }), ["questions"]);
  assert.deepEqual(stepsNeeded([], { day_known: false }), ["players"]);
  assert.deepEqual(stepsNeeded([], { found: [{ left_out: true }] }), ["games"]);
});
