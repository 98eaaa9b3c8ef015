import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { wordProblem } from "../page/sync/problems.js";
import { useLanguage } from "./support.js";

const spec = readFileSync(new URL("../../openapi.yaml", import.meta.url), "utf8");
const codes = [...spec.matchAll(/\| `(\w+)` \| \d{3} \|/g)].map(([, code]) => code);

for (const language of ["en", "zh"]) {
  test(`${language}: a player gets the server's own words only where they are about the game`, () => {
    useLanguage(language);
    assert.deepEqual(
      codes.filter((code) => wordProblem({ code, field: "points", detail: "points: As sent." }) === "As sent.").sort(),
      [
        "cannot_undo",
        "conflict",
        "end_reached",
        "game_finished",
        "impossible_cards",
        "invalid_value",
        "limit_reached",
        "missing_field",
        "out_of_turn",
        "unknown_player",
        "unreadable_card",
      ],
    );
  });
}
