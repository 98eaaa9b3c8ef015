import { call, Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { address } from "../lib/route.js";
import { t } from "../lib/words.js";
import { field, folded, hint, loaded, page } from "../parts/controls.js";

/** @param {S["Rule"]} rule */
export function ruleText({ title, varies, text, example, house_rules }) {
  return h("article.panel", {},
    h("h3", {}, title, varies && h("span.tag", {}, t("† tables differ", "† 各桌不同"))),
    h("p", {}, text),
    h("blockquote", {}, example),
    house_rules.map((setting) => hint(setting.title, t(": ", "："), h("b", {}, setting.value))));
}

/**
 * @param {Route} route With a game, its house rules are filled in.
 * @param {string} query
 * @returns {Promise<S["Rulebook"]>}
 */
export const searchRules = ({ group, game }, query) => call("GET", `${game && `/games/${game}`}/rulebook?q=${encodeURIComponent(query)}`, { group });

/** @type {Screens["rules"]} */
export function rulebook(route) {
  let query = route.rest[0] ?? "";
  const book = Remote.start(() => searchRules(route, query));
  /** @param {S["Word"]} word */
  const word = ({ term, translation, meaning }) => h("p", {}, h("b", {}, `${term} `), `(${translation}) `, meaning);
  return {
    draw: () => page({ title: t("Rulebook", "规则书"), parent: address(route.game && "table", route) },
      field(t("Search", "搜索"), query, (text) => ((query = text), book.load()), { type: "search", autocapitalize: "none" }),
      loaded(book, ({ intro, words, rules }) => [
        intro ? [h("p", {}, intro), folded(t("Words", "术语"), words.map(word))] : words.map(word),
        rules.map((rule, i) => [intro && rule.chapter !== rules[i - 1]?.chapter && h("h2.chapter", {}, rule.chapter), ruleText(rule)]),
        rules.length + words.length === 0 && hint(t("No rule mentions that.", "没有找到相关的规则。")),
      ])),
  };
}
