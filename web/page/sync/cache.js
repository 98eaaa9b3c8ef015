// A build's files in the browser's HTTP cache, and in a secure context also in the cache that worker.js answers from.

/** @typedef {{page: string[], engine: string[]}} FileList */

/**
 * Reads a file to its end, which is what puts it in the HTTP cache.
 * @param {string} url
 * @param {RequestCache} cache
 */
export async function download(url, cache = "default") {
  // Bad Wi-Fi more often hangs than fails.
  const hung = new AbortController();
  const timer = setTimeout(() => hung.abort(), url.endsWith(".wasm") ? 300_000 : 8000);
  try {
    const response = await fetch(url, { cache, signal: hung.signal });
    if (!response.ok) throw new Error(`${url}: status ${response.status}`);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Takes only three of the six connections that a browser allows a host, so that the API is not kept waiting.
 * @param {string[]} urls
 */
export async function downloadAll(urls) {
  const left = [...urls];
  const lane = async () => {
    for (let url; (url = left.shift());) await download(url);
  };
  await Promise.all([lane(), lane(), lane()]);
}

/** @param {string} build */
export const folderOf = (build) => `/build/${build}/`;

/**
 * @param {string} build
 * @returns {Promise<FileList>}
 */
export const filesOf = async (build) => (await download(`${folderOf(build)}files.json`)).json();

const workerCache = "tractor";

/**
 * Adds the files that the service worker lacks.
 * @param {string[]} urls
 */
export async function storeForWorker(urls) {
  const cache = await caches.open(workerCache);
  for (const url of urls)
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.put(url, await download(url));
}

/**
 * Makes this the build that the service worker opens, and only then drops every other.
 * @param {string} build
 */
export async function installForWorker(build) {
  const { page, engine } = await filesOf(build);
  await storeForWorker(page);
  const cache = await caches.open(workerCache);
  await cache.put("/", await download(folderOf(build)));
  const kept = new Set(["/", ...page, ...engine].map((path) => location.origin + path));
  for (const request of await cache.keys()) if (!kept.has(request.url)) await cache.delete(request);
}
