// What this phone remembers. If the browser refuses to store, it lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @returns {Storage | undefined} */
function disk() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  return JSON.parse(unsaved.get(name) ?? disk()?.getItem(name) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  disk()?.removeItem(name);
}

/**
 * @param {string} prefix
 * @returns {any[]} The values whose names have the prefix, in order of name.
 */
export function recallAll(prefix) {
  const names = new Set([...unsaved.keys(), ...Object.keys(disk() ?? {})]);
  return [...names].filter((name) => name.startsWith(prefix)).sort().map(recall).filter(Boolean);
}

/**
 * @typedef {object} Known A group that this phone holds a key to.
 * @property {string} id
 * @property {string} key
 * @property {S["Role"]} role
 * @property {string} [name]
 * @property {string} [title] Its name, or else its people's.
 * @property {S["GameBrief"][]} [unfinished]
 * @property {string} [game] The game last followed.
 * @property {Record<string, string>} [shared] The keys in this phone's links, by role.
 */

/**
 * @param {string} id
 * @returns {Known | null}
 */
export const known = (id) => recall(`group:${id}`);

/** @returns {Known[]} */
export const knownGroups = () => recallAll("group:");

/**
 * @param {string} id
 * @param {Partial<Known>} changes
 */
export const know = (id, changes) => remember(`group:${id}`, { ...known(id), ...changes, id });

/** @type {S["Role"][]} */
export const roles = ["viewer", "scorer", "owner"];

/**
 * @param {string} group
 * @param {S["Role"]} role
 */
export const may = (group, role) => roles.indexOf(known(group)?.role ?? "viewer") >= roles.indexOf(role);

/** crypto.randomUUID is missing on plain http. */
export const randomID = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
