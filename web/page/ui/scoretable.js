import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { sideName } from "../base/words.js";
import { button, field, icon, select } from "./controls.js";

/** @param {S["Band"][]} bands */
export function scoreTable(bands) {
  return h(
    "ol.bands",
    { "aria-label": t("rules.score_table") },
    bands.map(({ from, to, winner, levels, every }) =>
      h(
        "li",
        { class: winner },
        h("small", {}, to === null ? `${from}+` : from === to ? from : `${from}–${to}`),
        h("b", {}, `+${levels}${every ? "…" : ""}`),
        h("small", {}, sideName(winner)),
      ),
    ),
  );
}

/**
 * A table's own bands, a row each.
 * @param {S["ScoreRow"][]} rows
 * @param {(rows: S["ScoreRow"][]) => unknown} set
 * @param {string} [faultyField] Where the last refusal lay, such as "rules.score_table[2].from".
 */
export function scoreRows(rows, set, faultyField = "") {
  /**
   * @param {S["ScoreRow"]} row
   * @param {number} i
   */
  function drawRow(row, i) {
    const number = i + 1;
    /** @param {Partial<S["ScoreRow"]>} change */
    const edit = (change) => set(rows.map((one) => (one === row ? { ...row, ...change } : one)));
    const setFrom = (/** @type {string} */ text) => edit({ from: parseInt(text.replace(/\D/g, "").slice(0, 5), 10) });
    /** @type {S["Side"][]} */
    const sides = ["offense", "defense"];
    return h(
      "li",
      { class: faultyField.startsWith(`rules.score_table[${i}]`) && "faulty" },
      h("span", {}, number),
      field(`from-${i}`, t("bands.from_of", { number }), Number.isNaN(row.from) ? "" : String(row.from), setFrom, {
        inputmode: "numeric",
      }),
      select(
        `winner-${i}`,
        t("bands.winner_of", { number }),
        sides,
        row.winner,
        (winner) => edit({ winner }),
        sideName,
      ),
      select(
        `levels-${i}`,
        t("bands.levels_of", { number }),
        [...Array(14).keys()],
        row.levels,
        (levels) => edit({ levels }),
        (levels) => `+${levels}`,
      ),
      button(
        "remove-row",
        t("bands.remove", { number }),
        () => set(rows.filter((one) => one !== row)),
        { class: "plain" },
        icon("close"),
      ),
      button(
        "split-row",
        t("bands.add_after", { number }),
        () => set([...rows.slice(0, number), following(i), ...rows.slice(number)]),
        { class: "gap" },
        icon("plus"),
      ),
    );
  }

  /**
   * A row to start from: halfway to the next, or as far on as the last step went.
   * @param {number} i
   */
  function following(i) {
    const [before, row, next] = [rows[i - 1], rows[i], rows[i + 1]];
    const step = next ? 5 * Math.ceil((next.from - row.from) / 10) : row.from - (before?.from ?? -40);
    return { ...row, from: row.from + step };
  }

  return h(
    "ol.score-rows",
    {},
    h(
      "li",
      { "aria-hidden": true },
      h("span"),
      h("b", {}, t("bands.from")),
      h("b", {}, t("bands.winner")),
      h("b", {}, t("bands.levels")),
    ),
    rows.map(drawRow),
  );
}
