import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { shapeName } from "../base/words.js";
import { chips, hint, toggle, warning } from "../ui/controls.js";
import { columnCard } from "./columns.js";
import { otherFaults, ShortList } from "./notices.js";
import { newNameCards } from "./newnames.js";
import { rulesCard } from "./rules.js";

/** The questions that are answered by a choice, each with the names of its choices. */
const choices = () => ({
  lead: {
    title: t("import.lead"),
    names: { single: shapeName("single"), pair: shapeName("pair"), tractor: shapeName("tractor") },
  },
  date_order: {
    title: t("import.date_order"),
    names: { dmy: t("import.day_first"), mdy: t("import.month_first") },
  },
  each_night: {
    title: t("import.each_night"),
    names: { continue: t("import.nights_continue"), restart: t("import.nights_restart") },
  },
});

/**
 * @param {import("./draft.js").Draft} draft
 * @param {string} kind
 * @param {{title: string, names: Record<string, string>}} choice
 */
function choiceCard(draft, kind, { title, names }) {
  const given = Reflect.get(draft.answers, kind);
  const { refusal, unset = [] } = draft.preview.value ?? {};
  const isRefused = refusal?.kind === kind;
  const open = isRefused ? refusal : unset.find((question) => question.kind === kind);
  return (
    (open || given) &&
    h(
      "section.panel",
      { key: kind, class: !!open && "attention" },
      h("h2", {}, title),
      isRefused && given && !draft.isBusy ? warning({ message: refusal.text }) : open && hint(open.text),
      kind === "lead" && hint(t("import.lead_hint")),
      chips(
        title,
        Object.keys(names),
        (value) => value === given,
        (value) => draft.answer({ [kind]: value }),
        (value) => names[value],
      ),
    )
  );
}

/**
 * The step with every question that is not about the players, the day or a column.
 * @param {import("./draft.js").Draft} draft
 * @param {() => Child} anotherFile The field that takes a corrected file.
 */
export function questionsStep(draft, anotherFile) {
  const [list, faults] = [new ShortList(10), new ShortList(5)];
  const drawRules = rulesCard(draft);

  /** @param {import("./answers.js").Question[]} checks */
  function checksCard(checks) {
    const isConfirmed = checks.every(({ text }) => draft.confirmed.has(text));
    return h(
      "section.panel",
      { key: "checks", class: !isConfirmed && "attention" },
      h("h2", {}, t("import.please_check")),
      list.draw(checks, ({ text }) => h("p.asked", {}, text)),
      toggle(t("import.confirm_checks", { count: checks.length }), isConfirmed, (on) =>
        checks.forEach(({ text }) => (on ? draft.confirmed.add(text) : draft.confirmed.delete(text))),
      ),
    );
  }

  return () => {
    const preview = draft.preview.value;
    if (!preview) return null;
    const { refusal, checks, columns } = preview;
    const blamed = refusal?.kind !== "column" && columns.find(({ number }) => number === refusal?.column);
    const offered = choices();
    const cards = [
      refusal?.kind === "check" && [warning({ message: refusal.text }), otherFaults(faults, preview), anotherFile()],
      ...[...draft.asked].map((kind) => kind in offered && choiceCard(draft, kind, Reflect.get(offered, kind))),
      newNameCards(draft),
      draft.asked.has("rules") && drawRules(),
      blamed && [hint(t("import.or_other_meaning")), columnCard(draft, blamed)],
      checks.length > 0 && checksCard(checks),
    ];
    return [
      cards.flat().some(Boolean) ? cards : hint(refusal ? t("import.no_questions_yet") : t("import.no_questions")),
      !draft.asked.has("rules") && drawRules(),
    ];
  };
}
