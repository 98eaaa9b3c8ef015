import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { formatDay, levelName } from "../base/words.js";
import { hint, toggle } from "../ui/controls.js";
import { otherFaults, ShortList } from "./notices.js";

/** @typedef {S["ImportedGames"]["found"][number]} Found */

/** @param {string} day A bare date would be read as UTC, and shown as the day before in America. */
const dayName = (day) => formatDay(`${day}T12:00`);

/**
 * How many games and rounds are stored, as values for a sentence.
 * @param {Found[]} found
 */
export function totalsOf(found) {
  const kept = found.filter(({ left_out }) => !left_out);
  return {
    games: t("count.games", { count: kept.length }),
    rounds: t("count.rounds", { count: kept.reduce((sum, { rounds }) => sum + rounds, 0) }),
  };
}

/**
 * @param {Found["night"]} night
 * @param {number} index The game's.
 * @param {Found[]} found
 */
function nightText({ id, name, day, number }, index, found) {
  const first = found.findIndex(({ night, left_out }) => !left_out && night.number === number);
  if (!id && first < index) return t("import.same_night", { number: first + 1 });
  if (!id) return t("import.new_night", { day: dayName(day) });
  return name ? t("import.joins_named_night", { name }) : t("import.joins_night", { day: dayName(day) });
}

/**
 * @param {Found} game
 * @param {number} index
 * @param {import("./draft.js").Preview} preview While no day is known, its days and nights are only a guess.
 */
function gameCard(
  { first_row, last_row, rounds, day, rules, players, night, continues, known_as, left_out },
  index,
  { found, day_known: hasDay },
) {
  const before = found.findIndex((other) => other.first_row === continues);
  const rows =
    first_row === last_row
      ? t("import.row", { row: first_row })
      : t("import.rows", { first: first_row, last: last_row });
  return h(
    "section.panel.found",
    { class: left_out && "left-out" },
    h(
      "div.row",
      {},
      h("h2", {}, t("night.game", { number: index + 1 }), hasDay && ` · ${dayName(day)}`),
      left_out && h("span.tag", {}, t("import.left_out")),
    ),
    hint(`${t("count.rounds", { count: rounds })} · ${rows}`),
    h("p", {}, t("import.scored_under", { rules: rules.text })),
    known_as && h("p.asked", {}, left_out ? t("import.known") : t("import.known_and_included")),
    !left_out && hasDay && h("p", {}, nightText(night, index, found)),
    before >= 0 && h("p", {}, t("import.continues", { number: before + 1 })),
    h(
      "div.values",
      {},
      hint(t("import.ends_on")),
      players.map((player) => h("span", {}, `${player.name} `, h("b", {}, levelName(player)))),
    ),
  );
}

/**
 * The step that shows what will be stored.
 * @param {import("./draft.js").Draft} draft
 */
export function gamesStep(draft) {
  const [games, repeats] = [new ShortList(20), new ShortList(2)];
  return () => {
    const preview = draft.preview.value;
    if (!preview || draft.preview.problem) return null;
    const { refusal, found, known } = preview;
    if (refusal) return [h("p.warning", {}, refusal.text), otherFaults(games, preview)];
    const kept = found.filter(({ left_out }) => !left_out);
    const knownGames = found.filter(({ known_as }) => known_as).length;
    const { games: gameCount, rounds } = totalsOf(found);
    return [
      h("h2", {}, kept.length ? t("import.will_import", { games: gameCount, rounds }) : t("import.will_import_none")),
      knownGames > 0 &&
        h(
          "section.panel",
          { key: "known" },
          h("h2", {}, t("import.known_games", { count: knownGames })),
          repeats.draw(known, ({ text }) => hint(text)),
          toggle(t("import.include_known", { count: knownGames }), !draft.answers.skipKnown, (on) =>
            draft.answer({ skipKnown: !on }),
          ),
        ),
      games.draw(found, (game, index) => gameCard(game, index, preview)),
    ];
  };
}
