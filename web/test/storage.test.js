import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { changeQueue, isAtRisk, queueOf } from "../page/sync/queue.js";
import { adoptReleasedOutbox } from "../page/sync/releasedoutbox.js";
import {
  groupsWithUnsavedKeys,
  readStored,
  savedGroup,
  saveGroup,
  storeUnsaved,
  writeStored,
} from "../page/base/storage.js";
import { useStorage } from "./support.js";

const limit = { characters: Infinity };
let storage = useStorage(limit);
const fill = () => (limit.characters = Object.values(storage).join("").length);
const enter = (where) => changeQueue(where, ({ requests }) => requests.push({ id: "a", path: "/rounds" }));

beforeEach(() => {
  limit.characters = Infinity;
  storeUnsaved();
  storage = useStorage(limit);
});

test("a group is never saved without its key", () => {
  saveGroup("forgotten", { game: "g" });
  assert.equal(savedGroup("forgotten"), null);
  saveGroup("grp", { key: "secret", role: "owner" });
  saveGroup("grp", { key: undefined });
  assert.equal(savedGroup("grp").key, "secret");
});

test("a key is called unsaved only if the browser has another, or none", () => {
  saveGroup("grp", { key: "old" });
  fill();
  saveGroup("grp", { title: "Friday" });
  assert.deepEqual(groupsWithUnsavedKeys(), []);
  saveGroup("grp", { key: "new" });
  assert.deepEqual(
    groupsWithUnsavedKeys().map(({ key }) => key),
    ["new"],
  );
});

test("an entry is at risk until it has been sent or stored", () => {
  const [sent, stored] = ["sent", "stored"].map((game) => ({ group: "grp", game }));
  const atRisk = () => [sent, stored].map((where) => isAtRisk(queueOf(where)));
  fill();
  [sent, stored].forEach(enter);
  assert.deepEqual(atRisk(), [true, true]);
  changeQueue(sent, ({ requests }) => (requests[0].sent = true));
  assert.deepEqual(atRisk(), [false, true]);
  limit.characters = Infinity;
  writeStored("theme", "dark");
  assert.deepEqual(atRisk(), [false, false]);
});

test("a snapshot gives way to an entry, unless a queue lies on it", () => {
  const log = "x".repeat(200);
  for (const game of ["played", "idle"]) writeStored(`snapshot:${game}`, log);
  fill();
  enter({ group: "grp", game: "played" });
  assert.deepEqual(Object.keys(storage), ["snapshot:played", "queue:played"]);
  assert.equal(readStored("snapshot:idle"), log);
});

test("a snapshot that cannot be stored leaves no older one behind", () => {
  writeStored("snapshot:g", { version: 9 });
  fill();
  writeStored("snapshot:g", { version: 10 });
  assert.deepEqual([storage.getItem("snapshot:g"), readStored("snapshot:g")], [null, { version: 10 }]);
});

test("the first release's outbox stays stored while its queue cannot be", () => {
  const where = { group: "grp", game: "released" };
  writeStored("outbox:1000-x", { ...where, id: "1000-x", version: 1, round: { round: 1 } });
  fill();
  adoptReleasedOutbox();
  assert.deepEqual([Object.keys(storage), queueOf(where).requests.length], [["outbox:1000-x"], 1]);
});
