import { h } from "../lib/dom.js";
import { address } from "../lib/route.js";
import { day, listed, nameOf, roundName, t } from "../lib/words.js";
import { chips, hint, link, page, question, section, warning } from "./controls.js";
import { toggled } from "./settings.js";

/**
 * Draws a screen of a game once the game is known, and otherwise says why it is not.
 * @param {import("../lib/live.js").LiveGame} live
 * @param {(game: S["Game"]) => Child} draw
 */
export function withGame(live, draw) {
  const { game, problem } = live;
  if (game && (!problem || problem.passing)) return draw(game);
  return page({ title: t("Tractor", "升级"), parent: address("") },
    problem ? [warning(problem), link(t("Home", "回首页"), address(""))] : hint(t("Loading…", "加载中…")));
}

/**
 * Asks who won the bid, where that is open.
 * @param {S["Game"]} game
 * @param {S["Next"]} next
 * @param {string | null | undefined} current
 * @param {(id: string) => void} choose
 */
export function initiatorQuestion(game, next, current, choose) {
  const choices = next.seats.filter((id) => next.candidates.includes(id) || id === current);
  const byLevel = next.needs.includes("bid_level");
  /** @param {string} id */
  const show = (id) => [byLevel && h("b", {}, next.candidate_levels[next.candidates.indexOf(id)]), nameOf(game, id)];
  const first = nameOf(game, next.candidates[0]);
  return choices.length > 1 && h("div", {},
    question(byLevel ? t("Which level won the bid?", "亮的是哪一级？") : t("Who initiates?", "谁坐庄？"), choices, current, choose, show),
    byLevel && hint(t(`After a joker bid, or none: ${first}.`, `亮王或没人亮主，则由 ${first} 坐庄。`)));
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
  const label = next.max_partners > 1 ? t(`Partners (up to ${next.max_partners})`, `朋友（最多 ${next.max_partners} 位）`) : t("Partner", "朋友");
  /** @param {string} id Empty for alone. */
  const tap = (id) => {
    const partners = id ? toggled(current ?? [], id).slice(-next.max_partners) : [];
    choose(partners.length || (!id && current?.length !== 0) ? partners : undefined);
  };
  return next.max_partners > 0 && section(label, chips(label, [...next.seats.filter((id) => id !== initiator), ""],
    (id) => (id ? !!current?.includes(id) : current?.length === 0), tap, (id) => (id ? nameOf(game, id) : t("Alone", "独打"))));
}

/**
 * The games to go back to, newest first.
 * @param {string} group
 * @param {S["GameBrief"][]} games
 */
export const unfinishedGames = (group, games) => games.map(({ id, names, rounds, started_at }) =>
  h("a.panel.resume", { href: address("table", { group, game: id }) },
    h("b", {}, t("Resume · ", "继续 · ") + roundName(rounds + 1)),
    h("span", {}, listed(names)),
    h("small", {}, day(started_at)))).reverse();
