import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, chips, hint, question, select } from "../ui/controls.js";
import { withMeaning, withSpellings } from "./answers.js";
import { meaningNames } from "./meanings.js";
import { notices, otherFaults, ShortList } from "./notices.js";

const sides = ["defense_points", "offense_points"];

/**
 * Asks whom a name means, if the file was refused for one that is no player's.
 * @param {import("./draft.js").Draft} draft
 */
function whoIs(draft) {
  const { name, players = [] } = draft.preview.value?.refusal ?? {};
  if (!name) return null;
  return question(t("import.who_is", { name }), players, null, (player) =>
    draft.answer({ spellings: withSpellings(draft.answers.spellings, [name, player]) }),
  );
}

/** @param {import("./draft.js").Draft} draft */
function spellingsGiven(draft) {
  const { spellings } = draft.answers;
  return spellings
    .filter(([name]) => !draft.newNames.has(name))
    .map(([name, player]) => {
      const forget = () => draft.answer({ spellings: spellings.filter(([written]) => written !== name) });
      return h(
        "div.row",
        { key: `spelling-${name}` },
        h("p.grow", {}, t("import.spelling", { name, player })),
        button("forget-spelling", t("import.forget_spelling"), forget, { class: "small" }),
      );
    });
}

/**
 * A column with a few of its values, what was asked about it, and the way to say what it holds.
 * @param {import("./draft.js").Draft} draft
 * @param {import("./answers.js").Column} column
 */
export function columnCard(draft, { number, header, meaning, values }) {
  const preview = draft.preview.value;
  const names = meaningNames();
  const given = draft.answers.meanings[number];
  /** @param {import("./answers.js").Question} question */
  const isAbout = ({ kind, column }) => kind === "column" && column === number;
  const isAsked = !given && !!preview?.unset.some(isAbout);
  const isRefused = !!preview?.refusal && isAbout(preview.refusal);
  const mayBePoints =
    isRefused && meaning === "ignore" && !preview?.columns.some((other) => sides.includes(other.meaning));
  /** @param {string} chosen */
  const give = (chosen) => draft.answer({ meanings: withMeaning(draft.answers.meanings, number, chosen) });
  const title = header || t("import.column_number", { number });

  return h(
    "section.panel.column",
    { key: `column-${number}`, role: "group", "aria-label": title, class: (isAsked || isRefused) && "attention" },
    h(
      "div.values",
      {},
      h("h2", {}, title),
      values.length ? values.map((value) => h("samp", {}, value)) : hint(t("import.column_is_empty")),
    ),
    notices(preview, isAbout),
    isRefused && whoIs(draft),
    mayBePoints &&
      chips(
        t("import.read_as"),
        sides,
        () => false,
        give,
        (key) => names[key],
      ),
    select("meaning", t("import.read_as"), Object.keys(names), given ?? meaning, give, (key) => names[key]),
    (mayBePoints || sides.includes(meaning)) && hint(t("import.sides_hint")),
    isAsked &&
      !isRefused &&
      button("keep", meaning === "ignore" ? t("import.keep_ignored") : t("import.keep_meaning"), () => give(meaning)),
  );
}

/**
 * The step that shows how each column was read, the doubtful ones first.
 * @param {import("./draft.js").Draft} draft
 * @param {() => Child} anotherFile The field that takes a corrected file.
 */
export function columnsStep(draft, anotherFile) {
  const [list, faults] = [new ShortList(50), new ShortList(5)];
  /** A column keeps its place once its doubt is settled, so that nothing moves under the finger. */
  const doubted = new Set();
  draft.sawColumns = true;
  return () => {
    const preview = draft.preview.value;
    if (!preview) return null;
    for (const question of [preview.refusal, ...preview.unset])
      if (question?.kind === "column") doubted.add(question.column);
    const columns = [...preview.columns].sort((a, b) => Number(doubted.has(b.number)) - Number(doubted.has(a.number)));
    const refused = preview.refusal?.kind === "column" && preview.refusal.column;
    const rest = preview.refusal?.kind === "column" && otherFaults(faults, preview);
    return [
      hint(t("import.columns_hint")),
      spellingsGiven(draft),
      notices(preview, ({ kind, column }) => kind === "column" && !columns.some(({ number }) => number === column)),
      !refused && rest,
      list.draw(columns, (column) => [columnCard(draft, column), column.number === refused && rest]),
      preview.refusal?.kind === "column" && anotherFile(),
    ];
  };
}
