import assert from "node:assert/strict";
import { test } from "node:test";
import { matchKeys } from "../page/base/dom.js";

for (const [what, old, wanted, want] of [
  ["a node is kept when another appears before it", ["fold"], [undefined, "name", "fold"], [-1, -1, 0]],
  ["a node is kept when those before it go", [undefined, "name", "fold"], ["fold"], [2]],
  ["nodes without keys are not matched", [undefined], [undefined], [-1]],
  ["nodes that share a key are matched in order, once each", ["seat", "seat"], ["seat", "seat", "seat"], [0, 1, -1]],
  ["matches never cross", ["a", "b", "c"], ["b", "a", "c"], [1, -1, 2]],
]) {
  test(what, () => assert.deepEqual(matchKeys(old, wanted), want));
}
