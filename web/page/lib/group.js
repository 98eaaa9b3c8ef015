import { call } from "./api.js";
import { outbox } from "./outbox.js";
import { forget, know, known } from "./storage.js";
import { listed } from "./words.js";

/**
 * The names of those who have not retired.
 * @param {S["Group"]} group
 */
export const regularsOf = ({ roster }) => roster.filter(({ retired }) => !retired).map(({ name }) => name);

/**
 * Fetches a group, and remembers what the home screen shows of it.
 * @param {string} group
 */
export async function loadGroup(group) {
  /** @type {S["Group"]} */
  const whole = await call("GET", `/groups/${group}`, { group });
  const title = whole.name || listed(regularsOf(whole).slice(0, 6));
  if (known(group)) know(group, { name: whole.name, title, unfinished: whole.unfinished.slice(-2) });
  return whole;
}

/**
 * Keeps the keys of a group that this phone has opened.
 * @param {string} group
 * @param {S["Keys"] | undefined} keys
 */
export function adopt(group, keys) {
  if (keys) know(group, { key: keys.owner, role: "owner", shared: { scorer: keys.scorer, viewer: keys.viewer } });
}

/** @param {string} group */
export function forgetGroup(group) {
  forget(`group:${group}`);
  forget(`game:${group}`);
  outbox.letters().filter((letter) => letter.group === group).forEach(outbox.discard);
}
