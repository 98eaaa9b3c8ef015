import { request, timeLimit } from "./api.js";

/** Dates in requests are days in the viewer's own zone. */
export const zone = `tz=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A plain link cannot carry the key, so the file is fetched first.
 * @param {string} group
 * @param {string} route Under the group.
 * @param {string} query
 */
export async function download(group, route, query = "") {
  const response = await request("GET", `/groups/${group}/${route}?${zone}&${query}`, {
    group,
    signal: timeLimit(120_000),
  });
  save(await response.blob(), route === "export" ? "tractor-group.json" : `tractor-${route}`);
}
