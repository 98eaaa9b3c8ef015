// How the steps show what the server says about a file.
import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, warning } from "../ui/controls.js";

/**
 * The refusal, or else the open questions, that one control answers.
 * @param {import("./draft.js").Preview | undefined} preview
 * @param {(question: import("./answers.js").Question) => boolean} isAbout
 */
export function notices(preview, isAbout) {
  const { refusal, unset = [] } = preview ?? {};
  if (refusal && isAbout(refusal)) return warning({ message: refusal.text });
  return unset
    .filter(isAbout)
    .slice(0, 3)
    .map(({ text }) => h("p.asked", {}, text));
}

/**
 * The file's faults after the first, so that they can all be corrected in one go.
 * @param {ShortList} list
 * @param {import("./draft.js").Preview | undefined} preview
 */
export function otherFaults(list, preview) {
  const others = preview?.refusals.slice(1) ?? [];
  return (
    others.length > 0 &&
    h(
      "section",
      { key: "faults" },
      h("h2", {}, t("import.more_faults", { count: others.length })),
      list.draw(others, ({ text }) => h("p.warning", {}, text)),
    )
  );
}

/** A list that may be very long, of which more is drawn on request. */
export class ShortList {
  /** @param {number} shown How many to begin with. */
  constructor(shown) {
    this.shown = shown;
  }

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T, index: number) => Child} drawItem
   */
  draw(items, drawItem) {
    const hidden = items.length - this.shown;
    return [
      items.slice(0, this.shown).map(drawItem),
      hidden > 0 && button("more", t("import.show_more", { hidden }), () => (this.shown += 50), { class: "small" }),
    ];
  }
}
