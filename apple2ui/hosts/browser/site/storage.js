// Keeps the records' files in IndexedDB. One tab owns them: the last that was opened.
// Each write checks the owner's stamp in its own transaction, so a tab that slept can undo nothing.
import { answerTo, endOf } from "./database.js";

const NAME = "minefield 2";
const FILES = "files";
const OWNER = "owner";
const STAMP = `${Date.now()} ${Math.random()}`;

function openDatabase() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore(FILES, { keyPath: "name" });
    opening.result.createObjectStore(OWNER);
  };
  return answerTo(opening);
}

/** @param {IDBDatabase} database */
async function stamp(database) {
  const transaction = database.transaction(OWNER, "readwrite");
  transaction.objectStore(OWNER).put(STAMP, OWNER);
  await endOf(transaction);
}

/** Become the owner, and read the files. @param {() => void} onLost When another tab takes over. */
export async function takeStorage(onLost) {
  // A page that the browser loads on a guess must not take the game from one that is in use.
  if ("prerendering" in document && document.prerendering)
    await new Promise((done) => document.addEventListener("prerenderingchange", done));
  let database = await openDatabase();
  // A full disk may refuse even the stamp. The records can still be read, and saved as a copy.
  const isOwner = await stamp(database).then(
    () => true,
    () => false,
  );
  /** @type {{name: string, data: Uint8Array}[]} */
  const files = await answerTo(database.transaction(FILES).objectStore(FILES).getAll());
  /** @type {Map<string, Uint8Array | undefined>} What has changed, until it is safely kept. */
  const unsaved = new Map();
  let hasAskedToStay = false;

  /** Write some changes, all or none. @param {[string, Uint8Array | undefined][]} changes */
  async function write(changes) {
    if (!isOwner) throw new Error("the stamp was refused");
    const transaction = database.transaction([FILES, OWNER], "readwrite");
    const asking = transaction.objectStore(OWNER).get(OWNER);
    asking.onsuccess = () => {
      if (asking.result !== STAMP) {
        transaction.abort();
        if (asking.result) onLost(); // with none, the browser has cleared the storage
        return;
      }
      const store = transaction.objectStore(FILES);
      for (const [name, data] of changes)
        void (data ? store.put({ name, data }) : store.delete(name));
    };
    await endOf(transaction);
  }

  const checkOwner = () => write([]).catch(() => {});
  const otherTabs = new BroadcastChannel(NAME);
  otherTabs.postMessage(STAMP);
  otherTabs.onmessage = checkOwner;
  for (const name of ["focus", "pageshow"]) window.addEventListener(name, checkOwner);
  checkOwner();

  return {
    files,
    isOwner,

    /** @param {string} name @param {Uint8Array | undefined} data None deletes the file. */
    note(name, data) {
      // Once there is a game. Or the browser may clear the records by itself, to make room.
      if (!hasAskedToStay && name.endsWith(".log")) {
        navigator.storage?.persist?.();
        hasAskedToStay = true;
      }
      unsaved.set(name, data);
    },

    get hasChanges() {
      return unsaved.size > 0;
    },

    /** @returns {Promise<boolean>} Whether all that has been noted is now kept. */
    async save() {
      const changes = [...unsaved];
      try {
        await write(changes);
      } catch {
        // A phone may drop the connection of a tab that it has put to sleep.
        database = await openDatabase().catch(() => database);
        return false;
      }
      for (const [name, data] of changes) if (unsaved.get(name) === data) unsaved.delete(name);
      return true;
    },
  };
}
