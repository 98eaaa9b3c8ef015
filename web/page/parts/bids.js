import { h } from "../lib/dom.js";
import { nameOf, t } from "../lib/words.js";
import { copies, Picker, picked, split } from "./cards.js";
import { button, select, toggle } from "./controls.js";

/** The bids of a round, in order. The picker adds to the last. */
export class BidsEditor {
  /** @type {S["Bid"][]} */
  bids = [];
  #picker = new Picker();

  /**
   * @param {S["Game"]} game
   * @param {string[]} seats
   */
  draw(game, seats) {
    return [
      this.bids.map((bid, i) => {
        const cards = split(bid.cards);
        return h("div.pile", {},
          h("div.row", {}, select(t(`Bid ${i + 1}`, `第 ${i + 1} 次亮`), seats, bid.by, (id) => (bid.by = id), (id) => nameOf(game, id)), picked(cards, (kept) => (bid.cards = kept.join(" ")))),
          i > 0 && toggle(t("After the swap", "在扣底之后"), !!bid.after_swap, (on) => (bid.after_swap = on)),
          i === this.bids.length - 1 && this.#picker.draw((card) => (bid.cards = [...cards, card].join(" ")), (card) => copies(cards, card) >= 2));
      }),
      button(t("Add a bid", "添加一次亮主"), () => this.bids.push({ by: seats[0], cards: "" })),
    ];
  }
}
