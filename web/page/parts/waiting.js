import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { LiveGame } from "../lib/live.js";
import { allQueues, isRound, isUnborn, isWaiting, unsentOf } from "../lib/queue.js";
import { address } from "../lib/route.js";
import { snapshotOf } from "../lib/snapshots.js";
import { savedGroups } from "../lib/storage.js";
import { formatTime } from "../lib/words.js";

/**
 * @param {import("../lib/queue.js").Queue} queue
 * @param {number} played A round after this was undone. It is sent too, but the players no longer think of it as one.
 */
function summary(queue, played = Infinity) {
  const numbers = unsentOf(queue)
    .filter(isRound)
    .map(({ seen }) => seen.round);
  const rounds = new Set(numbers.filter((round) => round <= played)).size;
  if (rounds) return t("waiting.rounds_to_send", { count: rounds });
  return isUnborn(queue) ? t("waiting.game_to_send") : t("waiting.entries_to_send", { count: unsentOf(queue).length });
}

/**
 * One quiet line for what a game has yet to send. Nothing shows for a write that is simply on its way.
 * @param {LiveGame} live
 */
export function waitingLine(live) {
  const { queue } = live;
  const href = address("waiting", live.where);
  if (live.delivery.conflict) return h("a.panel.attention", { href, role: "alert" }, t("waiting.conflict_line"));
  if (queue.refusal) return h("a.panel.attention", { href, role: "alert" }, t("waiting.refused_line"));
  if (!isWaiting(queue) || !(live.problem || isUnborn(queue))) return null;
  return h("a.waiting", { href }, summary(queue, live.next ? live.next.round - 1 : live.game?.last_round?.round));
}

/** @param {import("../lib/queue.js").Queue} queue */
const timeOf = ({ game, since }) => formatTime(snapshotOf(game)?.events?.[0].at ?? new Date(since).toISOString());

/**
 * Leads to what a game has yet to send, from a screen that is not that game's.
 * @param {import("../lib/queue.js").Queue} queue
 */
export const waitingGame = (queue) =>
  h(
    "a.waiting",
    { href: address("waiting", queue) },
    t("waiting.other_game", { time: timeOf(queue), waiting: summary(queue) }),
  );

/** Says what became of entries that missed their match, wherever the phone has gone on to. */
const lateLines = () =>
  savedGroups().map(
    ({ id: group, late }) =>
      late &&
      h(
        "a.panel.attention",
        { href: address("waiting", { group, game: late.game }), role: "alert" },
        late.handed ? t("late.handed_line") : t("late.not_handed_line"),
      ),
  );

/**
 * Leads to the other games that have something waiting or late, so that none is forgotten.
 * @param {string} [shown]
 */
export const waitingElsewhere = (shown) => [
  lateLines(),
  allQueues()
    .filter((queue) => queue.game !== shown && isWaiting(queue))
    .map((queue) =>
      queue.refusal || LiveGame.of(queue).delivery.conflict
        ? h(
            "a.panel.attention",
            { href: address("waiting", queue) },
            t("waiting.other_game_needs_you", { time: timeOf(queue) }),
          )
        : !shown && waitingGame(queue),
    ),
];
