// The service worker. It serves what loading.js has kept, so that the page works offline.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/** @param {Request} request */
async function answer(request) {
  const { scope } = worker.registration;
  const cache = await caches.open(scope);
  const path = request.url.replace(/[?#].*/, "");
  const kept = await cache.match(path === scope + "index.html" ? scope : path);
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  // Only the index ever changes, and it names the version.
  const asking = fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  return asking.then(
    (latest) => (latest.ok && !latest.redirected ? latest : kept),
    () => kept,
  );
}
