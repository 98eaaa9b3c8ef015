import { asProblem, call, withSecret, write } from "./api.js";
import { allQueues } from "./queue.js";
import { removeStored, savedGroup, saveGroup } from "../base/storage.js";
import { formatList } from "../base/words.js";

/**
 * The names of those who have not retired.
 * @param {S["Group"]} group
 */
export const regularsOf = ({ roster }) => roster.filter(({ retired }) => !retired).map(({ name }) => name);

/** How often each group has been asked for, and which of those answers is remembered. @type {Map<string, {asked: number, kept: number}>} */
const loads = new Map();

/**
 * Fetches a group, and remembers what the home screen shows of it.
 * @param {string} group
 */
export async function loadGroup(group) {
  const count = loads.get(group) ?? { asked: 0, kept: 0 };
  loads.set(group, count);
  const mine = ++count.asked;
  /** @type {S["Group"]} */
  const groupInfo = await call("GET", `/groups/${group}`, { group });
  // Answers may overtake each other.
  if (mine < count.kept) return groupInfo;
  count.kept = mine;
  const title = groupInfo.name || formatList(regularsOf(groupInfo).slice(0, 6));
  const { name, rules, unfinished, last_game } = groupInfo;
  if (savedGroup(group))
    saveGroup(group, {
      name,
      title,
      rules,
      regulars: regularsOf(groupInfo),
      unfinished: unfinished.slice(-2),
      last: last_game?.id,
    });
  return groupInfo;
}

/**
 * The group's regulars and usual rules: as they now are or, with no connection, as this phone last saw them.
 * @param {string} group
 */
export async function loadHabits(group) {
  await loadGroup(group).catch(asProblem);
  const { regulars = [], rules = {} } = savedGroup(group) ?? {};
  return { regulars, rules };
}

/**
 * Keeps the keys of a group that this phone has opened.
 * @param {string} group
 * @param {Partial<S["Keys"]>} keys
 */
export const saveOwnerKeys = (group, { owner, ...shared } = {}) =>
  saveGroup(group, { key: owner, role: "owner", shared });

/**
 * Opens a group with no game, or from its export.
 * @param {unknown} body
 * @returns {Promise<string>} The group's id.
 */
export async function openGroup(body) {
  /** @type {S["ImportedGroup"]} */
  const { group_id, keys } = await withSecret((secret) => write("POST", "/groups", { body, secret }));
  // A retry after an hour gets no keys, so nobody can enter the group that the lost answer was about.
  if (!keys) return openGroup(body);
  saveOwnerKeys(group_id, keys);
  return group_id;
}

/**
 * This also erases what the phone has yet to send to the group.
 * @param {string} group
 */
export function forgetGroup(group) {
  removeStored(`group:${group}`);
  removeStored(`game:${group}`);
  removeStored(`team:${group}`);
  for (const queue of allQueues()) if (queue.group === group) removeStored(`queue:${queue.game}`);
}
