// What a round's score turns on: the defense's points, and the last trick.
import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { shapeName } from "../base/words.js";
import { chips, multiplesOfFive, question, select, toggle } from "./controls.js";

/**
 * @param {S["Scoring"]} scoring
 * @param {number | undefined} current
 * @param {(points: number) => unknown} choose
 */
export const pointsQuestion = ({ total_points, bands }, current, choose) =>
  question(
    t("common.points_without_stack"),
    multiplesOfFive(0, total_points),
    current,
    choose,
    (points) => h("span", { class: bands.find(({ to }) => to === null || points <= to)?.winner }, points),
    "grid points",
  );

/**
 * One tap says both that the defense won the last trick and what was led.
 * @param {S["Scoring"]} scoring
 * @param {S["LastTrick"] | undefined} last Nothing if the offense won it.
 * @param {(last: S["LastTrick"] | undefined) => unknown} set
 * @param {boolean} jackMatters
 */
export function lastTrickQuestion({ multipliers, max_stack_points }, last, set, jackMatters = false) {
  const usual = multipliers.filter((one) => multipliers.find(({ lead }) => lead === one.lead) === one);
  const sizes = multipliers.filter(({ lead }) => lead === last?.lead);
  /** @param {S["Multiplier"]} chosen */
  const choose = ({ lead, cards, largest_unit }) => set({ ...last, won_by: "defense", lead, cards, largest_unit });
  return h(
    "div.stack",
    {},
    h(
      "div.last-trick",
      {},
      question(
        t("round.last_trick"),
        [false],
        !!last,
        () => set(undefined),
        () => t("round.offense_won_it"),
      ),
      h(
        "section",
        {},
        h("h2", {}, t("round.defense_won_it")),
        chips(
          t("round.defense_won_it"),
          usual,
          ({ lead }) => lead === last?.lead,
          choose,
          ({ lead, times }) => [shapeName(lead), h("small", {}, `×${times}`)],
          "strip",
        ),
      ),
    ),
    last && [
      question(
        t("common.points_in_stack"),
        multiplesOfFive(0, max_stack_points),
        last.stack_points,
        (points) => (last.stack_points = points),
        String,
        "strip",
      ),
      sizes.length > 1 &&
        select(
          "its-size",
          t("round.its_size"),
          sizes,
          sizes.find(({ cards, largest_unit }) => cards === last.cards && largest_unit === last.largest_unit),
          choose,
          ({ cards, largest_unit: unit, times }) => t("round.lead_size_option", { cards, unit, times }),
        ),
      jackMatters && toggle(t("round.with_jack"), !!last.with_jack, (on) => (last.with_jack = on)),
    ],
  );
}
