import { Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { address } from "../lib/route.js";
import { may } from "../lib/storage.js";
import { clock, day, nameOf, outcomeName, roleName, roundName, t } from "../lib/words.js";
import { suitSign } from "../parts/cards.js";
import { hint, link, loaded, page, warning } from "../parts/controls.js";
import { withGame } from "../parts/game.js";

/** @type {Screens["rounds"]} */
export function rounds(route) {
  const live = LiveGame.of(route);
  const scores = may(route.group, "scorer");
  /** @type {Remote<S["RoundList"]>} */
  const list = Remote.start(() => live.get("/rounds"));

  /**
   * @param {S["Game"]} game
   * @param {S["Round"]} round
   */
  function played(game, round) {
    const initiator = nameOf(game, round.initiator);
    return h("section.panel", {},
      h("div.row", {}, h("h2", {}, roundName(round.round)), h("b.tag", { class: round.winner }, outcomeName(round))),
      hint(t(`${initiator} at level ${round.level} `, `${initiator} 坐庄，打 ${round.level} `), round.trump && suitSign(round.trump), ` · ${clock(round.ended_at)}`),
      h("p", {}, round.explanation),
      round.warnings.map((message) => warning({ message })),
      h("div.row.end", {},
        scores && link(t("Correct", "更正"), address("correct", route, round.round), { class: "small" })));
  }

  return {
    refresh: list.load,
    draw: () => withGame(live, (game) => page({ title: t("Rounds", "各局记录"), parent: address("table", route) },
      loaded(list, ({ rounds }) => (rounds.length ? rounds.map((round) => played(game, round)).reverse() : hint(t("No round has been played yet.", "还没有打过。")))),
      link(t("Log of changes", "修改记录"), address("log", route)))),
  };
}

/** @type {Screens["log"]} */
export function log(route) {
  /** @type {Remote<S["Log"]>} */
  const entries = Remote.start(() => LiveGame.of(route).get("/log"));
  return {
    refresh: entries.load,
    draw: () => page({ title: t("Log of changes", "修改记录"), parent: address("rounds", route) },
      loaded(entries, (all) => all.entries.map(({ explanation, at, by, before, after }) => h("section.panel", {},
        h("b", {}, explanation),
        before && h("del", {}, before.explanation),
        after && h("p", {}, after.explanation),
        hint(`${day(at)} ${clock(at)} · ${by ? by.label || roleName(by.role) : t("imported", "导入")}`))).reverse())),
  };
}
