import { opening, Remote, write } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { adopt, loadGroup, regularsOf } from "../lib/group.js";
import { LiveGame } from "../lib/live.js";
import { readNames } from "../lib/names.js";
import { address, replace, tableOf } from "../lib/route.js";
import { t } from "../lib/words.js";
import { levels } from "../parts/cards.js";
import { button, chips, field, folded, hint, page, select } from "../parts/controls.js";
import { EndEditor, RulesEditor, toggled } from "../parts/settings.js";

/**
 * Opens a game that this phone has just started.
 * @param {S["Game"]} game
 */
function sitDown(game) {
  adopt(game.group_id, game.keys);
  LiveGame.of({ group: game.group_id, game: game.id }).accept({ game: { ...game, keys: undefined } });
  replace(tableOf(game));
}

/**
 * Starts the next game at a table, and goes to it.
 * @param {S["Game"]} game
 * @param {boolean} carryOn From these levels.
 */
export async function playAgain(game, carryOn) {
  sitDown(await write("POST", `/games/${game.id}/again`, { group: game.group_id, body: { continue: carryOn } }));
}

/** @type {Screens["start"]} */
export function start({ group }) {
  let typed = "";
  let initiator = "";
  const teamNames = ["", ""];
  /** @type {Map<string, S["Level"]>} */
  const startLevels = new Map();
  const rules = new RulesEditor({});
  const end = new EndEditor();
  const regulars = Remote.start(async () => {
    const whole = group ? await loadGroup(group) : undefined;
    if (whole && !Object.keys(rules.choice).length) rules.choice = whole.rules;
    return whole ? regularsOf(whole) : [];
  });

  /**
   * Those who share a level: the two teams, or each player alone.
   * @param {string[]} names
   */
  const sides = (names) => (fixed(names) ? [0, 1].map((team) => names.filter((_, seat) => seat % 2 === team)) : names.map((name) => [name]));
  /** @param {string[]} names */
  const fixed = (names) => names.length >= 4 && rules.tried.value?.rules.partnership === "fixed" && names.length % 2 === 0;

  async function begin() {
    const players = readNames(typed);
    /** @type {S["GameRequest"]} */
    const body = {
      players, group_id: group || undefined, rules: rules.choice, end: end.request,
      start_levels: Object.fromEntries(sides(players).flatMap((side) => side.map((name) => [name, startLevels.get(side[0]) ?? "2"]))),
      initiator: players.includes(initiator) ? initiator : undefined, team_names: fixed(players) ? teamNames : undefined,
    };
    sitDown(await opening("/games", { group, body }));
  }

  /** @param {string[]} names */
  function seating(names) {
    if (names.length < 4 || names.length > 12) return t("4 to 12 players, clockwise. One a line, or with commas.", "4 到 12 人，按出牌顺序。每行一个，或用逗号隔开。");
    if (!fixed(names)) return t(`${names.length} players: the initiator calls a partner each round.`, `${names.length} 人：每局由庄家找朋友。`);
    return sides(names).map((team) => team.join(t(" & ", "、"))).join(t("  against  ", " 对 "));
  }

  return {
    draw() {
      const names = readNames(typed);
      return page({ title: t("New game", "新开一盘"), parent: address(""), footer: button(t("Start", "开始"), begin, { class: "primary", disabled: names.length < 4 }) },
        !!regulars.value?.length && chips(t("Tap in seat order", "按座位顺序点选"), regulars.value, (name) => names.includes(name),
          (name) => (typed = toggled(names, name).map((one) => `${one}\n`).join(""))),
        h("div", {},
          field(t("Players, in seat order", "玩家（按座位顺序）"), typed, (text) => (typed = text), { rows: 5, autocapitalize: "words", spellcheck: "false", placeholder: t("Mei\nJun\nAna\nBo", "小梅\n阿俊\n安娜\n老波") }),
          hint(seating(names))),
        rules.draw(names.length),
        names.length >= 4 && folded(t("Teams and starting levels", "队名和起始级数"),
          sides(names).map((side, i) => h("div.stack", {},
            select(side.join(t(" & ", "、")), levels, startLevels.get(side[0]) ?? "2", (level) => startLevels.set(side[0], level)),
            fixed(names) && field(t("Team name", "队名"), teamNames[i], (name) => (teamNames[i] = name)))),
          select(t("First initiator", "首局庄家"), ["", ...names], names.includes(initiator) ? initiator : "", (name) => (initiator = name), (name) => name || t("Whoever wins the bid", "亮主抢庄"))),
        folded(t("Agreed end", "结束条件"), end.draw()));
    },
  };
}
