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

/** @param {() => void} complain Called when something could not be kept. */
export async function openStorage(complain) {
  await new Promise((held, refused) => {
    if (!navigator.locks) return held(null);
    navigator.locks.request(OWN, () => new Promise(() => held(null))).catch(refused);
  });
  const opening = indexedDB.open("minefield");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(FILES, { keyPath: ["tab", "name"] });
  const database = await answerTo(opening);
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

    /** @param {string} name @param {Uint8Array | undefined} data */
    note(name, data) {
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
        transaction.onabort = complain;
        transaction.oncomplete = () => {
          for (const [name, data] of changes) if (unsaved.get(name) === data) unsaved.delete(name);
        };
        transaction.commit();
      } catch {
        complain();
      }
    },
  };
}
