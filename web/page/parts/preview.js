import { Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button, hint, warning } from "./controls.js";

/**
 * What a request would do, and the button that does it.
 * @template Request
 */
export class Preview {
  #asked = "";
  /** @type {Remote<string> | undefined} */
  #answer;

  /** @param {(request: Request) => Promise<string>} ask */
  constructor(ask) {
    this.ask = ask;
  }

  /**
   * @param {{lacking: string, request: Request, guess?: string}} form guess is shown until the server has answered, and offline.
   * @param {(request: Request) => unknown} save
   */
  draw({ lacking, request, guess }, save, early = false) {
    const asked = lacking || JSON.stringify(request);
    if (asked !== this.#asked) this.#answer = lacking ? undefined : Remote.start(() => this.ask(request));
    this.#asked = asked;
    const { value, problem } = this.#answer ?? {};
    const refused = problem?.status === 422 || !guess ? problem : undefined;
    return [
      h("div.preview", { "aria-live": "polite" }, lacking ? hint(lacking) : warning(refused) ?? h("p", {}, value || guess)),
      button(t("Save", "保存"), () => save(request), { class: "primary", disabled: early || !!lacking || refused?.status === 422 }),
    ];
  }
}
