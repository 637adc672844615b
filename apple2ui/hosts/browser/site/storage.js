// Keeps each tab's files in IndexedDB. No tab writes another's, so none can undo another's work.
// A tab holds a lock while it lives. When that is free, the next tab takes over its files.

/** @typedef {{tab: string, name: string, data: Uint8Array, at: number}} Stored */
/** @typedef {{tab: string, files: Stored[], at: number, isClosed: boolean}} Folder */

const FILES = "files";
const OWN = `tab ${Date.now()} ${Math.random()}`;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openDatabase() {
  const opening = indexedDB.open("minefield");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(FILES, { keyPath: ["tab", "name"] });
  return answerTo(opening);
}

/** @param {(works: boolean) => void} report Told how each write went. */
export async function openStorage(report) {
  await new Promise((held, refused) => {
    if (!navigator.locks) return held(null);
    navigator.locks.request(OWN, () => new Promise(() => held(null))).catch(refused);
  });
  let database = await openDatabase();
  let hasAskedToStay = false;
  const watched = new Set();
  /** @type {Map<string, Uint8Array | undefined>} What has changed, until it is safely kept. */
  const unsaved = new Map();

  return {
    /** @returns {Promise<Folder[]>} The other tabs', with the one last written first. */
    async others() {
      const locks = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
      /** @type {Stored[]} */
      const all = await answerTo(database.transaction(FILES).objectStore(FILES).getAll());
      const tabs = new Set(all.map((file) => file.tab).filter((tab) => tab !== OWN));
      const folders = [...tabs].map((tab) => {
        const files = all.filter((file) => file.tab === tab);
        const at = Math.max(...files.map((file) => file.at));
        return { tab, files, at, isClosed: !locks.includes(tab) };
      });
      return folders.sort((one, other) => other.at - one.at);
    },

    /** @param {Folder[]} others @param {() => void} then */
    whenOneCloses(others, then) {
      for (const { tab } of others.filter(({ tab, isClosed }) => !isClosed && !watched.has(tab))) {
        watched.add(tab);
        navigator.locks.request(tab, () => {}).then(then);
      }
    },

    /** @param {string} name @param {Uint8Array | undefined} data */
    note(name, data) {
      // Or the browser may clear the records by itself, to make room.
      if (!hasAskedToStay && name.endsWith(".sqlite3")) navigator.storage?.persist?.();
      hasAskedToStay ||= name.endsWith(".sqlite3");
      unsaved.set(name, data);
    },

    /** Write the changes, all or none. @param {Folder[]} absorbed Those that ours now replace. */
    save(absorbed = []) {
      if (!unsaved.size && !absorbed.length) return;
      const changes = [...unsaved];
      try {
        const transaction = database.transaction(FILES, "readwrite");
        const files = transaction.objectStore(FILES);
        for (const [name, data] of changes) {
          if (data) files.put({ tab: OWN, name, data, at: Date.now() });
          else files.delete([OWN, name]);
        }
        for (const { tab, name } of absorbed.flatMap((folder) => folder.files))
          files.delete([tab, name]);
        transaction.onabort = () => report(false);
        transaction.oncomplete = () => {
          report(true);
          for (const [name, data] of changes) if (unsaved.get(name) === data) unsaved.delete(name);
        };
        transaction.commit();
      } catch {
        report(false);
        // A phone may drop the connection of a tab that it has put to sleep.
        openDatabase().then(
          (fresh) => (database = fresh),
          () => {},
        );
      }
    },
  };
}
