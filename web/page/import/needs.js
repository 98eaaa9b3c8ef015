import { t } from "../base/i18n.js";
import { stepOf } from "./answers.js";

/** @typedef {{step: import("./answers.js").Step, text: string}} Need */

/**
 * @param {import("./answers.js").Question} refusal
 * @param {import("./answers.js").Column[]} columns
 */
function refusalText({ kind, column }, columns) {
  const holdsNames = ["initiator", "partners"].includes(columns.find(({ number }) => number === column)?.meaning ?? "");
  if (kind === "column" && holdsNames) return t("import.need_names_checked");
  if (kind === "players") return t("import.need_players");
  if (kind === "day") return t("import.need_day");
  if (kind === "column") return t("import.need_column_changed");
  if (kind === "encoding") return t("import.need_encoding");
  if (kind === "worksheet") return t("import.need_worksheet");
  return t("import.need_file_corrected");
}

/**
 * What stands between a spreadsheet and its import, each with the step that sees to it. Nothing may be stored while
 * there is any, or while the draft is busy.
 * @param {import("./draft.js").Draft} draft
 * @returns {Need[]}
 */
export function needsOf({ preview: { value, problem }, confirmed }) {
  if (problem && /^(players|date)\b/.test(problem.field ?? ""))
    return [{ step: "players", text: problem.field === "date" ? t("import.need_day") : t("import.need_players") }];
  if (problem?.field === "encoding") return [{ step: "file", text: t("import.need_encoding") }];
  if (problem?.field?.startsWith("rules")) return [{ step: "questions", text: t("import.need_rules") }];
  if (problem || !value) return [{ step: "file", text: t("import.need_reading") }];

  const { refusal, unset, checks, day_known, found } = value;
  /** @param {Need["step"]} step */
  const unsetAt = (step) => unset.filter((question) => stepOf(question) === step);
  const columns = new Set(unsetAt("columns").map(({ column }) => column)).size;
  const unconfirmed = checks.some(({ text }) => !confirmed.has(text));
  const kinds = new Set(unsetAt("questions").map(({ kind, name }) => kind + (name ?? "")));
  const isQuestion = refusal && refusal.kind !== "check" && stepOf(refusal) === "questions";
  if (isQuestion) kinds.add(refusal.kind);
  const questions = kinds.size + Number(unconfirmed);

  /** @type {Need[]} */
  const needs = refusal && !isQuestion ? [{ step: stepOf(refusal), text: refusalText(refusal, value.columns) }] : [];
  /**
   * @param {Need["step"]} step
   * @param {string} text
   */
  const add = (step, text) => needs.some((need) => need.step === step) || needs.push({ step, text });
  for (const { kind } of unsetAt("file"))
    add("file", kind === "encoding" ? t("import.need_encoding") : t("import.need_worksheet"));
  if (unsetAt("players").length || (!refusal && !day_known)) add("players", t("import.need_day"));
  if (columns) add("columns", t("import.need_columns", { count: columns }));
  if (questions) add("questions", t("import.need_answers", { count: questions }));
  if (!refusal && found.every(({ left_out }) => left_out)) add("games", t("import.need_games"));
  return needs;
}
