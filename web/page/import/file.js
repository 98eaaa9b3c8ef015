import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chips, hint } from "../parts/controls.js";
import { notices } from "./notices.js";

/**
 * The step that shows which file is being read, and which of its worksheets.
 * @param {import("./draft.js").Draft} draft
 * @param {() => Child} anotherFile The field that takes another file.
 */
export const fileStep = (draft, anotherFile) => () => {
  const preview = draft.preview.value;
  /** @param {import("./answers.js").Question} question */
  const isAbout = ({ kind }) => kind === "worksheet";
  const hasChoice = preview && (preview.worksheets.length > 1 || preview.unset.some(isAbout));
  // A worksheet that is only the server's guess does not look chosen, since it still has to be tapped.
  const chosen = draft.answers.worksheet || (preview?.unset.some(isAbout) ? "" : preview?.worksheet);
  return [
    h("h2", {}, draft.file.name),
    notices(preview, isAbout),
    hasChoice &&
      h(
        "section",
        {},
        hint(t("import.worksheet_hint")),
        chips(
          t("import.worksheet"),
          preview.worksheets,
          (name) => name === chosen,
          (name) => draft.chooseWorksheet(name),
        ),
      ),
    anotherFile(),
  ];
};
