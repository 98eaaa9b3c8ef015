import { tint } from "../base/colours.js";
import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, icon } from "../ui/controls.js";

/**
 * The seats after one has changed places with the seat before it. The first goes round to the last.
 * @param {string[]} seats
 * @param {number} seat
 */
export function movedUp(seats, seat) {
  const above = (seat + seats.length - 1) % seats.length;
  return seats.map((one, i) => (i === seat ? seats[above] : i === above ? seats[seat] : one));
}

/**
 * A seat in a list of them.
 * @param {{seat: number, id: string, name: string}} player
 * @param {() => unknown} moveUp
 * @param {...Child} more
 */
export const seatRow = ({ seat, id, name }, moveUp, ...more) =>
  h(
    "li.row",
    { style: tint(id) },
    h("span.number", {}, seat + 1),
    h("b.grow", {}, name),
    button("move-up", t("change.move_up", { name }), moveUp, { class: "small" }, icon("up")),
    more,
  );
