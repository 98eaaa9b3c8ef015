import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { address } from "../lib/route.js";
import { hasRole } from "../lib/storage.js";
import { link } from "./controls.js";
import { keyRow, labelOf } from "./keys.js";

/**
 * A group's links, the working ones first, with what an owner can do about each.
 * @param {string} group
 * @param {import("./keys.js").Keys} keys
 */
export function keyList(group, keys) {
  const isOwner = hasRole(group, "owner");
  const reopenOnReturn = () => history.replaceState(history.state, "", address("settings", { group }, "keys"));

  /**
   * @param {string} label
   * @param {S["Key"]} key
   */
  const revokeLink = (label, { id }) =>
    link(label, address("revoke", { group }, id), { class: "small danger", onclick: reopenOnReturn });

  /** @param {S["Key"]} key */
  const action = (key) =>
    key.id === keys.mine
      ? link(t("settings.replace_link"), address("replace", { group }), {
          class: "small danger",
          onclick: reopenOnReturn,
        })
      : revokeLink(t("settings.revoke"), key);

  /** @param {S["Key"]} key */
  const revokedRow = (key) => [
    keyRow(key, keys, h("span.tag", {}, t("settings.revoked"))),
    isOwner &&
      !!key.descendants &&
      revokeLink(t("revoke.leftovers", { count: key.descendants, label: labelOf(key, keys) }), key),
  ];

  return [
    keys.all.filter((key) => !key.revoked_at).map((key) => keyRow(key, keys, isOwner && action(key))),
    keys.all.filter((key) => key.revoked_at).map(revokedRow),
  ];
}
