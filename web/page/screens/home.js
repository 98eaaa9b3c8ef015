import { Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { loadGroup } from "../lib/group.js";
import { address } from "../lib/route.js";
import { knownGroups, may, recall, remember } from "../lib/storage.js";
import { language, t } from "../lib/words.js";
import { chips, link } from "../parts/controls.js";
import { unfinishedGames } from "../parts/game.js";
import { waitingElsewhere } from "../parts/waiting.js";

/**
 * @param {string} name
 * @param {string | null} value
 */
function prefer(name, value) {
  remember(name, value);
  dispatchEvent(new Event("hashchange"));
}

/** @param {import("../lib/storage.js").Known} group */
function groupCard({ id, title, unfinished }) {
  /** @type {S["Game"] | undefined} */
  const kept = recall(`game:${id}`)?.game;
  // Before the server has answered, or offline, the game last followed is offered.
  const games = unfinished?.length || !kept?.next || reached.has(id) ? unfinished ?? []
    : [{ ...kept, rounds: kept.next.round - 1, names: kept.players.map(({ name }) => name) }];
  return h("section", {},
    link([h("span.name", {}, title ?? t("Our table", "我们的牌桌")), "›"], address("group", { group: id }), { class: "heading" }),
    unfinishedGames(id, games),
    may(id, "scorer") && link(t("New game", "新开一盘"), address("start", { group: id }), { class: !games.length && "primary" }));
}

/** The groups that the server has answered for since the home screen opened. */
const reached = new Set();

/** @type {Screens["home"]} */
export function home() {
  reached.clear();
  for (const { id } of knownGroups()) Remote.start(() => loadGroup(id).then(() => reached.add(id)));
  return {
    draw: () => h("main.stack.home", {},
      h("div.hero", {},
        h("img", { src: "/icon.svg", alt: "", width: 84, height: 84 }),
        h("h1", { tabindex: -1 }, t("Tractor", "升级")),
        h("p", {}, t("The score and the rules, for a real card table.", "牌桌上的记分员和裁判。"))),
      h("div.stack", {}, waitingElsewhere()),
      knownGroups().map(groupCard),
      knownGroups().length ? link(t("New game with other friends", "和另一群朋友开局"), address("start")) : link(t("New game", "新开一盘"), address("start"), { class: "primary" }),
      h("nav.tiles", {}, link(t("Referee", "裁判"), address("referee")), link(t("Rulebook", "规则书"), address("rules"))),
      h("div.stack.preferences", {},
        link(t("Import a group", "导入牌友圈"), address("import"), { class: "plain" }),
        chips(t("Language", "语言"), ["en", "zh"], (tag) => tag === language(), (tag) => prefer("language", tag), (tag) => (tag === "en" ? "English" : "中文"), "even"),
        chips(t("Theme", "外观"), [null, "light", "dark"], (theme) => theme === recall("theme"), (theme) => prefer("theme", theme),
          (theme) => (theme ? (theme === "light" ? t("Light", "浅色") : t("Dark", "深色")) : t("Auto", "自动")), "even"))),
  };
}
