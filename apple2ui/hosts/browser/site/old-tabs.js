// Reads version 1 of the storage, in which each tab kept files of its own.
// It is another database than version 2, so that a tab which still has it open blocks nothing.
import { answerTo } from "./database.js";

/** @typedef {{tab: string, name: string, data: Uint8Array, at: number}} Stored */

const FILES = "files";

/** Read each tab's files, with the tab that wrote last first.
 * @returns {Promise<{folders: Stored[][], forget: () => void} | undefined>} */
export async function readOldTabs() {
  const opening = indexedDB.open("minefield");
  opening.onupgradeneeded = () => opening.transaction?.abort(); // there is none, so make none
  const database = await answerTo(opening).catch(() => undefined);
  if (!database) return;
  /** @type {Stored[]} */
  const all = await answerTo(database.transaction(FILES).objectStore(FILES).getAll());
  all.sort((one, other) => other.at - one.at);
  const tabs = [...new Set(all.map(({ tab }) => tab))];
  return {
    folders: tabs.map((tab) => all.filter((file) => file.tab === tab)),
    /** Delete what was read, but for any file that its tab has written again since. */
    forget() {
      const files = database.transaction(FILES, "readwrite").objectStore(FILES);
      for (const { tab, name, at } of all) {
        const asking = files.get([tab, name]);
        asking.onsuccess = () => asking.result?.at === at && files.delete([tab, name]);
      }
    },
  };
}
