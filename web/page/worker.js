// In a secure context, this opens the page when the server does not. sync/cache.js fills the cache and drops old builds.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const patience = 3000;

worker.addEventListener("install", () => void worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

/** @param {RequestInfo} request */
const stored = (request) => caches.match(request, { cacheName: "tractor", ignoreVary: true }).catch(() => undefined);

/**
 * The server comes first, so that a new release is not held back.
 * @param {Request} request
 */
async function openPage(request) {
  const page = await stored("/");
  if (!page) return fetch(request);
  return new Promise((resolve) => {
    setTimeout(resolve, patience, page);
    fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
      (response) => resolve(response.status >= 500 ? page : response),
      () => resolve(page),
    );
  });
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && pathname === "/") event.respondWith(openPage(request));
  else if (/^\/(build\/|engine\/|rescue\.js)/.test(pathname))
    event.respondWith(stored(request).then((file) => file ?? fetch(request)));
});
