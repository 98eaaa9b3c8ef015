import { h } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { address } from "../lib/route.js";
import { page } from "../parts/controls.js";
import { countGauge } from "../parts/count.js";
import { rulingLine, tableTitle, withGame } from "../parts/game.js";
import { facts, ring } from "../parts/ring.js";
import { tableNotice } from "../parts/tablenotice.js";

/**
 * The table in big type, for a tablet or a television.
 * @type {Screens["board"]}
 */
export function board(route) {
  const live = LiveGame.of(route);
  return {
    draw: () =>
      withGame(live, (game) =>
        page(
          {
            title: tableTitle(live),
            parent: address("table", route),
            classes: "board",
          },
          ring(live, game),
          h(
            "div.stack",
            {},
            live.next && countGauge(live, live.next),
            rulingLine(game) ||
              tableNotice(route, !!game.last_round) ||
              (game.last_round && h("p", {}, game.last_round.explanation)),
            facts(game),
          ),
        ),
      ),
  };
}
