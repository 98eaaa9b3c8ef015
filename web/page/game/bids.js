import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { nameOf } from "../base/words.js";
import { copies, picked, Picker, split } from "../ui/cards.js";
import { button, select, toggle } from "../ui/controls.js";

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
        return h(
          "div.panel",
          {},
          h(
            "div.row",
            {},
            select(
              `bidder-${i}`,
              t("bids.numbered", { number: i + 1 }),
              seats,
              bid.by,
              (id) => (bid.by = id),
              (id) => nameOf(game, id),
            ),
            picked(cards, (kept) => (bid.cards = kept.join(" "))),
          ),
          i > 0 && toggle(t("common.after_swap"), !!bid.after_swap, (on) => (bid.after_swap = on)),
          i === this.bids.length - 1 &&
            this.#picker.draw((card) => (bid.cards = [...cards, card].join(" ")), {
              spent: (card) => copies(cards, card) >= game.rules.decks,
              repeats: true,
            }),
        );
      }),
      button("add-bid", t("bids.add_bid"), () => this.bids.push({ by: seats[0], cards: "" })),
    ];
  }
}
