// Fetches the site's files, keeps them for going offline, and starts Python.
const HOME = new URL("./", location.href).href;
const RUNTIME = HOME + document.body.dataset.runtime;
/** @type {Record<string, number>} Each file's size, by its path. */
const SIZES = JSON.parse(document.body.dataset.files ?? "");

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

// A browser may refuse either, and then the page works only while it is online.
const cache = await globalThis.caches?.open(HOME).catch(() => undefined);
const worker = await navigator.serviceWorker?.register("worker.js").catch(() => undefined);

/** @param {string} url @param {(bytes: number) => void} count */
async function kept(url, count = () => {}) {
  const found = await cache?.match(url);
  if (found) return found;
  const response = await fetch(url);
  const reader = response.ok && response.clone().body?.getReader();
  if (!reader) throw new Error(`the server did not send ${url}`);
  for (let part; !(part = await reader.read()).done;) count(part.value.length);
  await cache?.put(url, response.clone()).catch(() => {});
  return response;
}

/** Once a whole version is here, it becomes the one for going offline. */
async function forgetOtherVersions() {
  await cache?.put(HOME, await fetchedIndex());
  for (const { url } of (await cache?.keys()) ?? []) {
    const isCurrent = url === HOME || url.startsWith(beside(".")) || url.startsWith(RUNTIME);
    if (!isCurrent) await cache?.delete(url);
  }
}

async function fetchedIndex() {
  // Made afresh, since some servers redirect an index, and a page may not be answered so.
  return new Response(await (await kept(beside("index.html"))).blob());
}

async function untilServedByTheWorker() {
  const { serviceWorker } = navigator;
  if (!worker || worker.active) return;
  await new Promise((done) => {
    serviceWorker.addEventListener("controllerchange", done);
    setTimeout(done, 1000);
  });
}

/** @param {(share: number) => void} report @returns {Promise<any>} Pyodide, with our program. */
export async function loadPython(report) {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let done = 0;
  const fetching = Object.keys(SIZES).map((path) =>
    kept(HOME + path, (bytes) => report((done += bytes) / total)),
  );
  await Promise.all([...fetching, untilServedByTheWorker()]);
  report(1);
  forgetOtherVersions().catch(() => {});
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(beside(name))),
  );
  const python = await loadPyodide({
    indexURL: RUNTIME,
    stdLibURL: URL.createObjectURL(await unpacked("library.bin").then((zip) => zip.blob())),
    lockFileContents: (await kept(beside("packages.json"))).text(),
    createPyodideModule,
    env: { LOGNAME: "Player" },
  });
  await install(python, "program.bin");
  return python;
}

/** @param {any} python @param {string} name */
export async function install(python, name) {
  python.unpackArchive(await (await unpacked(name)).arrayBuffer(), "zip");
}

/** @param {string} name */
async function unpacked(name) {
  return new Response(
    (await kept(beside(name))).body?.pipeThrough(new DecompressionStream("gzip")),
  );
}
