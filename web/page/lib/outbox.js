// Rounds and notes wait here, on disk, until the server has them. Each has an
// entry of its own in storage, so two tabs cannot overwrite each other's.
import { asProblem, call } from "./api.js";
import { redraw } from "./dom.js";
import { forget, randomID, recallAll, remember } from "./storage.js";
import { t } from "./words.js";

/**
 * @typedef {object} Letter
 * @property {string} id Its place in the queue, and its idempotency key.
 * @property {string} group
 * @property {string} game
 * @property {S["ProgressRequest"]} [note]
 * @property {S["RoundRequest"]} [round]
 * @property {number} [version] The game's, as the round's author saw it.
 * @property {boolean} [corrects] Whether the round replaces the server's.
 * @property {S["Round"]} [rival] A different entry of the same round, to choose from.
 * @property {string} [table] The seats and rules that the round was entered under.
 * @property {number} [change] The id of a change to those that the phone had missed. Was the round played before it?
 * @property {number} [before] The id of the change that the round is to be inserted before.
 * @property {string} [refusal] Why the server will not take the round.
 */

export const outbox = {
  /** @type {(letter: Letter, answer: {game?: S["Game"], progress?: S["Progress"], refusal?: string}) => void} */
  onDelivered: () => {},

  /**
   * @param {string} [game]
   * @returns {Letter[]}
   */
  letters: (game) => recallAll("outbox:").filter((letter) => !game || letter.game === game),

  /** @param {Omit<Letter, "id">} letter */
  post(letter) {
    const place = Math.max(Date.now(), ...outbox.letters().map(({ id }) => parseInt(id) + 1));
    outbox.keep({ ...letter, id: `${place}-${randomID()}` });
  },

  /**
   * Puts another request in a letter's place. It needs an idempotency key of its own.
   * @param {Letter} letter
   * @param {Partial<Letter>} changes
   */
  amend(letter, changes) {
    forget(`outbox:${letter.id}`);
    outbox.keep({ ...letter, rival: undefined, refusal: undefined, change: undefined, before: undefined, ...changes, id: `${parseInt(letter.id)}-${randomID()}` });
  },

  /** @param {Letter} letter */
  keep(letter) {
    remember(`outbox:${letter.id}`, letter);
    redraw();
    void outbox.send();
  },

  /** @param {Letter} letter */
  discard(letter) {
    forget(`outbox:${letter.id}`);
    redraw();
    void outbox.send();
  },

  async send() {
    if (sending) return;
    sending = true;
    missed = 0;
    clearTimeout(retry);
    try {
      for (let letter; (letter = nextLetter());) await deliver(letter);
    } catch (error) {
      retry = setTimeout(outbox.send, 3000);
      asProblem(error);
    } finally {
      sending = false;
      redraw();
    }
  },
};

/** @param {Letter} letter */
export const isHeld = ({ rival, refusal, change }) => !!(rival || refusal || change);

/**
 * What decides a round's sides and score, to tell whether that has changed.
 * @param {S["Game"]} game
 */
export const tableState = ({ players, rules }) => JSON.stringify([players.filter(({ seat }) => seat !== null).map(({ id }) => id), rules]);

let sending = false;
let retry = 0;
/** The points that came too late in this run of sending. */
let missed = 0;

/** A round that waits for a person holds up what comes after it in its game. */
function nextLetter() {
  const held = new Set();
  return outbox.letters().find((letter) => {
    if (isHeld(letter)) held.add(letter.game);
    return !held.has(letter.game);
  });
}

/** @param {Letter} letter */
async function deliver(letter) {
  const { group, id: once, version, round, note, before } = letter;
  const path = `/games/${letter.game}`;
  const [method, tail] = letter.corrects ? ["PUT", `/rounds/${round?.round}`] : ["POST", before ? "/insertions" : "/rounds"];
  try {
    outbox.onDelivered(letter, round
      ? { game: await call(method, path + tail, { group, once, version, body: { ...round, before } }) }
      : { progress: await call("PATCH", `${path}/progress`, { group, once, body: note }) });
  } catch (error) {
    const problem = asProblem(error);
    if (problem.passing) throw problem;
    if (round && problem.status === 412) return reconcile(letter, round);
    if (round) return outbox.keep({ ...letter, refusal: problem.message });
    // A note on a round that has since been scored no longer matters, unless it was meant for the one after.
    if (problem.status === 409 && note?.take) missed += note.take.points;
    const late = missed && t(`${missed} points counted here were for round ${note?.round}, which was over. If they belong to this round, count them again.`,
      `本机记的 ${missed} 分属于已经结束的第 ${note?.round} 局。如果其实是这一局的，请重新记上。`);
    outbox.onDelivered(letter, { refusal: problem.status === 409 ? late || undefined : problem.message });
  }
  outbox.discard(letter);
}

/**
 * The game has moved since the round was entered.
 * @param {Letter} letter
 * @param {S["RoundRequest"]} mine
 */
async function reconcile(letter, mine) {
  /** @type {S["Game"]} */
  const game = await call("GET", `/games/${letter.game}`, { group: letter.group });
  outbox.onDelivered(letter, { game });
  if (mine.round > (game.last_round?.round ?? 0)) {
    /** @type {S["EntryList"]} */
    const { entries } = letter.table === tableState(game) ? { entries: [] } : await call("GET", `/games/${letter.game}/history`, { group: letter.group });
    const change = entries.find(({ id, kind, round }) => kind === "change" && round === mine.round - 1 && id > (letter.version ?? 0))?.id;
    return change ? outbox.keep({ ...letter, change, version: game.version }) : outbox.amend(letter, { version: game.version, corrects: false });
  }

  /** @type {S["RoundDetail"]} */
  const { round: rival } = await call("GET", `/games/${letter.game}/rounds/${mine.round}`, { group: letter.group });
  const partners = mine.partners && rival.offense.filter((id) => id !== rival.initiator);
  if (facts(mine) === facts({ ...rival, partners, forfeit_levels: mine.forfeit_levels && rival.levels })) outbox.discard(letter);
  else outbox.keep({ ...letter, rival, version: game.version });
}

/**
 * What two entries must share to be the same round. Their times and trumps do not change the score.
 * @param {Omit<S["RoundRequest"], "trump" | "last_trick" | "forfeit"> & {last_trick?: S["LastTrick"] | null, forfeit?: S["Side"] | null}} round
 */
function facts({ initiator, partners, defense_points, fine_points, forfeit, forfeit_levels, last_trick: last }) {
  return JSON.stringify([initiator, [...partners ?? []].sort(), defense_points ?? 0, fine_points ?? 0, forfeit ?? null, forfeit_levels,
    last && [last.stack_points, last.lead, last.cards, last.largest_unit, !!last.with_jack] || null]);
}
