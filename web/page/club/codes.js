import { call, holderOf, Remote, write } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { address } from "../lib/route.js";
import { savedGroup, saveGroup } from "../lib/storage.js";
import { button, copy, hint, loaded, page } from "../parts/controls.js";
import { qrCode } from "../parts/qr.js";
import { LiveBoard } from "./liveboard.js";

/**
 * A sheet to print, with a code for each table.
 * @type {Screens[string]}
 */
export function codes({ group, rest: [id] }) {
  const live = new LiveBoard(group, id);

  // Each request makes new keys, so this phone keeps those that it has been given.
  const sheet = Remote.start(async () => {
    const tables = [];
    for (const { table, secret } of savedGroup(group)?.tableKeys?.[id] ?? []) {
      const holder = await holderOf(secret);
      if (!holder) return [];
      const text = `${holder.addresses[0] ?? location.origin}/${address("join", {}, secret)}`;
      /** @type {S["Qr"]} */
      const { rows } = await call("POST", `/groups/${group}/qr`, { group, body: { text } });
      tables.push({ number: table, text, rows });
    }
    return tables;
  });

  async function mint() {
    const { keys } = await write("POST", `${live.path}/table-keys`, { group });
    saveGroup(group, { tableKeys: { ...savedGroup(group)?.tableKeys, [id]: keys } });
    await sheet.load();
  }

  /** @param {{number: number, text: string, rows: string[]}} table */
  const card = ({ number, text, rows }) =>
    h(
      "li",
      { "data-link": text },
      h("h2", {}, t("club.table", { number })),
      qrCode(rows),
      h("small", {}, live.remote.value?.name),
      h("small", {}, t("club.scan_to_score")),
      button("copy-link", t("share.copy_link"), () => copy(text), { class: "small actions" }),
    );

  return {
    draw: () =>
      page(
        {
          title: t("club.table_codes"),
          parent: live.address("tournament"),
          footer: !!sheet.value?.length && button("print", t("night.print"), () => print(), { class: "primary" }),
        },
        h("div.actions", {}, hint(t("club.codes_hint"))),
        loaded(sheet, (tables) =>
          tables.length
            ? h(
                "ol.club-codes",
                { style: `--across: ${2 + [6, 12, 20].filter((most) => tables.length > most).length}` },
                tables.map(card),
              )
            : button("make-codes", t("club.make_codes"), mint, { class: "primary" }),
        ),
      ),
  };
}
