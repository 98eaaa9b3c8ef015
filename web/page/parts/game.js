import { tint } from "../lib/colours.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shortNameOf } from "../lib/names.js";
import { isWaiting } from "../lib/queue.js";
import { address } from "../lib/route.js";
import { mayScore } from "../lib/storage.js";
import { formatDay, formatList, nameOf } from "../lib/words.js";
import { chips, hint, link, page, question, section, select, toggled, warning } from "./controls.js";
import { linkField } from "./linkfield.js";

/**
 * Draws a screen of a game once the game is known, and otherwise says why it is not.
 * @param {import("../lib/live.js").LiveGame} live
 * @param {(game: S["Game"]) => Child} draw
 */
export function withGame(live, draw) {
  const { game, problem } = live;
  if (game && (!problem || problem.temporary)) return draw(game);
  return page(
    { title: t("app.name"), parent: address("") },
    problem
      ? [
          warning(problem),
          problem.status === 401 && linkField(),
          game && isWaiting(live.queue) && link(t("waiting.see_unsent"), address("waiting", live.where)),
          link(t("common.home"), address("")),
        ]
      : hint(t("common.loading")),
  );
}

/**
 * Says that some rounds do not fit those before them, with the way to settle that.
 * @param {S["Game"]} game
 * @param {import("../lib/queue.js").Where} where
 */
export const misfitLine = ({ misfits }, where) =>
  // The answer that a phone has kept may be from before games listed these.
  misfits?.length > 0 &&
  h(
    "div.row.warning",
    {},
    h("span.grow", {}, t("correct.misfits", { count: misfits.length, round: misfits[0] })),
    mayScore(where) && link(t("correct.settle"), address("settle", where), { class: "small" }),
  );

/**
 * A player's name, behind a dot of their colour.
 * @param {Pick<S["Game"], "players">} game
 * @param {string} id
 */
export const playerName = (game, id) => h("span.player", { style: tint(id) }, shortNameOf(game, id, 14));

/**
 * The partners after a tap on one of them, or on Alone. Tapping the last again leaves them unknown.
 * @param {string[] | null | undefined} current
 * @param {string} id Empty for alone.
 * @param {number} most
 */
export function partnersAfterTap(current, id, most) {
  const partners = id ? toggled(current ?? [], id).slice(-most) : [];
  return partners.length || (!id && current?.length !== 0) ? partners : undefined;
}

/**
 * Asks who won the bid, where that is open.
 * @param {S["Game"]} game
 * @param {S["Next"]} next
 * @param {string | null | undefined} current
 * @param {(id: string) => void} choose
 * @param {boolean} settled Whether it has been answered before, and so gets one line.
 */
export function initiatorQuestion(game, next, current, choose, settled = false) {
  const choices = next.seats.filter((id) => next.candidates.includes(id) || id === current);
  const byLevel = next.needs.includes("bid_level");
  /** @param {string} id */
  const show = (id) => [
    byLevel && h("b", {}, next.candidate_levels[next.candidates.indexOf(id)]),
    playerName(game, id),
  ];
  const name = nameOf(game, next.candidates[0]);
  if (settled && choices.length > 1)
    return select("initiator", t("referee.initiator"), choices, current ?? undefined, choose, (id) => nameOf(game, id));
  return (
    choices.length > 1 &&
    h(
      "div",
      {},
      question(byLevel ? t("deal.which_level_won_bid") : t("deal.who_initiates"), choices, current, choose, show),
      byLevel && hint(t("deal.joker_bid_hint", { name })),
    )
  );
}

/**
 * Asks who the partners are, in a called game.
 * @param {S["Game"]} game
 * @param {S["Next"]} next
 * @param {string | null | undefined} initiator
 * @param {string[] | null | undefined} current
 * @param {(partners: string[] | undefined) => void} choose
 */
export function partnerQuestion(game, next, initiator, current, choose) {
  const label = next.max_partners > 1 ? t("deal.partners_up_to", { max: next.max_partners }) : t("common.partner");
  return (
    next.max_partners > 0 &&
    section(
      label,
      chips(
        label,
        [...next.seats.filter((id) => id !== initiator), ""],
        (id) => (id ? !!current?.includes(id) : current?.length === 0),
        (id) => choose(partnersAfterTap(current, id, next.max_partners)),
        (id) => (id ? playerName(game, id) : t("common.alone")),
      ),
    )
  );
}

/**
 * The games to go back to, newest first.
 * @param {string} group
 * @param {S["GameBrief"][]} games
 */
export const unfinishedGames = (group, games) =>
  games
    .map(({ id, names, rounds, started_at }) =>
      h(
        "a.panel.resume",
        { href: address("table", { group, game: id }) },
        h("b", {}, t("home.resume", { round: rounds + 1 })),
        h("span", {}, formatList(names)),
        h("small", {}, formatDay(started_at)),
      ),
    )
    .reverse();
