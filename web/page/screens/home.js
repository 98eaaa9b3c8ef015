import { h } from "../lib/dom.js";
import { address } from "../lib/route.js";
import { knownGroups, recall, remember } from "../lib/storage.js";
import { language, listed, roundName, t } from "../lib/words.js";
import { chips, link } from "../parts/controls.js";

/**
 * @param {string} name
 * @param {string | null} value
 */
function prefer(name, value) {
  remember(name, value);
  dispatchEvent(new Event("hashchange"));
}

/** @param {import("../lib/storage.js").Known} group */
function groupCard(group) {
  /** @type {S["Game"] | undefined} */
  const game = recall(`game:${group.id}`)?.game;
  return game && h("a.panel", { href: address("table", { group: group.id, game: game.id }) },
    h("b", {}, listed(game.players.map(({ name }) => name))),
    h("span.hint", {}, game.next ? roundName(game.next.round) : t("Game over", "本盘结束")));
}

/** @type {Screens["home"]} */
export function home() {
  return {
    draw: () => h("main.stack.home", {},
      h("div.hero", {},
        h("img", { src: "/icon.svg", alt: "", width: 84, height: 84 }),
        h("h1", { tabindex: -1 }, t("Tractor", "升级")),
        h("p", {}, t("The score and the rules, for a real card table.", "牌桌上的记分员和裁判。"))),
      knownGroups().map(groupCard),
      link(t("New game", "新开一盘"), address("start"), { class: "primary" }),
      h("nav.tiles", {}, link(t("Referee", "裁判"), address("referee")), link(t("Rulebook", "规则书"), address("rules"))),
      h("div.stack.preferences", {},
        chips(t("Language", "语言"), ["en", "zh"], (tag) => tag === language(), (tag) => prefer("language", tag), (tag) => (tag === "en" ? "English" : "中文"), "even"),
        chips(t("Theme", "外观"), [null, "light", "dark"], (theme) => theme === recall("theme"), (theme) => prefer("theme", theme),
          (theme) => (theme ? (theme === "light" ? t("Light", "浅色") : t("Dark", "深色")) : t("Auto", "自动")), "even"))),
  };
}
