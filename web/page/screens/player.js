import { call, Remote, write } from "../lib/api.js";
import { loadGroup } from "../lib/group.js";
import { address, replace } from "../lib/route.js";
import { may } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { button, field, folded, hint, loaded, page, section, select, toggle } from "../parts/controls.js";
import { Nights, record } from "./history.js";

/** @type {Screens["player"]} */
export function player({ group, rest: [id] }) {
  const whole = Remote.start(() => loadGroup(group));
  /** @type {Remote<S["Standings"]>} */
  const allTime = Remote.start(() => call("GET", `/groups/${group}/standings`, { group }));
  const nights = new Nights(group, id);
  const path = `/groups/${group}/members/${id}`;
  /** @type {S["MemberRequest"]} */
  const edits = {};
  let into = "";

  /**
   * @param {S["Member"]} member
   * @param {S["Member"][]} others
   */
  function edit(member, others) {
    const other = others.find((one) => one.id === into);
    async function merge() {
      if (!confirm(t(`Give all of ${member.name}'s games to ${other?.name}? This cannot be undone.`, `把 ${member.name} 的所有记录并入 ${other?.name}？合并后无法撤销。`))) return;
      await write("POST", `${path}/merge`, { group, body: { into } });
      replace(address("player", { group }, into));
    }
    return folded(t("Rename, retire or merge", "改名、停用或合并"),
      field(t("Name", "名字"), edits.name ?? member.name, (name) => (edits.name = name)),
      toggle(t("Retired", "已停用"), edits.retired ?? member.retired, (retired) => (edits.retired = retired)),
      button(t("Save", "保存"), async () => (whole.value = await write("PATCH", path, { group, body: edits }))),
      select(t("Is the same person as", "其实就是"), [undefined, ...others], other, (chosen) => (into = chosen?.id ?? ""), (one) => one?.name ?? "—"),
      button(t("Merge", "合并"), merge, { disabled: !other }),
      hint(t("No past result changes.", "过去的成绩不会改变。")));
  }

  return {
    refresh: () => Promise.all([whole.load(), allTime.load(), nights.list.load()]),
    draw() {
      const roster = whole.value?.roster ?? [];
      const member = roster.find((one) => one.id === id);
      return page({ title: member?.name ?? "…", parent: address("group", { group }) },
        loaded(allTime, (all) => record(all, id)),
        member && may(group, "scorer") && edit(member, roster.filter((one) => one !== member)),
        section(t("Nights", "各场记录"), nights.draw()));
    },
  };
}
