import { Remote } from "../lib/api.js";
import { describeRequest } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { LiveGame } from "../lib/live.js";
import { isAtRisk, isNote, isRound, isUnborn, isWaiting, setAsideOf, unsentOf } from "../lib/queue.js";
import { address, back } from "../lib/route.js";
import { savedGroup, saveGroup } from "../lib/storage.js";
import { formatDay, formatLevels, formatTime } from "../lib/words.js";
import { button, folded, hint, link, page, section, showToast, warning } from "../parts/controls.js";

/** @typedef {import("../lib/queue.js").PendingRequest} PendingRequest */

/** @param {string[]} lines */
const list = (lines) =>
  h(
    "ul.lines",
    {},
    lines.map((line) => h("li", {}, line)),
  );

/**
 * What a game has yet to send, a dispute with another phone, and what was set aside.
 * @type {Screens["waiting"]}
 */
export function waiting(route) {
  const live = LiveGame.of(route);
  const parent = address("table", route);
  /** @type {Remote<S["QueuedStep"][]>} */
  const steps = Remote.start(async () => (live.onPhone ? live.ask("GET", "/queue") : []));

  /** @param {PendingRequest} request */
  const describe = (request) => describeRequest(request, steps.value);

  /** @param {() => unknown} change */
  async function settle(change) {
    if (change() === false) showToast(t("waiting.ask_again"));
    else back(parent);
    await live.show();
    await live.sync();
    void LiveGame.sendAll();
  }

  /** @param {S["ReconcileChoice"]} choice */
  function choose(choice) {
    const done = live.delivery.choose(choice);
    if (done && choice.set_aside.length) showToast(t("waiting.where_set_aside"));
    return done;
  }

  /** @param {S["Reconciliation"]} conflict */
  function dispute({ mine, theirs, choices }) {
    const labels = {
      theirs: t("waiting.choose_theirs"),
      theirs_then_rest: t("waiting.choose_theirs_then_rest"),
      mine: t("waiting.choose_mine"),
      both: t("waiting.choose_both"),
      mine_first: t("waiting.choose_mine_first"),
    };
    return [
      hint(t("waiting.conflict_hint")),
      theirs.length > 0 && section(t("waiting.other_phones"), list(theirs)),
      mine.length > 0 && section(t("waiting.this_phone"), list(mine.map(({ explanation }) => explanation))),
      h("h2", {}, t("waiting.what_happened")),
      choices.map((choice) =>
        h(
          "section.panel",
          { key: choice.choice },
          button("choose", labels[choice.choice], () => settle(() => choose(choice))),
          h("p", {}, t("waiting.levels_after", { levels: formatLevels(choice.players) })),
          choice.notices.length > 0 &&
            h(
              "ul.notices",
              {},
              choice.notices.map((notice) => h("li", {}, notice)),
            ),
        ),
      ),
    ];
  }

  /** @param {PendingRequest} request */
  const discard = (request) =>
    button(
      "discard",
      t("waiting.discard"),
      async () =>
        confirm(t("waiting.confirm_discard")) && settle(() => live.delivery.discard(request.id, [describe(request)])),
      { class: "small danger" },
    );

  /** @param {import("../lib/queue.js").Queue} queue */
  function refused(queue) {
    const [request] = queue.start ? [] : unsentOf(queue);
    return h(
      "section.panel.attention",
      {},
      h("h2", {}, t("waiting.refused")),
      h("p", {}, request ? describe(request) : t("waiting.start")),
      warning({ message: queue.rivalSequel ? t("waiting.rival_sequel") : (queue.refusal ?? "") }),
      queue.rivalSequel &&
        button("join", t("waiting.join_sequel"), () => settle(() => live.delivery.joinRivalSequel())),
      !queue.rivalSequel &&
        request?.body?.continue &&
        button("from-2", t("table.play_again_from_2"), () =>
          settle(() => live.delivery.amend(request.id, { ...request.body, continue: false })),
        ),
      h(
        "div.row.end",
        {},
        request && isRound(request) && link(t("waiting.edit"), address("round", route, request.id), { class: "small" }),
        button("send-again", t("waiting.send_again"), () => settle(() => live.delivery.amend()), { class: "small" }),
        // The next game may hold rounds of its own, which must not go with one tap.
        request && request.path !== "/again" && discard(request),
      ),
    );
  }

  /**
   * With the engine a waiting round is corrected like any other, which keeps those after it in their places.
   * @param {PendingRequest} request
   */
  function entry(request) {
    const { round } = request.seen;
    const replaced = live.waitingRounds.filter(({ seen }) => seen.round === round).pop()?.id !== request.id;
    const edit = live.onPhone
      ? !replaced && round <= (live.game?.last_round?.round ?? 0) && address("correct", route, round)
      : address("round", route, request.id);
    return h(
      "section.panel",
      { key: request.id },
      h("p", {}, describe(request)),
      isRound(request) &&
        !live.queue.late &&
        edit &&
        h("div.row.end", {}, !live.onPhone && discard(request), link(t("waiting.edit"), edit, { class: "small" })),
    );
  }

  /** @param {import("../lib/queue.js").Queue} queue */
  function pending(queue) {
    const requests = unsentOf(queue).slice(queue.refusal && !queue.start ? 1 : 0);
    const notes = requests.filter(isNote);
    return [
      queue.refusal
        ? refused(queue)
        : isWaiting(queue)
          ? hint(waitingHint())
          : !setAsideOf(route.game)[0]?.outcome && hint(t("waiting.nothing")),
      isUnborn(queue) && !queue.refusal && h("section.panel", {}, t("waiting.start")),
      requests.filter((request) => !isNote(request)).map(entry),
      notes.length > 0 &&
        folded("notes", t("waiting.notes", { count: notes.length }), list([...new Set(notes.map(describe))])),
    ];
  }

  function waitingHint() {
    if (isAtRisk(live.queue)) return t("waiting.unsaved_hint");
    return live.problem?.temporary === false ? t("waiting.shut_out_hint") : t("waiting.saved_hint");
  }

  function title() {
    if (live.delivery.conflict) return t("waiting.conflict_title");
    return isWaiting(live.queue) || !setAsideOf(route.game).length ? t("waiting.title") : t("waiting.set_aside");
  }

  return {
    refresh: steps.load,
    leave: () => savedGroup(route.group)?.late?.game === route.game && saveGroup(route.group, { late: undefined }),
    // A phone that has been shut out can still read what it never sent.
    draw: () =>
      page(
        { title: title(), parent },
        !live.problem?.temporary && warning(live.problem),
        live.delivery.conflict ? dispute(live.delivery.conflict.answer) : pending(live.queue),
        setAsideOf(route.game).map(({ at, lines, outcome }) =>
          section(
            t("waiting.set_aside_at", { day: formatDay(at), time: formatTime(at) }),
            outcome && h("p", {}, outcome),
            list(lines),
          ),
        ),
      ),
  };
}
