import { call, Remote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { outbox } from "../lib/outbox.js";
import { address, back } from "../lib/route.js";
import { estimate } from "../lib/score.js";
import { roundName, t } from "../lib/words.js";
import { button, hint, loaded, page, warning } from "../parts/controls.js";
import { withGame } from "../parts/game.js";
import { RoundForm } from "../parts/roundform.js";

/**
 * What a form would do, and the button that does it. The server's preview is
 * shown when it comes; until then, and offline, the score table speaks.
 */
export class Preview {
  #asked = "";
  /** @type {Remote<string> | undefined} */
  #answer;

  /** @param {(round: S["RoundRequest"]) => Promise<string>} ask */
  constructor(ask) {
    this.ask = ask;
  }

  /**
   * @param {RoundForm} form
   * @param {(round: S["RoundRequest"]) => unknown} save
   */
  draw({ lacking, request, next }, save) {
    const asked = lacking || JSON.stringify(request);
    if (asked !== this.#asked) this.#answer = lacking ? undefined : Remote.start(() => this.ask(request));
    this.#asked = asked;
    const { value, problem } = this.#answer ?? {};
    const refused = problem?.status === 422 ? problem : undefined;
    return [
      h("div.preview", { "aria-live": "polite" }, lacking ? hint(lacking) : warning(refused) ?? h("p", {}, value || estimate(next, request))),
      button(t("Save", "保存"), () => save(request), { class: "primary", disabled: !!(lacking || refused) }),
    ];
  }
}

/**
 * @param {Route} route
 * @param {S["RoundRequest"]} body
 * @returns {Promise<S["Game"]>}
 */
const tryRound = ({ group, game }, body) => call("POST", `/games/${game}/rounds/preview`, { group, body });

/**
 * Enters the next round, or with "unsent" mends one that the server refused.
 * @type {Screens["round"]}
 */
export function round(route) {
  const live = LiveGame.of(route);
  const parent = address("table", route);
  const unsent = route.rest[0] === "unsent" ? live.waiting.find((letter) => letter.refusal) : undefined;
  const preview = new Preview(async (body) => {
    const { last_round: last } = await tryRound(route, body);
    return last?.round === body.round ? last.explanation : "";
  });
  // The round's number and the game's version are those seen on opening, whatever other phones do meanwhile.
  /** @type {RoundForm | undefined} */
  let form;
  let version = 0;
  let saved = false;

  /** @param {S["Game"]} game */
  function open(game) {
    const { notes } = live;
    const next = unsent ? game.next : live.next;
    if (!next || (!live.progress && !live.problem)) return;
    version = game.version + (unsent ? 0 : live.waiting.length);
    form = new RoundForm(next, unsent?.round ? { ...unsent.round, round: next.round } : {
      round: next.round, initiator: notes.initiator ?? undefined, trump: notes.trump ?? undefined, partners: notes.partners ?? undefined,
    }, notes.taken);
  }

  /** @param {S["RoundRequest"]} request */
  function save(request) {
    if (saved) return;
    saved = true;
    const letter = { group: route.group, game: route.game, version, round: { ended_at: new Date().toISOString(), ...request } };
    if (unsent) outbox.amend(unsent, { ...letter, corrects: false });
    else outbox.post(letter);
    live.savedHere = { round: request.round, at: Date.now() };
    back(parent);
  }

  return {
    draw: () => withGame(live, (game) => {
      if (!form) open(game);
      if (!form) return page({ title: t("Enter round", "记这一局"), parent }, !game.next && hint(t("The game is over.", "这盘已经结束。")));
      const overtaken = !saved && (game.last_round?.round ?? 0) >= form.next.round;
      return page({ title: roundName(form.next.round), parent, footer: preview.draw(form, save) },
        overtaken && warning({ message: t("Another phone has just entered this round.", "另一台手机刚刚记了这一局。") }), form.draw(game));
    }),
  };
}

/** @type {Screens["correct"]} */
export function correct(route) {
  const live = LiveGame.of(route);
  const parent = address("rounds", route);
  const number = Number(route.rest[0]);
  const preview = new Preview(async (body) => {
    const { last_round: last, players } = await tryRound(route, body);
    if (last?.round === number) return last.explanation;
    const levels = players.map(({ name, level }) => `${name} ${level}`).join(t(", ", "，"));
    return opened.value ? estimate(opened.value.form.next, body) + t(`. Levels now: ${levels}.`, `。现在的级数：${levels}。`) : "";
  });
  const opened = Remote.start(async () => {
    /** @type {S["RoundDetail"]} */
    const { round: was, before, version } = await live.get(`/rounds/${number}`);
    return {
      version,
      form: new RoundForm(before, {
        round: number, initiator: was.initiator, trump: was.trump ?? undefined, defense_points: was.defense_points,
        partners: before.max_partners ? was.offense.filter((id) => id !== was.initiator) : undefined,
        last_trick: was.last_trick ?? undefined, fine_points: was.fine_points, forfeit: was.forfeit ?? undefined, forfeit_levels: was.levels,
      }),
    };
  });

  /** @param {S["RoundRequest"]} request */
  async function save(request) {
    await live.write("PUT", `/rounds/${number}`, request, opened.value?.version);
    back(parent);
  }

  return {
    draw: () => withGame(live, (game) => page(
      { title: t(`Correct round ${number}`, `更正第 ${number} 局`), parent, footer: opened.value && preview.draw(opened.value.form, save) },
      loaded(opened, ({ form }) => form.draw(game)))),
  };
}
