// A game gets its id on the phone, and a new group its key too, so that they are the same before and after the server has them.
import { askEngine, eitherWay } from "./answers.js";
import { sendStart } from "./delivery.js";
import { LiveGame } from "./live.js";
import { moveQueue } from "./queue.js";
import { transitions } from "./queuestate.js";
import { replace, tableOf } from "../base/route.js";
import { saveSnapshot } from "./snapshots.js";
import { randomID, savedGroup, saveGroup } from "../base/storage.js";
import { formatList } from "../base/words.js";

/** @param {string} prefix */
const newID = (prefix) => `${prefix}_${randomID().slice(0, 20)}`;

/** The last start that may have reached the server, so that tapping again after a lost answer starts no second game. */
let unanswered = { asked: "", id: "", late: { id: "", started_at: "" }, group: { id: "", owner_key: "" } };

/** @param {unknown} request */
function identify(request) {
  const asked = JSON.stringify(request);
  if (asked !== unanswered.asked) {
    const late = { id: newID("game"), started_at: new Date().toISOString() };
    unanswered = { asked, id: randomID(), late, group: { id: newID("grp"), owner_key: randomID() } };
  }
  return unanswered;
}

/** @param {S["Game"]} game */
async function goToTable(game) {
  unanswered.asked = "";
  await LiveGame.of({ group: game.group_id, game: game.id }).begin(game);
  // Sharing and the history need the server to know the game, so a connection that is there gets a moment.
  await Promise.race([LiveGame.sendAll(), new Promise((resume) => setTimeout(resume, 1000))]);
  replace(tableOf(game));
}

/**
 * Starts a game, and goes to it.
 * @param {S["GameRequest"]} request
 */
export async function startGame(request) {
  const { id, late, group } = identify(request);
  const start = { id, body: { ...request, ...late, new_group: request.group_id ? undefined : group } };
  async function onPhone() {
    const usual_rules = savedGroup(request.group_id ?? "")?.rules;
    const { body: game, started } = await askEngine({ method: "POST", path: "/games", body: start.body, usual_rules });
    moveQueue({ group: started.group_id, game: started.id }, transitions.begun(start));
    saveSnapshot(started);
    if (!request.group_id)
      saveGroup(group.id, { key: group.owner_key, role: "owner", title: formatList(started.names.slice(0, 6)) });
    const regulars = [...new Set([...(savedGroup(started.group_id)?.regulars ?? []), ...started.names])];
    saveGroup(started.group_id, { regulars, rules: request.rules });
    return /** @type {S["Game"]} */ (game);
  }
  await goToTable(await eitherWay(onPhone, () => sendStart(start)));
}

/** @param {S["Game"]} game */
export const isFromEarlierNight = ({ active_at }) => Date.now() - Date.parse(active_at) > 6 * 3600_000;

/**
 * Starts the next game at a table, and goes to it.
 * @param {LiveGame} live
 * @param {boolean} keepLevels
 */
export async function playAgain(live, keepLevels) {
  const { late } = identify([live.id, keepLevels]);
  await goToTable(await live.write("POST", "/again", { continue: keepLevels, ...late }));
}
