// Starts the machine, and gives its host what it needs of a browser.
import { border, element } from "./border.js";
import { followKeyboard, followPads, followPointer } from "./input.js";
import { install, loadPython } from "./loading.js";
import { plainMonitor, shadedMonitor } from "./monitor.js";
import { OWN_FOLDER, inherit, join, put, shareOutGames } from "./records.js";
import { play } from "./speaker.js";
import { openStorage } from "./storage.js";

const FAULT = "Minefield has a fault. Reload the page to go on from your last move";
const LARGEST_FILE = 256 * 2 ** 20;
const VIBRATION_MILLISECONDS = 20;
const ADDRESS = location.origin + location.pathname;

const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
const chooser = /** @type {HTMLInputElement} */ (element("files"));
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
let monitor = gl ? shadedMonitor(gl) : plainMonitor(canvas);
/** @type {import("./monitor.js").Show} */
let show;
let alarm = 0;
let storageWorks = true;

export const python = await loadPython((share) =>
  element("progress").setAttribute("value", `${share * 0.9}`),
).catch((error) => {
  element("notice").textContent = `Minefield could not start: ${error.message}`;
  throw error;
});
const storage = await openStorage(reportStorage).catch(() => undefined);
const latest = inherit(python, await otherTabs());
/** When each other tab had last written, at the time that its records were joined to ours. */
const joined = new Map(latest && [[latest.tab, latest.at]]);

/** What `page.py` describes. Python lends its bytes only for the call. */
const page = {
  has_shaders: Boolean(gl),
  can_share: "share" in navigator,
  now: () => performance.now() / 1000,
  vibrate: () => void navigator.vibrate?.(VIBRATION_MILLISECONDS),
  choose_files: () => chooser.click(),
  look: (/** @type {string} */ json) => (show = monitor(JSON.parse(json))),
  show: (/** @type {any} */ dots) => show(dots.toJs()),
  border: border(send),
  play: (/** @type {any} */ samples, /** @type {number} */ rate) => play(samples.toJs(), rate),
  ask: (/** @type {string} */ question) => prompt(question) ?? "",
  store: (/** @type {string} */ name, /** @type {any} */ data) => storage?.note(name, data?.toJs()),
  /** @param {boolean} fills */
  fill_screen(fills) {
    const asking = fills
      ? document.documentElement.requestFullscreen?.()
      : document.exitFullscreen();
    asking?.catch(() => send("fullscreen", Boolean(document.fullscreenElement)));
  },
  /** @param {string} text */
  copy(text) {
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .catch(() => prompt("Copy this", text));
  },
  /** @param {string} link */
  share(link) {
    navigator
      .share(link.startsWith(ADDRESS) ? { url: link } : { text: link })
      .catch((error) => error.name === "AbortError" || prompt("Copy this", link));
  },
  /** @param {string} name @param {any} data */
  download(name, data) {
    const href = URL.createObjectURL(new Blob([data.toJs()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  /** @param {number | undefined} seconds */
  wake_in(seconds) {
    clearTimeout(alarm);
    if (seconds !== undefined)
      alarm = window.setTimeout(() => send("wake"), Math.ceil(seconds * 1000));
  },
};

export const tab = python.pyimport("apple2ui.cli.tab").Tab(page, OWN_FOLDER, ADDRESS);
const sendToTab = tab.send.copy();
let isSending = false;

/** @type {import("./input.js").Send} */
function send(event, ...details) {
  // A question or a change of focus can raise an event while Python is in the middle of another.
  if (isSending) return void setTimeout(() => send(event, ...details));
  isSending = true;
  try {
    return sendToTab(event, ...details);
  } catch (error) {
    element("notice").textContent = FAULT;
    throw error;
  } finally {
    isSending = false;
    storage?.save();
  }
}

/** @param {boolean} works */
function reportStorage(works) {
  if (works !== storageWorks) setTimeout(() => send("storage", works));
  storageWorks = works;
}

async function otherTabs() {
  return (await storage?.others().catch(() => reportStorage(false))) ?? [];
}

function fit() {
  const { width, height } = canvas.getBoundingClientRect();
  [canvas.width, canvas.height] = [width, height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  send("resize", width, height, devicePixelRatio);
}

/** @param {import("./storage.js").Folder} other */
function catchUpWith(other) {
  if (joined.get(other.tab) !== other.at && join(python, send, other))
    joined.set(other.tab, other.at);
  return joined.get(other.tab) === other.at;
}

async function catchUp() {
  const others = await otherTabs();
  send("note_games_elsewhere", ...shareOutGames(python, others));
  storage?.save(others.filter((other) => catchUpWith(other) && other.isClosed));
  storage?.whenOneCloses(others, catchUp);
}

/** @param {boolean} hasFocus */
function focus(hasFocus) {
  send("focus", hasFocus);
  if (hasFocus) catchUp();
}

function followLink() {
  if (location.hash.length > 1 && !send("follow_link", location.hash.slice(1))) {
    history.replaceState(history.state, "", ADDRESS);
  }
}

/** @param {File[]} files */
async function bring(files) {
  if (files.some(({ size }) => size > LARGEST_FILE))
    return send("notify", "That file is too large");
  try {
    for (const file of files) {
      put(python, "Files", [{ name: file.name, data: new Uint8Array(await file.arrayBuffer()) }]);
    }
    if (!files.every(({ name }) => name.endsWith(".sqlite3"))) await install(python, "readers.bin");
  } catch (error) {
    return send("notify", `Cannot open that: ${/** @type {Error} */ (error).message}`);
  }
  if (files.length) send("drop", ...files.map(({ name }) => `Files/${name}`));
}

send("use_finger", matchMedia("(pointer: coarse)").matches);
fit();
await catchUp();
if (!storage) reportStorage(false);
followLink();
element("poster").remove();
document.querySelector("progress")?.remove();

followKeyboard(send, /** @type {HTMLInputElement} */ (element("typing")));
followPointer(send, element("glass"));
followPads(send);
new ResizeObserver(fit).observe(canvas);
window.addEventListener("hashchange", followLink);
window.addEventListener("blur", () => focus(false));
window.addEventListener("focus", () => focus(true));
window.addEventListener("paste", (event) => {
  event.preventDefault();
  send("paste", event.clipboardData?.getData("text") ?? "");
});
window.addEventListener("copy", (event) => {
  event.preventDefault();
  event.clipboardData?.setData("text/plain", send("screen_as_text"));
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  const { files = [] } = event.dataTransfer ?? {};
  if (files.length) bring([...files]);
  else send("paste", event.dataTransfer?.getData("text") ?? "");
});
document.addEventListener("visibilitychange", () => focus(!document.hidden));
document.addEventListener("fullscreenchange", () =>
  send("fullscreen", Boolean(document.fullscreenElement)),
);
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => {
  if (gl) monitor = shadedMonitor(gl);
  fit();
});

chooser.onchange = () => bring([...(chooser.files ?? [])]).then(() => (chooser.value = ""));
element("open").onclick = page.choose_files;
element("fill").onclick = () => page.fill_screen(!document.fullscreenElement);
element("fill").hidden = !document.fullscreenEnabled;
