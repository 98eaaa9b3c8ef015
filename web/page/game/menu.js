import { h, redraw } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { button, icon } from "../ui/controls.js";

/** The rare things of a screen, behind one button in its bar. */
export class Menu {
  #open = false;

  /** @param {...Child} items */
  draw(...items) {
    const props = { class: "plain", "aria-controls": "menu", "aria-expanded": this.#open };
    // A tap on an item or beside the menu closes it.
    const onclick = () => ((this.#open = false), redraw());
    return [
      button("menu", t("common.menu"), () => (this.#open = !this.#open), props, icon("menu")),
      h("div.shade", { hidden: !this.#open, onclick }, h("nav", { id: "menu" }, items)),
    ];
  }
}
