// Who answers a request: the engine on this phone once it is ready, and until then the server.
import { asProblem, call, Problem } from "./api.js";
import { engine } from "./engine.js";
import { currentLanguage } from "../base/i18n.js";
import { onTheWire, queueOf } from "./queue.js";
import { snapshotText } from "./snapshots.js";

/**
 * @typedef {object} Reply
 * @property {any} body The API's answer.
 * @property {S["Seen"]} seen For a write, the game as it was before.
 * @property {S["Snapshot"]} started For a write that starts a game, its snapshot.
 */

/**
 * Puts a request to the engine, and throws its refusal as the server's would be.
 * @param {{method: string, path: string, body?: unknown, at?: Date, usual_rules?: S["RulesChoice"]}} request
 * @param {import("./queue.js").Where} [where] The game that it is about.
 * @returns {Promise<Reply>}
 */
export async function askEngine(request, where) {
  const queue = where ? queueOf(where).requests.map((pending) => `${JSON.stringify(onTheWire(pending))}\n`) : [];
  const asked = JSON.stringify({ at: new Date(), ...request, language: currentLanguage() });
  const reply = await engine
    .answer(where ? snapshotText(where.game) : "", queue.join(""), asked)
    .catch(() => Promise.reject(new Problem(0)));
  if (reply.status >= 400) throw new Problem(reply.status, reply.body);
  return reply;
}

/**
 * Takes the engine's way where it is ready. Otherwise it tries the server's, and waits for the engine only if that fails.
 * @template T
 * @param {() => Promise<T>} onPhone
 * @param {() => Promise<T>} onServer
 * @param {() => boolean} hasGame Whether the phone has what the engine needs.
 */
export async function eitherWay(onPhone, onServer, hasGame = () => true) {
  if (engine.ready && hasGame()) return onPhone();
  try {
    return await onServer();
  } catch (error) {
    if (asProblem(error).temporary && hasGame() && (await engine.start())) return onPhone();
    throw error;
  }
}

/**
 * Asks something that is about no game and needs no key, such as a ruling or the rulebook.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export const ask = (method, path, body) =>
  eitherWay(
    async () => (await askEngine({ method, path, body })).body,
    () => call(method, path, { body }),
  );
