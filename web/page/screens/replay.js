import { Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { address } from "../lib/route.js";
import { t } from "../lib/words.js";
import { copies, face, faces, split } from "../parts/cards.js";
import { button, loaded, page, section } from "../parts/controls.js";
import { findingPanel, scores, seatName, trickPanel } from "../parts/tricks.js";

/**
 * A hand as a trick began, with the cards played from it marked.
 * @param {S["Tracking"]} round
 * @param {S["TrackedPlay"]} play
 */
function handOf(round, { player, hand, cards }) {
  const held = split(hand ?? "");
  return hand && h("section.hand", {}, h("h2", {}, seatName(round, player)), h("span.cards", {},
    held.map((card, i) => face(card, copies(held.slice(0, i), card) < copies(split(cards), card) ? { "aria-current": true } : {}))));
}

/** @type {Screens["replay"]} */
export function replay(route) {
  const [number] = route.rest;
  /** @type {Remote<S["Tracking"]>} */
  const whole = Remote.start(() => LiveGame.of(route).get(`/rounds/${number}/replay`));
  let at = 0;
  return {
    draw: () => page({
      title: t(`Replay of round ${number}`, `第 ${number} 局回放`), parent: address("rounds", route),
      footer: h("div.row", {},
        button(t("Previous", "上一轮"), () => at--, { disabled: at === 0 }),
        button(t("Next", "下一轮"), () => at++, { disabled: at + 1 >= (whole.value?.tricks.length ?? 0) })),
    }, loaded(whole, (round) => round.tricks[at] && [
      trickPanel(round, at),
      h("div.stack", {}, round.findings.filter(({ trick }) => trick === at + 1).map((finding) => findingPanel(finding))),
      round.tricks[at].plays.map((play) => handOf(round, play)),
      round.stack !== null && section(t("The hidden stack", "底牌"), faces(round.stack)),
      section(t("In the end", "最终得分"), scores(round)),
    ])),
  };
}
