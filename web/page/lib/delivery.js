// Sends a game's queue, and fetches the server's log once it is empty. The server judges each request itself.
import { asProblem, call, Problem, withSecret } from "./api.js";
import { loadScreen } from "./build.js";
import { emit } from "./events.js";
import { saveOwnerKeys } from "./group.js";
import { t } from "./i18n.js";
import {
  allQueues,
  changeQueue,
  conditionOf,
  fitsOn,
  isNote,
  isWaiting,
  onTheWire,
  queueOf,
  setAside,
  unsentOf,
} from "./queue.js";
import { saveSnapshot, snapshotOf } from "./snapshots.js";
import { hasOnlyTable, randomID, readStored, savedGroup, saveGroup, writeStored } from "./storage.js";

/** @typedef {import("./queue.js").PendingRequest} PendingRequest */

/**
 * Sends the request that starts a game.
 * @param {{id: string, body: S["GameRequest"]}} start
 * @returns {Promise<S["Game"]>}
 */
export async function sendStart({ id, body }) {
  /** @type {S["Game"]} */
  const game = await withSecret((secret) =>
    call("POST", "/games", { group: body.group_id, body, idempotencyKey: id, secret }),
  );
  // A retry is answered with another owner's key, or with none. The phone stays with the one that it may have shown.
  const owner = body.new_group?.owner_key;
  if (owner && (savedGroup(game.group_id)?.key ?? owner) === owner)
    saveOwnerKeys(game.group_id, { ...game.keys, owner });
  emit("started", game.id);
  return { ...game, keys: undefined };
}

/**
 * The game that has taken the place of one begun on this phone, if another phone started it first.
 * @param {string} game
 * @returns {string | null}
 */
export const joinedGame = (game) => readStored(`joined:${game}`);

/**
 * Throws a problem on unless it is about the request itself. A request outlasts a bad connection, and a bad link too.
 * @param {import("./api.js").Problem} problem
 */
function refusalIn(problem) {
  if (problem.temporary || ["unauthorized", "forbidden", "match_closed"].includes(problem.code ?? "")) throw problem;
  return problem;
}

export class Delivery {
  /**
   * Two runs of writes that a person must choose between, and the requests that it is about.
   * @type {{answer: S["Reconciliation"], ids: string[]} | undefined}
   */
  conflict;
  /** Whether the stored snapshot is known to be of this server's log. A restored backup may have another. */
  trusted = false;

  /** @param {import("./queue.js").Where} where */
  constructor(where) {
    this.where = where;
    this.path = `/games/${where.game}`;
  }

  /** @param {(queue: import("./queue.js").Queue) => unknown} change */
  #change(change) {
    const waited = isWaiting(queueOf(this.where));
    changeQueue(this.where, change);
    if (waited && !isWaiting(queueOf(this.where))) emit("sent", this.where.game);
  }

  /**
   * Sends what it can, and reports whether the queue is through. It throws if the server cannot be reached.
   * @returns {Promise<boolean>}
   */
  async send() {
    try {
      if (!queueOf(this.where).late) return await this.#sendEach();
    } catch (error) {
      if (asProblem(error).status !== 403 || !hasOnlyTable(this.where.group)) throw error;
    }
    const { handIn } = await loadScreen(() => import("./late.js")).catch(() => Promise.reject(new Problem(0)));
    this.conflict = undefined;
    await handIn(this.where);
    return true;
  }

  async #sendEach() {
    let reconciledAt = "";
    for (;;) {
      const queue = queueOf(this.where);
      const [next] = unsentOf(queue);
      if (queue.refusal || queue.follows || this.#waitsForItsGroup()) return false;
      if (!queue.start && !next) {
        this.conflict = undefined;
        return true;
      }
      const refused = await (queue.start ? this.#start(queue.start) : queue.diverged ? null : this.#deliver(next));
      if (refused === undefined) continue;
      if (refused && next?.path === "/again" && !queue.start) await this.#refuseSequel(next, refused.message);
      else if (refused && (queue.start || (refused.status === 422 && !isNote(next))))
        this.#change((q) => (q.refusal = refused.message));
      else {
        const { version, progress_version } = await this.#reconcile();
        if (this.conflict) return false;
        // Refused again with nothing changed, so the cause is not another phone.
        if (refused && reconciledAt === `${version} ${progress_version}`)
          this.#change((q) => (q.refusal = refused.message));
        reconciledAt = `${version} ${progress_version}`;
      }
    }
  }

  #waitsForItsGroup() {
    const { group, game } = this.where;
    return allQueues().some((queue) => queue.game !== game && queue.start?.body.new_group?.id === group);
  }

  /**
   * @param {{id: string, body: S["GameRequest"]}} start
   */
  async #start(start) {
    try {
      await sendStart(start);
    } catch (error) {
      const problem = asProblem(error);
      // The ids are this phone's own, so these refusals mean that the request arrived and its answer was lost: more
      // than a week ago, or before the group's key was revoked.
      const isTaken = problem.code === "conflict" && ["id", "new_group.id"].includes(problem.field ?? "");
      if (!isTaken && !(start.body.new_group && problem.status === 401)) return refusalIn(problem);
      emit("started", this.where.game);
    }
    this.#change((queue) => delete queue.start);
  }

  /**
   * Returns the refusal, if there is one that is about the request itself.
   * @param {PendingRequest} request
   */
  async #deliver(request) {
    const { id, method, path, body } = request;
    try {
      const options = { group: this.where.group, body, version: conditionOf(request), idempotencyKey: id };
      const answer = await call(method, this.path + path, options);
      if (path === "/again") this.#releaseSequel(answer);
      this.#markSent(id);
    } catch (error) {
      return refusalIn(asProblem(error));
    }
  }

  /** @param {string} id */
  #markSent(id) {
    this.#change(({ requests }) => requests.forEach((one) => one.id === id && (one.sent = true)));
    this.conflict = undefined;
  }

  /**
   * Lets the next game's queue go. If that game has other seats than this phone gave it, its requests name the wrong people.
   * @param {S["Game"]} sequel
   */
  #releaseSequel({ id, players }) {
    const differs = players.map(({ name }) => name).join("\n") !== snapshotOf(id)?.names.join("\n");
    changeQueue({ ...this.where, game: id }, (queue) =>
      Object.assign(queue, { follows: undefined, diverged: differs }),
    );
  }

  /**
   * Another phone may have started the next game first. That is no dispute unless something was entered in this one's.
   * @param {PendingRequest} again
   * @param {string} refusal
   */
  async #refuseSequel(again, refusal) {
    const { sequel_id: rivalSequel } = await this.#fetchSnapshot();
    // It is this phone's own, from a request whose answer was lost more than a week ago.
    if (rivalSequel === again.body.id) {
      this.#releaseSequel(await call("GET", `/games/${rivalSequel}`, { group: this.where.group }));
      return this.#markSent(again.id);
    }
    this.#change((queue) => Object.assign(queue, { refusal, rivalSequel }));
    if (rivalSequel && !queueOf({ ...this.where, game: again.body.id }).requests.length) this.joinRivalSequel();
  }

  /** Moves what was entered in this phone's next game to the one that another phone started. */
  joinRivalSequel() {
    const queue = queueOf(this.where);
    const [again] = unsentOf(queue);
    const [from, to] = [again.body.id, queue.rivalSequel ?? ""];
    const [{ requests }, snapshot] = [queueOf({ ...this.where, game: from }), snapshotOf(from)];
    if (requests.length && snapshot) {
      changeQueue({ ...this.where, game: to }, (own) =>
        Object.assign(own, { requests: [...own.requests, ...requests], diverged: true }),
      );
      saveSnapshot({ ...snapshot, id: to });
    }
    this.discard(again.id, []);
    writeStored(`joined:${from}`, to);
    if (savedGroup(this.where.group)?.game === from) saveGroup(this.where.group, { game: to });
    emit("sequel", { last: this.where.game, next: to });
  }

  /** @returns {Promise<S["Snapshot"]>} The server's. */
  async #reconcile() {
    const queue = queueOf(this.where);
    const requests = unsentOf(queue);
    const names =
      queue.diverged && requests.length === queue.requests.length ? snapshotOf(this.where.game)?.names : undefined;
    const body = { requests: requests.map(onTheWire), names };
    /** @type {S["Reconciliation"]} */
    const answer = await call("POST", `${this.path}/reconcile`, { group: this.where.group, body });
    this.conflict = { answer, ids: requests.map(({ id }) => id) };
    const [first] = answer.choices;
    // A next game that cannot be started is no dispute. It is dealt with when its turn comes.
    const onlySequel =
      answer.choices.length === 1 &&
      !first.requests.length &&
      first.set_aside_ids.join() === requests.find(({ path }) => path === "/again")?.id;
    if (onlySequel && this.choose({ ...first, set_aside: [] })) return answer.snapshot;
    if (!answer.needs_choice && this.choose(first)) first.notices.forEach((notice) => emit("notice", notice));
    // More was entered meanwhile, so the question is asked again.
    else if (!this.#conflictIsCurrent())
      return unsentOf(queueOf(this.where)).length ? this.#reconcile() : answer.snapshot;
    return answer.snapshot;
  }

  #conflictIsCurrent() {
    const ids = unsentOf(queueOf(this.where)).map(({ id }) => id);
    if (ids.join() !== this.conflict?.ids.join()) this.conflict = undefined;
    return !!this.conflict;
  }

  /**
   * Replaces the queue by a choice's. It reports false, and does nothing, if more has been entered since.
   * @param {S["ReconcileChoice"]} choice
   */
  choose({ requests, set_aside, set_aside_ids }) {
    if (!this.#conflictIsCurrent() || !this.conflict) return false;
    setAside(this.where.game, set_aside);
    saveSnapshot(this.conflict.answer.snapshot);
    // The next game may hold rounds of its own, so the request that starts it is kept, to be refused on its own.
    const again = unsentOf(queueOf(this.where)).filter(
      ({ id, path }) => path === "/again" && set_aside_ids.includes(id),
    );
    // A request may have been altered, so each needs a new idempotency key. None of them has been stored.
    const renewed = [...requests, ...again].map((request) => ({ ...request, id: randomID() }));
    this.#change((queue) => Object.assign(queue, { requests: renewed, diverged: false }));
    this.conflict = undefined;
    return true;
  }

  /**
   * Puts another body in a waiting request's place, or with none sends a refused one again.
   * @param {string} [id]
   * @param {unknown} [body]
   */
  amend(id, body) {
    this.#change((queue) => {
      const request = unsentOf(queue).find((one) => one.id === id);
      if (request) Object.assign(request, { id: randomID(), body });
      Object.assign(queue, { refusal: undefined, rivalSequel: undefined });
    });
  }

  /**
   * Takes a waiting request out. Those after it were made on top of it, so the server is asked what becomes of them.
   * @param {string} id
   * @param {string[]} lines What it was, in words.
   */
  discard(id, lines) {
    setAside(this.where.game, lines);
    this.#change((queue) => {
      const at = queue.requests.findIndex((one) => one.id === id);
      if (at < 0) return;
      const [{ seen, path, body }] = queue.requests.splice(at, 1);
      if (path === "/again")
        changeQueue({ ...this.where, game: body.id }, (next) =>
          Object.assign(next, { follows: undefined, requests: [] }),
        );
      if (queue.requests[at]) queue.requests[at].seen.version = seen.version;
      Object.assign(queue, { refusal: undefined, rivalSequel: undefined, diverged: !!queue.requests[at] });
    });
  }

  /**
   * @param {number} has The version whose events need not be sent.
   * @returns {Promise<S["Snapshot"]>}
   */
  #fetchSnapshot = (has = 0) => call("GET", `${this.path}/snapshot?has=${has}`, { group: this.where.group });

  /** Fetches the server's log, and drops the requests that it holds. Nothing may be on its way meanwhile. */
  async fetch() {
    const kept = snapshotOf(this.where.game);
    const held = queueOf(this.where)
      .requests.filter(({ sent }) => sent)
      .map(({ id }) => id);
    const snapshot = await this.#fetchSnapshot(this.trusted ? kept?.version : 0);
    const rest = queueOf(this.where).requests.filter(({ id }) => !held.includes(id));
    if (!fitsOn(rest, snapshot.version)) return;
    const undos =
      snapshot.events?.slice(kept?.version ?? snapshot.version).filter(({ kind }) => kind === "undone") ?? [];
    // An undo alone is plain to see. One with more after it has replaced what this phone showed.
    if (!held.length && undos.length && snapshot.events?.slice(-1)[0].kind !== "undone")
      emit("notice", t("waiting.replaced_elsewhere"));
    if (rest.every(isNote)) for (const { seen } of rest) seen.version = snapshot.version;
    saveSnapshot({ ...snapshot, events: snapshot.events ?? kept?.events });
    this.#change((queue) => (queue.requests = rest));
    this.trusted = true;
  }
}
