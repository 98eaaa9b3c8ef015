import { call, Remote, write } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { address, remember, remembered } from "../lib/route.js";
import { saveGroup } from "../lib/storage.js";
import { stream } from "../lib/stream.js";
import { button, hint, link, loaded, page, section, toggle, warning } from "../parts/controls.js";
import { keyRows, loadKeys } from "../parts/keys.js";

/**
 * Gives an owner's phone a new key, and revokes the old one with the same tap.
 * @type {Screens[string]}
 */
export function replaceLink({ group }) {
  const path = `/groups/${group}/keys`;
  const remote = Remote.start(async () => {
    const keys = await loadKeys(group);
    /** @type {S["Descent"]} */
    const descent = await call("GET", `${path}/${keys.mine}/descendants`, { group });
    return { keys, ...descent };
  });
  let [withDescendants, hasNew, isStuck] = [true, false, false];

  /** @param {string} old The id of the key to revoke. */
  async function send(old) {
    if (!hasNew) {
      const { secret } = await write("POST", path, { group, body: { role: "owner" } });
      saveGroup(group, { key: secret });
      hasNew = true;
      stream.restart();
    }
    try {
      await write("DELETE", `${path}/${old}?descendants=${withDescendants}`, { group });
    } catch (error) {
      isStuck = true;
      throw error;
    }
    // Coming back to this screen must not offer to replace the new link too.
    remember({ replaced: old });
  }

  const before = () =>
    loaded(remote, ({ keys, descendants }) => [
      h("p", {}, t("replace.effect")),
      isStuck && warning({ message: t("replace.unfinished") }),
      descendants.length > 0 && [
        toggle(t("revoke.also", { count: descendants.length }), withDescendants, (on) => (withDescendants = on)),
        hint(t("replace.friends")),
        section(withDescendants ? t("revoke.going") : t("revoke.staying"), keyRows(descendants, keys)),
      ],
    ]);

  const after = () => [
    h("p", {}, t("replace.done")),
    link(t("replace.keep"), address("link", { group }), { class: "primary" }),
    link(t("replace.share"), address("share", { group })),
  ];

  return {
    draw() {
      const [old, isDone] = [remote.value?.key.id, !!remembered("replaced")];
      const footer = !isDone && old && button("replace", t("replace.confirm"), () => send(old), { class: "danger" });
      return page(
        { title: t("replace.title"), parent: address("group", { group }), footer },
        isDone ? after() : before(),
      );
    },
  };
}
