import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { loaded, page } from "../ui/controls.js";
import { LiveBoard } from "./liveboard.js";
import {
  bracket,
  byes,
  currentStage,
  ending,
  knockoutStages,
  matchCard,
  places,
  podium,
  stageName,
} from "./results.js";

/**
 * Sets the columns of a part of the wall, and the lines of text in each, from which the style sheet sizes the type.
 * @param {number} columns
 * @param {number} lines
 */
const fit = (columns, lines) => ({ style: `--columns: ${columns}; --lines: ${lines}` });

/**
 * Between stages, people look to the wall for their next table.
 * @param {S["Board"]} board
 */
const shownStage = (board) => (board.next_stage ? board.stages[board.next_stage - 1] : currentStage(board));

/**
 * @param {S["Board"]} board
 * @param {S["Stage"]} stage
 */
function tables(board, stage) {
  const { length } = stage.matches;
  const columns = 1 + [3, 8, 18].filter((most) => length > most).length;
  return h(
    "div.club-tables",
    fit(columns, 4.6 * Math.ceil(length / columns) + (stage.byes.length ? 2 + stage.byes.length / 8 : 0)),
    stage.matches.map((match) => matchCard(board, match)),
    byes(board, stage),
  );
}

/**
 * The bracket once it is being played, and until then the places.
 * @param {S["Board"]} board
 * @param {S["Stage"]} stage
 */
function standing(board, stage) {
  if (stage.kind === "knockout") {
    // Earlier stages than these are too long for a wall, and are on the tables while they are played.
    const stages = knockoutStages(board).slice(-4);
    const most = Math.max(...stages.map(({ matches }) => matches.length));
    const isKnown = stages.some(({ matches }) => matches.some(({ teams }) => teams.some(Boolean)));
    return isKnown && h("div.club-standing", fit(stages.length * 0.6, 2 + 3.4 * most), bracket(board, stages));
  }
  const pools = board.pools.length;
  const linesEach = 2 + 1.55 * Math.max(...board.pools.map((pool) => pool.places.length));
  const wanted = 1 + [36, 104].filter((most) => pools * linesEach > most).length;
  // A lone pool runs on from one column to the next, but each of several stays whole.
  const columns = pools > 1 ? Math.min(wanted, pools) : wanted;
  const lines = pools > 1 ? Math.ceil(pools / columns) * linesEach : linesEach / columns + 2;
  return h("div.club-standing.pools", { class: columns > 1 && "crowded", ...fit(columns, lines) }, places(board));
}

/**
 * Every table, the clock and the places, for a television or a projector.
 * @type {Screens[string]}
 */
export function wall({ group, rest: [id] }) {
  const live = new LiveBoard(group, id);

  /** @param {S["Board"]} board */
  function corner(board) {
    if (board.status === "finished") return h("h2", {}, ending(board));
    const stage = stageName(board, shownStage(board));
    return [h("h2", {}, board.next_stage ? t("club.up_next", { stage }) : stage), live.clock(shownStage(board))];
  }

  /** @param {S["Board"]} board */
  const content = (board) => [
    board.status === "finished" ? podium(board) : tables(board, shownStage(board)),
    standing(board, shownStage(board)),
  ];

  return {
    refresh: live.refresh,
    draw() {
      const board = live.remote.value;
      return h(
        "div.club-wall",
        {},
        page(
          { title: board?.name ?? "…", parent: live.address("tournament"), corner: board && corner(board) },
          // Nobody is at the wall to tap Try again, and the line that says it is offline is enough.
          board && live.remote.problem?.temporary ? content(board) : loaded(live.remote, content),
        ),
      );
    },
  };
}
