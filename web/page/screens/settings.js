import { call, Remote, write } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { forgetGroup, loadGroup, regularsOf } from "../lib/group.js";
import { address, replace } from "../lib/route.js";
import { may } from "../lib/storage.js";
import { counted, day, listed, roleName, t } from "../lib/words.js";
import { button, field, folded, hint, link, loaded, page, section, tell } from "../parts/controls.js";
import { RulesEditor } from "../parts/settings.js";

/** @type {Screens["settings"]} */
export function settings({ group }) {
  const [scores, owns] = [may(group, "scorer"), may(group, "owner")];
  const path = `/groups/${group}`;
  const whole = Remote.start(() => loadGroup(group));
  /** @type {Remote<[S["KeyList"], S["Holder"]]>} */
  const keys = Remote.start(() => Promise.all([call("GET", `${path}/keys`, { group }), call("GET", "/key", { group })]));
  /** @type {string | undefined} */
  let name;
  /** @type {RulesEditor | undefined} */
  let rules;

  /** @param {S["GroupRequest"]} body */
  async function save(body) {
    await write("PATCH", path, { group, body });
    tell(t("Saved.", "已保存。"));
  }

  /**
   * @param {S["Key"]} key
   * @param {boolean} mine
   */
  function keyRow({ id, role, label, created_at, revoked_at }, mine) {
    const revoke = async () => confirm(t("Revoke this key? Every phone that uses it is shut out.", "撤销这个密钥？用它的手机都将无法访问。")) && write("DELETE", `${path}/keys/${id}`, { group });
    return h("div.row", {},
      h("div.grow", {}, h("b", {}, [roleName(role), label, mine && t("this phone", "本机")].filter(Boolean).join(" · ")), hint(day(created_at))),
      revoked_at ? h("span.tag", {}, t("revoked", "已撤销")) : owns && !mine && button(t("Revoke", "撤销"), revoke, { class: "small danger" }));
  }

  /** @param {S["GameBrief"]} game */
  const deletedRow = ({ id, names, started_at, rounds }) => h("div.row", {},
    h("div.grow", {}, listed(names), hint(`${day(started_at)} · ${counted(rounds, "round", "局")}`)),
    button(t("Restore", "恢复"), () => write("POST", `/games/${id}/restore`, { group }), { class: "small" }));

  function leave() {
    forgetGroup(group);
    replace(address(""));
  }

  async function destroy() {
    if (!confirm(t("Delete this group and all its games, for everyone?", "为所有人删除这个牌友圈及全部记录？"))) return;
    if (!confirm(t("This cannot be undone. Delete it for good?", "删除后无法恢复。确定永久删除？"))) return;
    await write("DELETE", `${path}?confirm=${group}`, { group });
    leave();
  }

  return {
    refresh: () => Promise.all([whole.load(), keys.load()]),
    draw: () => page({ title: t("Settings", "设置"), parent: address("group", { group }) },
      loaded(whole, (now) => [
        scores && h("div.row.bottom", {},
          field(t("Group's name", "牌友圈名称"), name ?? now.name, (typed) => (name = typed)),
          button(t("Save", "保存"), () => save({ name }), { class: "small" })),
        section(t("Roster", "名册"), h("div.chips", {}, now.roster.map((member) =>
          link(member.retired ? h("del", {}, member.name) : member.name, address("player", { group }, member.id))))),
        scores && folded(t("Rules for new games", "新开一盘时的规则"),
          (rules ??= new RulesEditor(now.rules)).draw(regularsOf(now).length),
          button(t("Save the rules", "保存规则"), () => save({ rules: rules?.choice }))),
        folded(t("Keys", "密钥"),
          loaded(keys, ([list, holder]) => list.keys.map((key) => keyRow(key, key.id === holder.key_id))),
          link(t("Make a new link", "生成新链接"), address("share", { group }, "new"))),
        folded(t("Export and import", "导出与导入"),
          button(t("Export the whole group", "导出整个牌友圈"), () => download(group, "export")),
          button(t("Rounds as CSV", "导出各局 CSV"), () => download(group, "rounds.csv")),
          scores && link(t("Import a spreadsheet", "导入表格"), address("import", { group }))),
        owns && now.deleted.length > 0 && folded(t("Deleted games", "已删除的盘"), now.deleted.map(deletedRow)),
      ]),
      folded(t("Leave or delete", "退出或删除"),
        button(t("Forget on this phone", "从本机移除"), () => confirm(t("You will need a link to come back. Forget it?", "移除后需要链接才能再加入。确定移除？")) && leave()),
        owns && button(t("Delete the group", "删除牌友圈"), destroy, { class: "danger" }))),
  };
}
