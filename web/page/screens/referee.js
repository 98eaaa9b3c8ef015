import { call, Remote } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { address, back } from "../lib/route.js";
import { nameOf, t } from "../lib/words.js";
import { copies, isCard, levels, Picker, picked, split, suitSign, trumps } from "../parts/cards.js";
import { button, chips, field, folded, hint, link, loaded, page, select, toggle, warning } from "../parts/controls.js";
import { questions } from "../parts/questions.js";
import { choiceOf, toggled } from "../parts/settings.js";
import { ruleText, searchRules } from "./rulebook.js";

/** @returns {import("../parts/questions.js").Asking} */
const blank = () => ({ piles: [], by: [], late: [], which: "first", initiator: "", over: false, points: 0, lead: undefined, stack: 0 });

// The question outlives the screen, so that going back from a ruling finds it as it was.
const desk = {
  kind: "follow", asking: blank(), open: 0, typing: false,
  /** @type {{kind: string, answer: S["OrderAnswer"]} | undefined} */
  ruling: undefined,
  /** What was set by hand, and for which round. @type {{of?: string, trump?: S["Trump"], level?: S["Level"], levels?: S["Level"][], preset?: S["Preset"]}} */
  set: {},
};

/** @param {string} kind */
const begin = (kind) => Object.assign(desk, { kind, asking: blank(), open: 0 });

/** @type {Screens["referee"]} */
export function referee(route) {
  const live = route.game ? LiveGame.of(route) : undefined;
  const picker = new Picker();
  /** @type {Remote<S["HouseRules"]>} */
  const house = Remote.start(() => call("POST", "/house-rules", { body: houseRules() }));
  const ruling = new Remote(async () => {
    const { kind, asking } = desk;
    desk.ruling = { kind, answer: await call("POST", `/referee/${kind}`, { body: { ...questions()[kind].body(asking, table()), ...houseRules() } }) };
    location.hash = address("ruling", route);
  });

  function houseRules() {
    const game = live?.game;
    return game ? { rules: choiceOf(game.rules), players: game.players.filter(({ seat }) => seat !== null).length } : { rules: { preset: desk.set.preset } };
  }

  /** @returns {import("../parts/questions.js").Table} */
  function table() {
    const of = `${route.game} ${live?.next?.round} ${live?.notes.trump}`;
    if (desk.set.of !== of) desk.set = { of };
    const game = live?.game;
    const bidding = [...new Set(live?.next?.candidate_levels)];
    return {
      trump: desk.set.trump ?? live?.notes.trump ?? undefined, level: desk.set.level ?? live?.level ?? bidding[0] ?? "2",
      levels: desk.set.levels ?? (bidding.length ? bidding : ["2"]), scoring: live?.next ?? house.value?.scoring,
      names: game?.next?.seats.map((id) => nameOf(game, id)) ?? [1, 2, 3, 4, 5, 6].map((i) => t(`Player ${i}`, `玩家 ${i}`)),
    };
  }

  /** @param {import("../parts/questions.js").Question} question */
  function setting({ trumpless }) {
    const now = table();
    return h("div.stack", {},
      !trumpless && h("div.row.setting", {},
        chips(t("Trump", "主牌"), trumps, (trump) => trump === now.trump, (trump) => (desk.set.trump = trump), suitSign, "even"),
        select(t("Level", "级"), levels, now.level, (level) => (desk.set.level = level))),
      desk.kind === "bids" && [hint(t("Levels good for bidding", "可以亮的级")),
        chips(t("Levels good for bidding", "可以亮的级"), levels, (level) => now.levels.includes(level), (level) => (desk.set.levels = toggled(now.levels, level)), String, "grid")]);
  }

  /**
   * @param {import("../parts/questions.js").Question} question
   * @param {number} i
   */
  function pile({ label, beside }, i) {
    const { piles } = desk.asking;
    const [title, cards] = [label?.(i) ?? "", split(piles[i])];
    const used = piles.flatMap(split);
    /** @param {string[]} changed */
    const set = (changed) => (piles[i] = changed.join(" "));
    const typed = desk.typing || !cards.every(isCard);
    return h("div.pile", { class: !typed && i === desk.open && "open" },
      typed ? field(title, piles[i], (text) => (piles[i] = text), { autocapitalize: "none", autocorrect: "off", spellcheck: "false", placeholder: "AS AS 10H" })
        : [h("div.row", {}, button(title, () => (desk.open = i), { class: "label", "aria-expanded": i === desk.open }), picked(cards, set)),
          i === desk.open && picker.draw((card) => set([...cards, card]), (card) => copies(desk.kind === "bids" || desk.kind === "partner" ? cards : used, card) >= 2)],
      beside?.(i, desk.asking, table()));
  }

  return {
    draw() {
      const all = questions();
      const question = all[desk.kind];
      const { piles } = desk.asking;
      while (piles.length < question.least) piles.push("");
      const lacksTrump = !question.trumpless && !table().trump;
      return page({
        title: t("Referee", "裁判"), parent: address(route.game && "table", route), corner: link(t("Rulebook", "规则书"), address("rules", route), { class: "plain" }),
        footer: [lacksTrump ? hint(t("Tap the trump first.", "请先选主牌。")) : warning(ruling.problem), button(t("Ask", "请裁判"), ruling.load, { class: "primary", disabled: lacksTrump })],
      },
      chips(t("Question", "问题"), Object.keys(all), (kind) => kind === desk.kind, (kind) => (begin(kind), ruling.clear()), (kind) => all[kind].title, "kinds"),
      setting(question),
      h("div.stack", {}, piles.map((_, i) => pile(question, i))),
      piles.length < question.most && button(`+ ${question.label?.(piles.length)}`, () => (desk.open = piles.push("") - 1)),
      h("div.stack", {}, question.extra?.(desk.asking, table())),
      question.most > 0 && toggle(t("Type the cards", "用键盘输入牌"), desk.typing, (on) => (desk.typing = on)),
      !live && house.value && select(t("House rules", "本桌规则"), house.value.presets, house.value.presets.find(({ name }) => name === (desk.set.preset ?? "classic")),
        ({ name }) => ((desk.set.preset = name), house.load()), ({ title }) => title));
    },
  };
}

/**
 * The phone's holder is playing too, so a ruling on a hand shows its cards only when asked.
 * @type {Screens["ruling"]}
 */
export function ruling(route) {
  const parent = address("referee", route);
  const title = t("Ruling", "裁定");
  if (!desk.ruling) return { draw: () => page({ title, parent }, link(t("Ask the referee", "请裁判"), parent)) };
  const { kind, answer } = desk.ruling;
  const rule = Remote.start(() => searchRules(route, answer.rule));
  // Going back must not lay the hand open either.
  const asked = desk.asking;
  let revealed = !questions()[kind].read(answer).secret;
  if (!revealed) begin(kind);

  function reveal() {
    revealed = true;
    desk.asking = asked;
    redraw();
  }

  return {
    draw() {
      const { verdict, bad, cards } = questions()[kind].read(answer);
      return page({ title, parent, footer: button(t("Another question", "再问一个"), () => (begin(kind), back(parent)), { class: "primary" }) },
        h("p.verdict", { class: bad && "bad", role: "status" }, verdict),
        revealed ? [h("p.reason", {}, answer.explanation), cards] : button(t("Show why, with the cards", "查看理由和手牌"), reveal),
        loaded(rule, ({ rules: [found] }) => found && folded(revealed ? t(`The rule: ${found.title}`, `规则：${found.title}`) : t("The rule", "相关规则"), ruleText(found))));
    },
  };
}
