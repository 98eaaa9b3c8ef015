import { askEngine, eitherWay } from "./answers.js";
import { asProblem, call, Problem, write } from "./api.js";
import { nowIn } from "./clock.js";
import { Delivery } from "./delivery.js";
import { redraw } from "../base/dom.js";
import { engine } from "./engine.js";
import { emit } from "../base/events.js";
import { t } from "../base/i18n.js";
import { allQueues, changeQueue, isNote, isRound, isUnborn, isWaiting, moveQueue, queueOf, unsentOf } from "./queue.js";
import { needsPerson, transitions } from "./queuestate.js";
import { saveSnapshot, snapshotOf, snapshotText } from "./snapshots.js";
import { randomID, readStored, savedGroup, saveGroup, writeStored } from "../base/storage.js";
import { nextWithoutEngine, notesWithoutEngine, seenWithoutEngine } from "./withoutengine.js";

/**
 * The game as it was shown at some moment: its version, the snapshot as JSON, and the moves that lay on that.
 * @typedef {{version: number, snapshot: string, moves: import("./queue.js").PendingRequest[]}} Seen
 */

/**
 * A game as this phone shows it: the engine's answer for the server's last log with the queue applied.
 * Without the engine it is the server's last answer, and only rounds and notes can wait.
 */
export class LiveGame {
  /** @type {S["Game"] | undefined} */
  game;
  /** @type {S["Progress"] | undefined} */
  progress;
  /** Why the last attempt to reach the server failed. @type {Problem | undefined} */
  problem;
  /** The round that this phone saved last, and when. */
  savedHere = { round: 0, at: 0 };
  /** The id of a game in play that repeats or continues this one. */
  nextGameID = "";
  /** How many writes are under way, and so not yet shown. */
  writing = 0;
  /** Whether `game` and `progress` are the engine's answers. */
  #shownByEngine = false;
  #retry = 0;
  /** @type {Promise<void> | undefined} */
  #syncing;
  #syncAgain = false;
  /** What the screen was last drawn from. @type {Seen | undefined} */
  #lastShown;
  /** Writes take turns, since each is judged after those before it. @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  /** @type {Map<string, LiveGame>} */
  static #all = new Map();

  /** @param {import("./queue.js").Where} where */
  static of({ group, game }) {
    const live = LiveGame.#all.get(game) ?? new LiveGame(group, game);
    LiveGame.#all.set(game, live);
    return live;
  }

  /** Sends every game's queue, oldest first, since a later one may wait for an earlier. */
  static async sendAll() {
    for (const queue of allQueues()) await LiveGame.of(queue).sync();
  }

  /**
   * @param {string} group
   * @param {string} id
   */
  constructor(group, id) {
    this.group = group;
    this.id = id;
    this.where = { group, game: id };
    this.delivery = new Delivery(this.where);
    // The last answers are kept, so that the table is drawn before the engine or the server has given any.
    const kept = readStored(`game:${group}`);
    if (kept?.game.id === id)
      Object.assign(this, { game: kept.game, progress: kept.progress?.outlook && kept.progress });
  }

  get queue() {
    return queueOf(this.where);
  }

  /** Whether the engine can answer for this game. */
  get onPhone() {
    return engine.ready && this.#hasSnapshot();
  }

  #hasSnapshot = () => snapshotText(this.id) !== "" && !this.#watches;

  /** A phone whose link cannot send its queue shows the server's game without it, as any viewer's does. */
  get #watches() {
    const { queue } = this;
    return queue.state.name === "watching" && !isUnborn(queue);
  }

  get #shownQueue() {
    return this.#watches ? { ...this.queue, requests: [] } : this.queue;
  }

  /** The round to enter next. */
  get next() {
    const next = this.game?.next ?? null;
    return next && !this.#shownByEngine ? nextWithoutEngine(next, this.#shownQueue) : next;
  }

  /** The round in progress. */
  get notes() {
    return this.#shownByEngine && this.progress
      ? this.progress
      : notesWithoutEngine(this.progress, this.next, this.#shownQueue);
  }

  /** Whether the server is about to say what a round that was just saved has led to. */
  get awaitsServer() {
    const { requests, state } = this.queue;
    return !this.#shownByEngine && requests.some(isRound) && !this.problem && !needsPerson(state);
  }

  /** Whether the count lacks points that are waiting to be sent, which only the engine could add. */
  get countIsBehind() {
    return !this.#shownByEngine && this.#shownQueue.requests.some(isNote);
  }

  /** Sends the queue and fetches the game. It never fails, and tries again by itself while that may help. */
  sync() {
    this.#syncAgain = true;
    return (this.#syncing ??= (async () => {
      while (this.#syncAgain) {
        this.#syncAgain = false;
        await this.#syncOnce();
      }
      this.#syncing = undefined;
    })());
  }

  async #syncOnce() {
    clearTimeout(this.#retry);
    const releases = isUnborn(this.queue) || unsentOf(this.queue).some(({ path }) => path === "/again");
    try {
      if (await this.delivery.send()) {
        if (releases) void LiveGame.sendAll();
        // The answers come first, since the sent requests stand in for them until the log has arrived.
        if (!this.#shownByEngine || !this.onPhone) await this.#fetchAnswers();
        if (!(await this.delivery.fetch())) this.#syncAgain = true;
        if (!this.nextGameID && this.onPhone) this.nextGameID = snapshotOf(this.id)?.sequel_id ?? "";
      } else if (this.#watches) await this.#fetchAnswers();
      this.problem = undefined;
    } catch (error) {
      this.problem = asProblem(error);
      this.delivery.trusted = false;
      // The stream may be up and quiet, so nothing else would ask again.
      if (
        this.problem.temporary &&
        (this.queue.requests.length || isUnborn(this.queue) || location.hash.includes(this.id))
      )
        this.#retry = setTimeout(() => this.sync(), 3000);
    }
    await this.show();
  }

  async #fetchAnswers() {
    const [game, progress] = await Promise.all([this.get(""), this.get("/progress")]);
    if (!this.#shownByEngine || !this.onPhone) this.#keep(game, progress, false);
  }

  /** Has the engine answer for the game anew, if it can. */
  async show() {
    try {
      if (this.onPhone) {
        const held = this.#held();
        const [game, progress] = await Promise.all([this.ask("GET", ""), this.ask("GET", "/progress")]);
        if (held.version === game.version) this.#lastShown = held;
        if (this.onPhone) this.#keep(game, progress, true);
      }
    } catch (error) {
      this.problem = asProblem(error);
    }
    redraw();
  }

  /**
   * @param {S["Game"]} game
   * @param {S["Progress"] | undefined} progress
   * @param {boolean} byEngine
   */
  #keep(game, progress, byEngine) {
    const changed = JSON.stringify([game, progress]) !== JSON.stringify([this.game, this.progress]);
    Object.assign(this, { game, progress });
    this.#shownByEngine = byEngine;
    if (game.next && location.hash.includes(this.id)) saveGroup(this.group, { game: this.id });
    if (savedGroup(this.group)?.game === this.id) writeStored(`game:${this.group}`, { game, progress });
    if (changed) emit("game", this.id);
  }

  /**
   * Takes the answer to the request that started this game.
   * @param {S["Game"]} game
   */
  begin(game) {
    saveGroup(this.group, { game: this.id });
    this.#keep(game, undefined, false);
    return this.show();
  }

  /**
   * Reads what only the server has.
   * @param {string} tail
   */
  get = (tail) => call("GET", `/games/${this.id}${tail}`, { group: this.group });

  /**
   * Reads, previews, or asks the referee.
   * @param {string} method
   * @param {string} tail
   * @param {unknown} [body]
   * @returns {Promise<any>}
   */
  ask(method, tail, body) {
    const path = `/games/${this.id}${tail}`;
    return eitherWay(
      async () => (await askEngine({ method, path, body, at: nowIn(this.game) }, this.where)).body,
      () => this.askServer(method, tail, body),
      this.#hasSnapshot,
    );
  }

  /**
   * @param {string} method
   * @param {string} tail
   * @param {unknown} [body]
   */
  askServer(method, tail, body) {
    return this.#afterTheQueue(() => call(method, `/games/${this.id}${tail}`, { group: this.group, body }));
  }

  /**
   * The server answers by what it has been told, so it is asked only once it has the whole queue.
   * @template T
   * @param {() => Promise<T>} request
   */
  async #afterTheQueue(request) {
    if (isWaiting(this.#shownQueue)) await this.sync();
    if (isWaiting(this.#shownQueue)) throw new Problem(0, { detail: t("waiting.not_sent_yet") });
    return request();
  }

  /**
   * Makes a write, and returns the API's answer. What the server would refuse is refused at once.
   * @param {string} method
   * @param {string} path Under the game.
   * @param {unknown} [body]
   * @param {number} [version] The one that its author saw: the game's or, for a tracked round, the progress's.
   * @returns {Promise<any>}
   */
  write(method, path, body, version = isNote({ path }) ? undefined : this.version) {
    return this.#inTurn(() =>
      eitherWay(
        () => this.#writeOnPhone(method, path, body, version),
        () => this.writeOnServer(method, path, body, version),
        this.#hasSnapshot,
      ),
    );
  }

  /**
   * @template T
   * @param {() => Promise<T>} write
   */
  #inTurn(write) {
    this.writing++;
    const done = this.#lastWrite.then(write).finally(() => (this.writing--, redraw()));
    this.#lastWrite = done.catch(() => {});
    return done;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} body
   * @param {number} [version]
   */
  async #writeOnPhone(method, path, body, version) {
    // The server's log may arrive while the engine thinks, and a request must lie on the game that it was judged on.
    const basis = () => snapshotText(this.id) + this.queue.requests.map(({ id }) => id).join();
    let reply, judgedOn;
    do {
      judgedOn = basis();
      reply = await askEngine({ method, path: `/games/${this.id}${path}`, body, at: nowIn(this.game) }, this.where);
    } while (judgedOn !== basis());
    const current = isNote({ path }) ? (reply.seen.progress_version ?? 0) : reply.seen.version;
    if (version !== undefined && version !== current) throw new Problem(412, { code: "stale_version" });
    if (reply.started) {
      moveQueue({ group: this.group, game: reply.started.id }, transitions.begunAsSequel);
      saveSnapshot(reply.started);
      this.nextGameID = reply.started.id;
    }
    await this.#enqueue({ method, path, body, seen: reply.seen });
    return reply.body;
  }

  /**
   * Makes a write that cannot wait in the queue.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @param {number} [version]
   */
  async writeOnServer(method, path, body, version) {
    try {
      return await this.#afterTheQueue(() =>
        write(method, `/games/${this.id}${path}`, { group: this.group, body, version }),
      );
    } finally {
      await this.sync();
    }
  }

  /** @param {Pick<import("./queue.js").PendingRequest, "method" | "path" | "body" | "seen">} request */
  async #enqueue(request) {
    changeQueue(this.where, ({ requests }) =>
      requests.push({ ...request, id: randomID(), at: nowIn(this.game).toISOString() }),
    );
    await this.show();
    void this.sync();
  }

  /**
   * Records the next round. It can wait with or without the engine.
   * @param {S["RoundRequest"]} round
   * @param {Seen} seen The game as the round's author saw it.
   */
  saveRound(round, seen) {
    const body = { ended_at: nowIn(this.game).toISOString(), ...round };
    return this.#inTurn(async () => {
      const { version } = seen;
      const overtaken = () => this.#versionHeld() !== version && unsentOf(this.queue).every(isNote);
      if (this.onPhone && !overtaken()) {
        // Another phone's write may also arrive while this one is being judged.
        await this.#writeOnPhone(
          "POST",
          "/rounds",
          body,
          unsentOf(this.queue).every(isNote) ? version : undefined,
        ).catch((error) => (overtaken() ? this.#enqueueAsSeen(body, seen) : Promise.reject(error)));
      } else await this.#enqueueAsSeen(body, seen);
      this.savedHere = { round: round.round, at: Date.now() };
    });
  }

  /** The version of the stored snapshot with the queue applied. */
  #versionHeld = () => seenWithoutEngine(snapshotOf(this.id)?.version ?? 0, this.queue);

  /** The same for the round in progress. */
  #progressVersionHeld = () => (snapshotOf(this.id)?.progress_version ?? 0) + this.queue.requests.filter(isNote).length;

  /**
   * Queues a round as it was meant. If another phone has written since, this one goes back to the game that the
   * round's author saw until the two are reconciled, so that whatever is entered next follows on from the round.
   * @param {S["RoundRequest"]} body
   * @param {Seen} seen
   */
  #enqueueAsSeen(body, { version, snapshot, moves }) {
    if (snapshot && snapshot !== snapshotText(this.id) && unsentOf(this.queue).every(isNote)) {
      saveSnapshot(JSON.parse(snapshot));
      changeQueue(
        this.where,
        (queue) => (queue.requests = [...moves.map((move) => ({ ...move, sent: true })), ...unsentOf(queue)]),
      );
    }
    return this.#enqueue({ method: "POST", path: "/rounds", body, seen: { version, round: body.round } });
  }

  /** @returns {Seen} The game as it is stored, which the screen may have yet to catch up with. */
  #held = () => ({
    version: this.#versionHeld(),
    snapshot: snapshotText(this.id),
    moves: this.queue.requests.filter((request) => !isNote(request)),
  });

  /** @returns {Seen} */
  get seen() {
    const [held, version] = [this.#held(), this.version];
    return [held, this.#lastShown].find((one) => one?.version === version) ?? { ...held, version, snapshot: "" };
  }

  /** The version that the game will have once the queue is sent. */
  get version() {
    const shown = this.game?.version ?? 0;
    return this.#shownByEngine ? shown : seenWithoutEngine(shown, this.queue);
  }

  /**
   * Notes something of the round in progress. It can wait with or without the engine.
   * @param {Omit<S["ProgressRequest"], "round">} note
   */
  note(note) {
    const round = this.next?.round ?? 0;
    const body = { ...note, round };
    return this.#inTurn(() =>
      this.onPhone
        ? this.#writeOnPhone("PATCH", "/progress", body)
        : this.#enqueue({
            method: "PATCH",
            path: "/progress",
            body,
            seen: { version: this.version, round, progress_version: this.#progressVersionHeld() },
          }),
    ).catch((error) => emit("refused", asProblem(error).message));
  }

  /** The rounds that have yet to be sent. */
  get waitingRounds() {
    return unsentOf(this.queue).filter(isRound);
  }
}
