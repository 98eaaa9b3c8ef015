import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, chips, hint, select } from "../ui/controls.js";
import { notices } from "./notices.js";

const encodingNames = () => ({
  "utf-8": "Unicode (UTF-8)",
  "utf-16le": "Unicode (UTF-16LE)",
  "utf-16be": "Unicode (UTF-16BE)",
  gb18030: t("import.encoding_simplified"),
  big5: t("import.encoding_traditional"),
  "windows-1252": t("import.encoding_western"),
  "windows-1250": t("import.encoding_central"),
  "windows-1251": t("import.encoding_cyrillic"),
  "windows-1253": t("import.encoding_greek"),
  "windows-1254": t("import.encoding_turkish"),
  macintosh: t("import.encoding_mac"),
  shift_jis: t("import.encoding_japanese"),
  "euc-kr": t("import.encoding_korean"),
});

/**
 * Shows the encoding that a CSV was read in, with some of what it gives, and takes another.
 * @param {import("./draft.js").Draft} draft
 */
function encodingSection(draft) {
  const { value, problem } = draft.preview;
  const preview = problem ? undefined : value;
  if (!preview?.encoding && problem?.field !== "encoding") return null;
  /** @param {import("./answers.js").Question} question */
  const isAbout = ({ kind }) => kind === "encoding";
  /** @type {Record<string, string>} */
  const names = encodingNames();
  const used = (!draft.isBusy && preview?.encoding) || draft.answers.encoding;
  const texts = preview?.columns.flatMap(({ header, values }) => [header, ...values]) ?? [];
  const isAsked = !!preview && [...preview.refusals, ...preview.unset].some(isAbout);
  return h(
    "section.encoding",
    { key: "encoding" },
    select(
      "encoding",
      t("import.encoding"),
      Object.keys(names),
      used,
      (encoding) => draft.answer({ encoding }),
      (key) => names[key],
    ),
    h(
      "div.values",
      {},
      texts
        .filter((text) => /[^ -~]/.test(text))
        .slice(0, 6)
        .map((text) => h("samp", {}, text)),
    ),
    notices(preview, isAbout),
    isAsked && button("keep", t("import.keep_encoding"), () => draft.answer({ encoding: used })),
  );
}

/**
 * The step that shows which file is being read, in which encoding, and which of its worksheets.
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
    encodingSection(draft),
    anotherFile(),
  ];
};
