// The states of a queue, and the transitions between them. Nothing here reads storage or the network.

/** @typedef {{id: string, body: S["GameRequest"]}} Start The request that starts a game, with its idempotency key. */

/**
 * Waiting requests that are handed in together: the idempotency key, all their ids, those that are sent, and their words.
 * @typedef {{id: string, ids: string[], requests: S["QueuedRequest"][], lines: string[]}} Lot
 */

/**
 * What a queue does next.
 * - sending: its requests go one by one.
 * - unstarted: the request that starts its game goes first.
 * - following: it waits for the queue of the game before, which starts this one.
 * - comparing: the server's game may differ from the one that it was made on, so the two are reconciled first.
 * - disputed: a person must choose between it and what another phone wrote.
 * - ahead: it holds what a restored server has lost, and a person must say whether to send that.
 * - refused: the server will not take its next request, or its start.
 * - rivalled: another phone has started the next game, which it was to start.
 * - handing_in: its match has closed, so it goes to the organiser.
 * @typedef {{name: "sending" | "comparing" | "disputed" | "ahead" | "following"}
 *   | {name: "unstarted", start: Start}
 *   | {name: "refused", reason: string, start?: Start}
 *   | {name: "rivalled", sequel: string}
 *   | {name: "handing_in", lot: Lot}} Task
 */

/**
 * What keeps a queue from its task. It is tried again at each sync, since a link or the game may come back.
 * - shut_out: the phone's link is dead.
 * - watching: its link may not write.
 * - orphaned: the server does not have the game.
 * @typedef {"shut_out" | "watching" | "orphaned"} Bar
 */

/** @typedef {Task | {name: Bar, task: Task}} State */

/** @typedef {(state: State) => State} Transition */

/** @type {Task} */
export const sending = { name: "sending" };

/** @param {State} state */
export const taskOf = (state) => ("task" in state ? state.task : state);

/**
 * The request that starts the game, until it is sent.
 * @param {State} state
 */
export function startOf(state) {
  const task = taskOf(state);
  return "start" in task ? task.start : undefined;
}

/** @param {State} state */
export function lotOf(state) {
  const task = taskOf(state);
  return "lot" in task ? task.lot : undefined;
}

/**
 * Whether the server has yet to hear of the game.
 * @param {State} state
 */
export const isBeforeStart = (state) => !!startOf(state) || taskOf(state).name === "following";

/**
 * Whether a connection is not enough for the queue to go on.
 * @param {State} state
 */
export const needsPerson = (state) =>
  "task" in state || ["disputed", "ahead", "refused", "rivalled"].includes(state.name);

/**
 * A transition lifts any bar. From another task than its own it changes nothing, since another tab has been quicker.
 * @param {Task["name"][]} names
 * @param {(task: Task) => Task} next
 * @returns {Transition}
 */
const from = (names, next) => (state) => (names.includes(taskOf(state).name) ? next(taskOf(state)) : state);

/** @type {Task["name"][]} */
const onItsWay = ["sending", "comparing", "disputed", "ahead"];

/** @param {Start} [start] */
const ready = (start) => /** @type {Task} */ (start ? { name: "unstarted", start } : sending);

export const transitions = {
  /** @param {Start} start */
  begun: (start) => from(["sending"], () => ready(start)),
  begunAsSequel: from(["sending"], () => ({ name: "following" })),
  started: from(["unstarted"], () => sending),
  /** @param {boolean} differs Whether the server gave the game other seats than this phone did. */
  released: (differs) => from(["following"], () => (differs ? { name: "comparing" } : sending)),
  delivered: from(["sending"], () => sending),
  /** Requests were taken out of it, or moved into it. */
  rearranged: from(["sending", "disputed", "refused", "rivalled"], (task) =>
    startOf(task) ? task : { name: "comparing" },
  ),
  disputed: from(["sending", "comparing", "disputed"], () => ({ name: "disputed" })),
  settled: from(onItsWay, () => sending),
  foundAhead: from(onItsWay, () => ({ name: "ahead" })),
  approved: from(["ahead"], () => ({ name: "comparing" })),
  /** @param {string} reason */
  refused: (reason) => from(["sending", "unstarted"], (task) => ({ name: "refused", reason, start: startOf(task) })),
  /** @param {string} sequel */
  rivalled: (sequel) => from(["sending"], () => ({ name: "rivalled", sequel })),
  retried: from(["refused", "rivalled"], (task) => ready(startOf(task))),
  /** @param {Lot} lot */
  matchClosed: (lot) =>
    from([...onItsWay, "refused", "rivalled"], (task) => (startOf(task) ? task : { name: "handing_in", lot })),
  handedIn: from(["handing_in"], () => sending),
  /** @type {(name: Bar) => Transition} */
  barred: (name) => (state) => ({ name, task: taskOf(state) }),
};

/**
 * The state of a queue that an earlier release stored as flags.
 * @param {{start?: Start, follows?: string, diverged?: boolean, refusal?: string, rivalSequel?: string, late?: Lot}} flags
 * @returns {State}
 */
export function stateOfFlags({ start, follows, diverged, refusal, rivalSequel, late }) {
  // A start may have been refused only for its link, so it is tried again.
  if (start) return ready(start);
  if (follows) return { name: "following" };
  if (late) return { name: "handing_in", lot: late };
  if (rivalSequel) return { name: "rivalled", sequel: rivalSequel };
  if (refusal) return { name: "refused", reason: refusal };
  return diverged ? { name: "comparing" } : sending;
}
