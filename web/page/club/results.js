// The pieces of a board that the phone and the wall both show.
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { formatList } from "../lib/words.js";
import { hint } from "../parts/controls.js";
import { signed } from "../parts/standings.js";

/**
 * @param {S["Board"]} board
 * @param {string | null} id
 */
export const teamName = ({ teams }, id) => teams.find((team) => team.id === id)?.name ?? t("club.not_known");

/**
 * @param {S["Board"]} board
 * @param {(string | null)[]} teams
 */
export const pairing = (board, [first, second]) =>
  t("common.team_against_team", { first: teamName(board, first), second: teamName(board, second) });

/**
 * @param {S["Board"]} board
 * @param {S["Stage"]} stage
 */
export function stageName({ stages }, { kind, number }) {
  const lastStages = [t("club.final"), t("club.semi_finals"), t("club.quarter_finals")];
  return (kind === "knockout" && lastStages[stages.length - number]) || t("club.stage", { number });
}

/**
 * The stage in play, or before any has started, the first.
 * @param {S["Board"]} board
 */
export const currentStage = ({ stages, stage }) => stages[Math.max(stage - 1, 0)];

/** @param {S["Match"]} match */
export function matchState({ status, won_by, rounds, dispute }) {
  if (dispute) return t("club.disputed");
  if (won_by)
    return {
      level: t("club.won_by_level"),
      initiative: t("club.won_by_initiative"),
      lead: t("club.won_by_lead"),
      walkover: t("club.walkover"),
      double_forfeit: t("club.double_forfeit"),
      struck_out: t("club.struck_out"),
    }[won_by];
  if (status === "playing") return t("common.round_number", { number: rounds + 1 });
  return {
    waiting: t("club.waiting"),
    undecided: t("club.undecided"),
    reopened: t("club.reopened"),
    finished: t("club.not_played"),
  }[status];
}

/**
 * @param {S["Board"]} board
 * @param {S["Match"]} match
 */
const sides = (board, { teams, levels, winner }) =>
  teams.map((id, i) =>
    h(
      "div.club-side",
      { class: !id ? "unknown" : !!winner && (id === winner ? "won" : "lost") },
      h("span", {}, teamName(board, id)),
      id && id === winner ? h("i", { role: "img", "aria-label": t("club.winner") }, "✓") : null,
      h("b", {}, levels?.[i]),
    ),
  );

/**
 * @param {S["Board"]} board
 * @param {S["Match"]} match
 * @param {string} [href]
 */
export const matchCard = (board, match, href) =>
  h(
    href ? "a.club-match" : "div.club-match",
    { key: `match-${match.number}`, href, "data-status": match.dispute ? "undecided" : match.status },
    h("small", {}, h("b", {}, t("club.table", { number: match.table })), " ", h("span", {}, matchState(match))),
    sides(board, match),
  );

/**
 * @param {S["Board"]} board
 * @param {S["Stage"]} stage
 */
export const byes = (board, stage) =>
  stage.byes.length > 0 && hint(t("club.byes", { teams: formatList(stage.byes.map((id) => teamName(board, id))) }));

/** @param {S["PoolPlace"]} place */
const decider = ({ decided_by }) =>
  ({
    wins: t("club.by_wins"),
    head_to_head: t("club.by_head_to_head"),
    levels: t("club.by_levels"),
    draw: t("club.by_draw"),
  })[decided_by];

/**
 * Each pool's places, with what decided them.
 * @param {S["Board"]} board
 */
export const places = (board) =>
  board.pools.map((pool) =>
    h(
      "section.club-pool",
      {},
      h("h2", {}, board.pools.length > 1 ? t("club.pool", { number: pool.number }) : t("club.places")),
      h(
        "ol",
        {},
        pool.places.map((row) =>
          h(
            "li",
            {},
            h("small", {}, row.place),
            h(board.teams.find(({ id }) => id === row.team)?.withdrawn ? "del" : "span", {}, teamName(board, row.team)),
            h("em", {}, row.won + row.lost > 0 && (row.won > 0 || row.decided_by !== "wins") && decider(row)),
            h("b", {}, `${row.won}–${row.lost}`),
            h("small", {}, row.difference ? signed(row.difference) : "0"),
          ),
        ),
      ),
    ),
  );

/** @param {S["Board"]} board */
export const knockoutStages = ({ stages }) => stages.filter(({ kind }) => kind === "knockout");

/**
 * @param {S["Board"]} board
 * @param {S["Stage"][]} stages
 */
export const bracket = (board, stages) =>
  h(
    "div.club-bracket",
    { role: "group", "aria-label": t("club.bracket"), tabindex: 0 },
    stages.map((stage) =>
      h(
        "section",
        {},
        h("h3", {}, stageName(board, stage)),
        h(
          "div",
          {},
          stage.matches.map((match) => h("div.club-match", {}, sides(board, match))),
        ),
      ),
    ),
  );

/** @param {S["Board"]} board */
export const podium = (board) =>
  board.podium.length > 0 &&
  h(
    "ol.podium",
    {},
    [...new Set(board.podium.map(({ place }) => place))].map((place, i) =>
      h(
        "li",
        { class: `step${i}` },
        board.podium.filter((row) => row.place === place).map(({ team }) => h("b", {}, teamName(board, team))),
        h("div", {}, h("strong", {}, place)),
      ),
    ),
  );
