// Phones take two taps within about 300 ms for a double tap, and a thumb lands a little apart each time.
const doubleTapTime = 350;
const doubleTapReach = 24;

/**
 * Drops the second tap of a double tap, which would act twice or hit whatever has appeared under the finger.
 * A control that has `data-repeats` when it takes the first tap takes the second too.
 */
export function dropDoubleTaps() {
  /** @type {{at: number, x: number, y: number, repeats: Element | null} | undefined} */
  let last;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const { target, timeStamp: at, clientX: x, clientY: y } = event;
    // A keyboard, a screen reader or a script has no finger. A label passes its own tap on to its field.
    if (!event.detail || !(target instanceof Element) || at === last?.at) return;
    if (target.closest("input, textarea, select")) return;
    const isSecond = last && at - last.at < doubleTapTime && Math.hypot(x - last.x, y - last.y) < doubleTapReach;
    if (isSecond && !last?.repeats?.contains(target)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { at, x, y, repeats: target.closest("[data-repeats]") };
  }
  addEventListener("click", onClick, { capture: true });
}
