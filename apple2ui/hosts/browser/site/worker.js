// The service worker. It serves what boot.js has kept, so that a visit never waits for the network.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  // What boot.js fetches has no destination, and must reach the server.
  if (event.request.destination) event.respondWith(answer(event.request));
});

/** @param {Request} request */
async function answer(request) {
  const { scope } = worker.registration;
  const path = request.url.replace(/[?#].*/, "");
  const wanted = path === scope + "index.html" ? scope : path;
  return (await caches.match(wanted, { cacheName: scope + " 2" })) ?? fetch(request);
}
