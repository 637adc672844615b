// Starts the machine from the stored records, and carries the page's events to it.
import { followBringing } from "./bringing.js";
import { element } from "./elements.js";
import { followKeyboard, followPads, followPointer } from "./input.js";
import { readOldTabs } from "./old-tabs.js";
import { ADDRESS, makePage } from "./page.js";
import { loadPython, put } from "./python.js";
import { reader } from "./reader.js";
import { warmUp } from "./speaker.js";
import { takeStorage } from "./storage.js";

const FAULT = "Minefield has a fault. Reload the page to go on from your last move.";
const ELSEWHERE = "Minefield has been opened in another tab, and your game has gone there.";
const FOLDER = "records";
const STORAGE_PATIENCE_MS = 3000;
const BETWEEN_PREPARATIONS_MS = 20;

/** @type {any} Pyodide. */
export let python;
/** @type {import("./events.js").Tab} */
export let tab;
/** @type {Awaited<ReturnType<typeof takeStorage>> | undefined} */
let storage;
/** @type {(words: string, button: string) => void} */
let offerRestart;
let isSending = false;
let hasHalted = false;

const { page, followGlass } = makePage(send, (name, data) => storage?.note(name, data));
const noteChange = reader(send, () => (hasHalted ? "" : tab.host.screen_in_words()));

/** @template Answer @param {(host: import("./events.js").Host) => Answer} raise */
export function send(raise) {
  if (hasHalted) return;
  // A question or a change of focus can raise an event while Python is in the middle of another.
  if (isSending) return void setTimeout(() => send(raise));
  isSending = true;
  try {
    tab.begin_event();
    const answer = raise(tab.host);
    tab.end_event();
    return answer;
  } catch (error) {
    halt(FAULT, "Reload");
    throw error;
  } finally {
    isSending = false;
    if (storage?.hasChanges) storage.save().then(reportStorage);
    noteChange();
  }
}

/** @param {string} words @param {string} button */
function halt(words, button) {
  hasHalted = true;
  document.body.classList.add("halted");
  offerRestart(words, button);
}

/** @param {boolean} works */
function reportStorage(works) {
  if (works === page.keeps_records) return;
  page.keeps_records = works;
  send((host) => host.wake());
}

/** @param {boolean | undefined} linkStays */
function tidyAddress(linkStays) {
  if (!linkStays) history.replaceState(history.state, "", ADDRESS);
}

/** While the player looks at the first screen, do what their first move would wait for. */
function prepare() {
  if (send(() => tab.prepare())) setTimeout(prepare, BETWEEN_PREPARATIONS_MS);
  else warmUp();
}

/** @template T @param {Promise<T>} asking @returns {Promise<T | undefined>} */
function unlessStuck(asking) {
  return Promise.race([asking, new Promise((done) => setTimeout(done, STORAGE_PATIENCE_MS))]);
}

/** Start Python, and make the tab from what is stored. @param {import("./boot.js").Boot} boot */
async function openTab(boot) {
  const taking = takeStorage(() => halt(ELSEWHERE, "Play here")).catch(() => undefined);
  const reading = readOldTabs().catch(() => undefined);
  python = await loadPython(boot.file);
  const [taken, old] = await Promise.all([unlessStuck(taking), unlessStuck(reading)]);
  storage = taken;
  page.keeps_records = Boolean(storage?.isOwner);
  const oldFolders = old?.folders.map((_, number) => `old tab ${number}`) ?? [];
  const contents = [storage?.files ?? [], ...(old?.folders ?? [])];
  [FOLDER, ...oldFolders].forEach((folder, number) =>
    put(
      python,
      contents[number].map(({ name, data }) => [`${folder}/${name}`, data]),
    ),
  );
  tab = python.pyimport("apple2ui.cli.tab").Tab(page, FOLDER, ADDRESS, ...oldFolders);
  return old;
}

/** @param {import("./boot.js").Boot} boot */
export async function start(boot) {
  offerRestart = boot.offerRestart;
  const old = await openTab(boot);
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isTouched = matchMedia("(pointer: coarse)").matches;
  document.body.classList.toggle("touched", isTouched);
  const { width, height } = element("screen").getBoundingClientRect();
  tidyAddress(
    send((host) => {
      host.use_finger(isTouched);
      host.resize(width, height, devicePixelRatio);
      return tab.arrive(location.hash.slice(1), entry?.type !== "navigate");
    }),
  );
  if (tab.has_taken_in_old_tabs) storage?.save().then((isKept) => isKept && old?.forget());

  followGlass();
  followKeyboard(send);
  followPointer(send, element("glass"));
  followPads(send);
  followBringing(send, python, boot.fetchReaders);
  const focus = (/** @type {boolean} */ hasFocus) => send((host) => host.focus(hasFocus));
  window.addEventListener("blur", () => focus(false));
  window.addEventListener("focus", () => focus(true));
  document.addEventListener("visibilitychange", () => focus(!document.hidden));
  window.addEventListener("hashchange", () =>
    tidyAddress(send(() => tab.follow_link(location.hash.slice(1)))),
  );
  element("poster").remove();
  document.querySelector("progress")?.remove();
  element("machine").focus();
  setTimeout(prepare, BETWEEN_PREPARATIONS_MS);
}
