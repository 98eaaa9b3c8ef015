import { h } from "../lib/dom.js";
import { outbox } from "../lib/outbox.js";
import { address } from "../lib/route.js";
import { estimate } from "../lib/score.js";
import { listed, nameOf, roundName, shapeName, sideName, t } from "../lib/words.js";
import { button, hint, link, warning } from "./controls.js";

/**
 * The rounds in the outbox: on their way, refused, or at odds with another phone's.
 * @param {import("../lib/live.js").LiveGame} live
 * @param {S["Game"]} game
 */
export function waitingRounds(live, game) {
  return h("div.stack", {}, live.waiting.map((letter) => {
    const { round, rival, refusal, change } = letter;
    if (!round) return null;
    const edit = address("round", letter, "unsent");
    if (change) {
      return h("section.panel.attention", {},
        h("h2", {}, t(`The table was changed before round ${round.round} was sent`, `第 ${round.round} 局发出之前，牌桌调整过`)),
        entered(game, round),
        button(t("It was played before the change", "这局是调整之前打的"), () => outbox.amend(letter, { before: change })),
        link(t("It was played after", "是调整之后打的"), edit));
    }
    if (rival) {
      const partners = round.partners && rival.offense.filter((id) => id !== rival.initiator);
      return h("section.panel.attention", {},
        h("h2", {}, t(`Round ${round.round} was entered twice`, `第 ${round.round} 局有两份不同的记录`)),
        h("div.versus", {},
          h("div", {}, h("h3", {}, t("This phone", "本机")), entered(game, round), button(t("Use mine", "用本机的"), () => outbox.amend(letter, { corrects: true }))),
          h("div", {}, h("h3", {}, t("Another phone", "另一台手机")), entered(game, { ...rival, partners }), button(t("Keep theirs", "用另一台的"), () => outbox.discard(letter)))),
        game.next && link(t("Both were played: enter mine next", "是两局：本机的记为下一局"), edit));
    }
    return h("section.panel.attention", {},
      h("h2", {}, `${roundName(round.round)} · ${refusal ? t("not accepted", "未被接受") : t("waiting to be sent", "等待发送")}`),
      game.next && h("p", {}, estimate(game.next, round)),
      refusal ? [entered(game, round), warning({ message: refusal })] : hint(t("It is kept on this phone, and goes by itself.", "已存在本机，连上后会自动发送。")),
      h("div.row", {},
        refusal && game.next && link(t("Edit", "修改"), edit),
        refusal && button(t("Send again", "重新发送"), () => outbox.amend(letter, {})),
        button(t("Discard", "丢弃"), () => confirm(t("Discard this round?", "丢弃这一局的记录？")) && outbox.discard(letter))));
  }));
}

/**
 * Leads to the other games that have rounds waiting, so that none is forgotten.
 * @param {string} [shown]
 */
export const waitingElsewhere = (shown) => outbox.letters()
  .filter(({ round, game }, i, all) => round && game !== shown && all.findIndex((other) => other.round && other.game === game) === i)
  .map((letter) => h("a.panel.attention", { href: address("table", letter) }, t("A round of another game has not been sent ›", "另一盘还有一局没有发出 ›")));

/**
 * @param {S["Game"]} game
 * @param {Pick<S["RoundRequest"], "initiator" | "partners" | "defense_points" | "fine_points"> & {last_trick?: S["LastTrick"] | null, forfeit?: S["Side"] | null}} round
 */
function entered(game, { initiator, partners, defense_points, last_trick: last, fine_points, forfeit }) {
  return h("ul.lines", {}, [
    t(`${nameOf(game, initiator)} initiated`, `${nameOf(game, initiator)} 坐庄`),
    partners && (partners.length ? t("with ", "朋友：") + listed(partners.map((id) => nameOf(game, id))) : t("alone", "独打")),
    forfeit ? t(`${sideName(forfeit)} forfeits`, `${sideName(forfeit)}判负`) : t(`${defense_points} points`, `闲家 ${defense_points} 分`),
    last && t(`stack ${last.stack_points}, `, `抠底 ${last.stack_points} 分，`) + shapeName(last.lead ?? "").toLowerCase() + (last.with_jack ? " (J)" : ""),
    fine_points && t(`fines ${fine_points}`, `罚分 ${fine_points}`),
  ].filter(Boolean).map((line) => h("li", {}, line)));
}
