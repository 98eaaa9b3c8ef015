import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { formatList, nameOf, outcomeName } from "../base/words.js";
import { hint } from "../ui/controls.js";

/** @typedef {import("../sync/live.js").LiveGame} LiveGame */

/**
 * The defense's score against the bands: how far the next result is and, once that matters, what the stack could do.
 * @param {LiveGame} live
 * @param {S["Next"]} next
 * @param {string} advice What to say until then.
 */
export function countGauge(live, next, advice = "") {
  const { outlook, fine_points: fines, taken, partners } = live.notes;
  if (!outlook || (live.countIsBehind && live.problem)) return tappedPoints(live);
  const { now, next: target, points_to_next: points, sides_known, stack_matters, explanation } = outlook;
  const label = fines ? t("counter.with_fines", { fines }) : t("counter.defense_points");
  const prospect =
    target && points ? t("counter.next_band", { points, outcome: outcomeName(target) }) : outcomeName(now);
  return h(
    "div.gauge",
    {},
    h(
      "div.reading",
      {},
      h("output", { "aria-label": t("counter.defense_points") }, now.defense_score),
      h(
        "div",
        {},
        h("b", {}, sides_known ? label : t("counter.defense_so_far")),
        h(
          "span",
          {},
          sides_known
            ? taken.length > 0 && prospect
            : partners
              ? t("counter.another_partner_unknown")
              : t("counter.partner_unknown"),
        ),
      ),
    ),
    bar(next, now.defense_score),
    hint(stack_matters ? explanation : advice),
  );
}

/**
 * The bands side by side, filled up to a score.
 * @param {S["Next"]} next
 * @param {number} score
 */
function bar({ bands, total_points }, score) {
  return h(
    "div.bar",
    { "aria-hidden": true },
    bands
      .filter(({ from, to }) => to !== 0 && from < total_points)
      .map(({ from, to, winner }) => {
        const [low, high] = [from === 5 ? 0 : from, Math.min((to ?? Infinity) + 5, total_points)];
        const filled = Math.max(0, Math.min(1, (score - low) / (high - low)));
        return h("span", { class: winner, style: `flex: ${high - low}; --filled: ${filled}` });
      }),
  );
}

/**
 * With neither the engine nor the server there is no total, only what was tapped.
 * @param {LiveGame} live
 */
function tappedPoints({ notes, game }) {
  const taps = notes.taken.map(({ player, points }) => `${game ? nameOf(game, player) : ""} ${points}`.trim());
  return hint(taps.length > 0 && t("counter.not_added_up", { points: formatList(taps) }));
}
