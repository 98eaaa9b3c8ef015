import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, chips, hint, select } from "../ui/controls.js";
import { withSpellings } from "./answers.js";

/** The likeliest people come first. The rest go in a list. */
const chipsShown = 6;

/**
 * Asks of each name that the roster lacks whether it is someone new, or someone whom the group knows by another.
 * @param {import("./draft.js").Draft} draft
 */
export function newNameCards(draft) {
  const { spellings } = draft.answers;
  const given = new Map(spellings);
  const open = (draft.preview.value?.unset ?? []).flatMap(({ kind, name }) =>
    kind === "spelling" && name ? [name] : [],
  );
  /** @param {[string, string][]} pairs */
  const answer = (...pairs) => draft.answer({ spellings: withSpellings(spellings, ...pairs) });
  const cards = [...draft.newNames]
    .filter(([name]) => open.includes(name) || given.has(name))
    .map(([name, people]) => {
      const title = t("import.who_is", { name });
      const others = people.slice(chipsShown);
      /** @param {string} player */
      const choose = (player) => player && answer([name, player]);
      return h(
        "section.panel",
        { key: `name-${name}`, class: !given.has(name) && "attention" },
        h("h2", {}, title),
        hint(t("import.new_name_hint")),
        chips(
          title,
          [name, ...people.slice(0, chipsShown)],
          (player) => player === given.get(name),
          choose,
          (player) => (player === name ? t("import.someone_new") : player),
        ),
        others.length > 0 && select("others", t("import.someone_else"), ["", ...others], given.get(name) ?? "", choose),
      );
    });
  const allNew = () => answer(...open.map((name) => /** @type {[string, string]} */ ([name, name])));
  return [...cards, open.length > 1 && button("all-new", t("import.all_new"), allNew)];
}
