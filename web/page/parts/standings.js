import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { address, remember, remembered } from "../lib/route.js";
import { formatList, levelName } from "../lib/words.js";
import { button, folded, hint, link, section, toggle } from "./controls.js";

/** @param {number} levels */
export const signed = (levels) => (levels < 0 ? `−${-levels}` : `+${levels}`);

/** @param {S["Record"]} record */
const wonLost = ({ won, lost }) => `${won}–${lost}`;

/**
 * What a row is placed by, in words.
 * @param {S["Standings"]} standings
 * @param {S["Standing"]} row
 */
export const rankingText = ({ placed_by }, row) =>
  placed_by === "games_won"
    ? t("standings.games_won", { count: row.games_won })
    : placed_by === "level"
      ? t("standings.reached_level", { level: levelName(row) })
      : t("standings.levels_gained", { levels: signed(row.levels_gained) });

/** @param {S["Standing"]} row */
const roundsOf = ({ initiator, partner, defender }) =>
  [initiator, partner, defender].reduce((sum, { won, lost }) => sum + won + lost, 0);

/**
 * Who the night is told by: the teams if every round was between fixed teams, and otherwise the players.
 * @param {S["Standings"]} standings
 */
export const contenders = ({ teams, players, rounds }) =>
  teams.length && teams.reduce((sum, team) => sum + roundsOf(team), 0) === 2 * rounds ? teams : players;

/**
 * The rows of the first three places, with those who share one together.
 * @param {S["Standings"]} standings
 */
export function podiumPlaces(standings) {
  const rows = contenders(standings);
  return [...new Set(rows.map(({ place }) => place))]
    .slice(0, 3)
    .map((place) => rows.filter((row) => row.place === place));
}

/** @param {S["Standings"]} standings */
export function podium(standings) {
  return h(
    "ol.podium",
    {},
    podiumPlaces(standings).map((rows, i) =>
      h(
        "li",
        { class: `step${i}` },
        rows.map(({ name }) => h("b", {}, name)),
        h("div", {}, h("strong", {}, rows[0].place), h("small", {}, rankingText(standings, rows[0]))),
      ),
    ),
  );
}

/**
 * @param {S["Standing"]} row
 * @returns {[string, Child][]}
 */
export const figures = (row) => [
  [t("standings.level"), levelName(row)],
  [t("standings.gained"), signed(row.levels_gained)],
  [t("standings.as_initiator"), wonLost(row.initiator)],
  [t("standings.as_partner"), wonLost(row.partner)],
  [t("standings.as_defender"), wonLost(row.defender)],
  [t("standings.conceded"), row.average_conceded ?? "–"],
  [t("standings.taken"), row.average_taken ?? "–"],
  [t("standings.shutouts"), row.shutouts],
];

/** @param {[string, Child][]} labelled */
export const figureGrid = (labelled) =>
  h(
    "dl.figures",
    {},
    labelled.map(([label, value]) => h("div", {}, h("dd", {}, value), h("dt", {}, label))),
  );

/** @param {S["Pair"][]} pairs */
export const pairsList = (pairs) =>
  h(
    "ul.pairs",
    {},
    pairs.map((pair) => h("li.row", {}, h("span.grow", {}, formatList(pair.names)), h("b", {}, wonLost(pair)))),
  );

/**
 * Games won and lost against each, and any that were drawn.
 * @param {S["Opponent"][]} opponents
 */
export const opponentsList = (opponents) =>
  h(
    "ul.pairs",
    {},
    opponents.map((one) =>
      h(
        "li.row",
        {},
        h("span.grow", {}, one.name),
        one.drawn > 0 && h("small", {}, t("standings.drawn", { games: one.drawn })),
        h("b", {}, wonLost(one)),
      ),
    ),
  );

/** The choice to place by games won, which is as it was left after Back. */
export class Order {
  #order = remembered("order");

  get query() {
    return this.#order && `order=${this.#order}`;
  }

  /** @param {() => unknown} changed */
  draw(changed) {
    const set = (/** @type {boolean} */ on) => {
      remember({ order: (this.#order = on ? "games_won" : "") });
      changed();
    };
    return h("div.actions.hint", {}, toggle(t("standings.place_by_games"), !!this.#order, set));
  }
}

/**
 * A line for each place, which opens on its figures.
 * @param {S["Standings"]} standings
 * @param {string} group
 */
export function standingsLists(standings, group) {
  const { players, teams, pairs, honours, placed_by } = standings;
  /**
   * @param {string} title
   * @param {S["Standing"][]} rows
   */
  const list = (title, rows) =>
    rows.length > 0 &&
    section(
      title,
      h(
        "div.places",
        {},
        rows.map((row) =>
          h(
            "details",
            { key: `place-${row.members}` },
            h(
              "summary",
              {},
              h("small", {}, row.place),
              h("span.grow", {}, row.name),
              h("span", {}, rankingText(standings, row)),
            ),
            figureGrid(figures(row)),
            placed_by === "games_won" &&
              hint(t("standings.games_record", { won: row.games_won, lost: row.games_lost, drawn: row.games_drawn })),
            row.team_id &&
              link(t("standings.all_nights", { name: row.name }), address("club", { group }, "team", row.team_id)),
            rows === players &&
              link(t("standings.all_nights", { name: row.name }), address("player", { group }, row.members[0])),
          ),
        ),
      ),
    );
  const lists = [list(t("standings.players"), players), list(t("standings.teams"), teams)];
  return [
    contenders(standings) === teams ? lists.reverse() : lists,
    hint(
      {
        level: t("standings.by_level_hint"),
        levels_gained: t("standings.by_gain_hint"),
        games_won: t("standings.by_games_hint"),
      }[placed_by],
    ),
    honours.length > 0 &&
      h(
        "dl.honours",
        {},
        honours.map(({ title, explanation }) => h("div", {}, h("dt", {}, title), h("dd", {}, explanation))),
      ),
    pairs.length > 0 && folded("together", t("common.together"), pairsList(pairs)),
  ];
}

/**
 * @param {string} group
 * @param {string} query Which games.
 */
export const exportButtons = (group, query) => [
  button("rounds-as-excel", t("common.rounds_as_excel"), () => download(group, "rounds.xlsx", query)),
  button("standings-as-excel", t("standings.standings_as_excel"), () => download(group, "standings.xlsx", query)),
  button("rounds-as-csv", t("common.rounds_as_csv"), () => download(group, "rounds.csv", query)),
  button("standings-as-csv", t("standings.standings_as_csv"), () => download(group, "standings.csv", query)),
];
