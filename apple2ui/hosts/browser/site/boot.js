// Fetches one whole version of the site, keeps it for later visits, and starts it.
// It is built into the index, so it imports nothing, and can always say what has gone wrong.

/**
 * @typedef {object} Version As the index describes it.
 * @property {string} app Its folder.
 * @property {Record<string, number>} sizes Those of the files that a start needs, by path.
 * @property {[path: string, size: number]} readers A file that is fetched only when it is wanted.
 * @typedef {object} Boot What the rest of the page is given.
 * @property {(name: string) => Blob} file One of the version's files.
 * @property {() => Promise<Blob>} fetchReaders
 * @property {(words: string, button: string) => void} offerRestart
 */

const HOME = new URL("./", location.href).href;
/** As worker.js names it. Version 3.0.0's is named HOME, and has an index that never updates. */
const CACHE = `${HOME} 2`;
const NETWORK_PATIENCE_MS = 4000;
const START_PATIENCE_MS = 15_000;
const WORKER_PATIENCE_MS = 1000;
const CHECK_THE_LINE = "Check your connection, and try again.";
const TELL_THE_OWNER = "If it goes on, tell whoever runs this site.";

const running = versionIn(document);
// A browser may refuse the cache or the worker, and then the page works only while it is online.
const opening = globalThis.caches?.open(CACHE).catch(() => undefined);
const trouble = /** @type {HTMLDialogElement} */ (document.getElementById("trouble"));
let watchdog = 0;

/** @param {Document} index @returns {Version} */
function versionIn(index) {
  return JSON.parse(index.body.dataset.version ?? "");
}

/** @type {Boot["offerRestart"]} */
function offerRestart(words, button) {
  const [text, restart] = /** @type {HTMLElement[]} */ ([...trouble.children]);
  [text.textContent, restart.textContent] = [words, button];
  restart.onclick = () => location.reload();
  if (!trouble.open) trouble.showModal();
}

/** Say something if nothing more happens for a while. The wait itself goes on.
 * @param {number} patience @param {string} words */
function expectProgress(patience, words) {
  clearTimeout(watchdog);
  trouble.close();
  watchdog = window.setTimeout(() => offerRestart(words, "Try again"), patience);
}

/** @param {string} path @param {number} size @param {(bytes: number) => void} count
 * @param {RequestCache} cache */
async function download(path, size, count, cache) {
  const parts = [];
  let response;
  try {
    response = await fetch(HOME + path, { cache });
    const reader = response.ok && response.body?.getReader();
    for (let part; reader && !(part = await reader.read()).done; count(part.value.length))
      parts.push(part.value);
  } catch {
    throw new Error(`${path} did not come. ${CHECK_THE_LINE}`);
  }
  const type = response.headers.get("Content-Type") ?? "";
  const file = new Blob(parts, { type });
  if (file.size !== size)
    throw new Error(`the server did not send all of ${path}. Try again. ${TELL_THE_OWNER}`);
  if (path.endsWith(".js") && !type.includes("javascript"))
    throw new Error(`the server does not send .js files as JavaScript. Tell whoever runs it.`);
  return file;
}

/** A whole file, from the cache or else the server.
 * @param {string} path @param {number} size @param {(bytes: number) => void} count */
async function fetchFile(path, size, count = () => {}) {
  const cache = await opening;
  const kept = await cache?.match(HOME + path).then((response) => response?.blob());
  if (kept?.size === size) {
    count(size);
    return kept;
  }
  // The browser's own cache may be holding a bad copy, from before the server was mended.
  const file = await download(path, size, count, "default").catch(() =>
    download(path, size, count, "reload"),
  );
  await cache?.put(HOME + path, new Response(file)).catch(() => {});
  return file;
}

/** Fetch the server's version, which becomes the one for later visits once all of it is kept. */
async function keepLatest() {
  const cache = await opening;
  if (!cache) return;
  await caches.delete(HOME); // or that version's worker, while it lasts, would answer from it
  const html = await (await fetch(HOME, { cache: "no-cache" })).text();
  const latest = versionIn(new DOMParser().parseFromString(html, "text/html"));
  await Promise.all(Object.entries(latest.sizes).map(([path, size]) => fetchFile(path, size)));
  const kept = (await cache.keys()).map(({ url }) => url.slice(HOME.length));
  if (!Object.keys(latest.sizes).every((path) => kept.includes(path))) return;
  await cache.put(HOME, new Response(html, { headers: { "Content-Type": "text/html" } }));
  const wanted = [running, latest].flatMap((it) => [...Object.keys(it.sizes), it.readers[0]]);
  for (const path of kept) if (path && !wanted.includes(path)) await cache.delete(HOME + path);
}

/** On a first visit, this spares the scripts a second journey. */
async function untilServedByTheWorker() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  // Left to itself, a browser is in no hurry to replace an earlier version's worker.
  serviceWorker
    .register("worker.js")
    .then((registration) => registration.update())
    .catch(() => {});
  if (serviceWorker.controller) return;
  await new Promise((done) => {
    serviceWorker.addEventListener("controllerchange", done);
    setTimeout(done, WORKER_PATIENCE_MS);
  });
}

/** @returns {Promise<Map<string, Blob>>} The running version's files, by their bare names. */
async function fetchRunning() {
  const total = Object.values(running.sizes).reduce((sum, size) => sum + size);
  let done = 0;
  let hasFailed = false;
  const count = (/** @type {number} */ bytes) => {
    if (hasFailed) return;
    document
      .getElementById("progress")
      ?.setAttribute("value", `${(0.9 * (done += bytes)) / total}`);
    expectProgress(NETWORK_PATIENCE_MS, `The server has stopped answering. ${CHECK_THE_LINE}`);
  };
  count(0);
  const files = new Map();
  const fetching = Object.entries(running.sizes).map(async ([path, size]) =>
    files.set(path.replace(/.*\//, ""), await fetchFile(path, size, count)),
  );
  await Promise.all([...fetching, untilServedByTheWorker().catch(() => {})]).catch((error) => {
    hasFailed = true;
    throw error;
  });
  return files;
}

async function boot() {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("this browser lacks what it needs. Update it, or use another.");
  // Even a version that cannot start must give way to the next. Nothing waits for that.
  const files = await fetchRunning().finally(() => void keepLatest().catch(() => {}));
  const { start } = await import(`${HOME}${running.app}/main.js`).catch(() => {
    throw new Error(`its scripts did not come. ${CHECK_THE_LINE}`);
  });
  expectProgress(START_PATIENCE_MS, "Minefield is slow to start. Close other tabs, or try again.");
  await start({
    file: (/** @type {string} */ name) => files.get(name),
    fetchReaders: () => fetchFile(...running.readers),
    offerRestart(/** @type {string} */ words, /** @type {string} */ button) {
      clearTimeout(watchdog);
      watchdog = 0;
      offerRestart(words, button);
    },
  });
}

// ESC would close it, and leave a page that does nothing.
trouble.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
try {
  await boot();
  if (watchdog) trouble.close();
} catch (error) {
  offerRestart(`Minefield could not start: ${/** @type {Error} */ (error).message}`, "Try again");
}
clearTimeout(watchdog);

export {};
