// What the person has said about a spreadsheet, and which of the server's questions that leaves open.

/** @typedef {S["ImportedGames"]["questions"][number]} Question */
/** @typedef {S["ImportedGames"]["columns"][number]} Column */
/** @typedef {"file" | "players" | "columns" | "questions" | "games"} Step */

/**
 * Each is named after the kind of question that it answers. An empty one has not been given.
 * @typedef {object} Answers
 * @property {string[]} players
 * @property {string} day
 * @property {string} worksheet
 * @property {string} date_order
 * @property {string} each_night
 * @property {string} lead
 * @property {Record<number, string>} meanings By the column's number.
 * @property {[name: string, player: string][]} spellings
 * @property {boolean} skipKnown
 */

/** @returns {Answers} */
export const noAnswers = () => ({
  players: [],
  day: "",
  worksheet: "",
  date_order: "",
  each_night: "",
  lead: "",
  meanings: {},
  spellings: [],
  skipKnown: true,
});

/**
 * @param {Answers} answers
 * @param {string} name The file's.
 */
export function queryOf(
  { players, day, worksheet, date_order, each_night, lead, meanings, spellings, skipKnown },
  name,
) {
  return new URLSearchParams([
    ...Object.entries({ name, date: day, worksheet, date_order, each_night, lead }).filter(([, value]) => value),
    ...players.map((player) => ["players", player]),
    ...Object.entries(meanings).map(([number, meaning]) => ["column", `${number}=${meaning}`]),
    ...spellings.map((spelling) => ["spelling", spelling.join("=")]),
    ["skip_known", String(skipKnown)],
  ]).toString();
}

/**
 * The meanings after one column is given this one. A column that was given the same goes back to the server's reading.
 * @param {Answers["meanings"]} meanings
 * @param {number} column
 * @param {string} meaning
 */
export const withMeaning = (meanings, column, meaning) => ({
  ...Object.fromEntries(Object.entries(meanings).filter(([, other]) => other === "ignore" || other !== meaning)),
  [column]: meaning,
});

/** @type {Record<string, Step>} */
const stepsByKind = { worksheet: "file", players: "players", day: "players", column: "columns" };

/**
 * The step that has the control for a question or a refusal.
 * @param {Question} question
 */
export const stepOf = ({ kind }) => stepsByKind[kind] ?? "questions";

/**
 * Sorts a preview's warnings by what answers them. One that has no control, or that stays although its control was
 * set, is a check: the person reads it and confirms. So there is no warning that cannot be answered.
 * @param {Question[]} questions
 * @param {Answers} sent The answers that the preview was made with.
 */
export function sortQuestions(questions, sent) {
  /** @param {Question} question */
  const isUnset = ({ kind, column }) =>
    kind === "column" ? column !== null && !sent.meanings[column] : Reflect.get(sent, kind) === "";
  return {
    unset: questions.filter(isUnset),
    known: questions.filter(({ kind }) => kind === "known"),
    checks: questions.filter((question) => question.kind !== "known" && !isUnset(question)),
  };
}
