// Passes the host what is pasted, dropped or chosen, and gives back what is copied.
import { element } from "./elements.js";
import { install, put } from "./python.js";

const LARGEST_FILE = 256 * 2 ** 20;
const NO_READERS = "Cannot open that just now. Check your connection, and reload the page";

/** @param {import("./events.js").Send} send @param {any} python
 * @param {() => Promise<Blob>} fetchReaders */
export function followBringing(send, python, fetchReaders) {
  const notify = (/** @type {string} */ notice) => send((host) => host.notify(notice));
  const paste = (/** @type {DataTransfer | null} */ data) =>
    send((host) => host.paste(data?.getData("text") ?? ""));

  /** @param {File[]} files */
  async function bring(files) {
    if (files.some(({ size }) => size > LARGEST_FILE)) return notify("That file is too large");
    const paths = files.map(({ name }) => `Files/${name}`);
    try {
      for (const [number, file] of files.entries())
        put(python, [[paths[number], new Uint8Array(await file.arrayBuffer())]]);
    } catch (error) {
      return notify(`Cannot open that: ${/** @type {Error} */ (error).message}`);
    }
    try {
      if (!paths.every((path) => path.endsWith(".sqlite3")))
        await install(python, await fetchReaders());
    } catch {
      return notify(NO_READERS);
    }
    send((host) => host.drop(...paths));
  }

  window.addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData);
  });
  window.addEventListener("copy", (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", send((host) => host.screen_as_text()) ?? "");
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) bring(files);
    else paste(event.dataTransfer);
  });
  const chooser = /** @type {HTMLInputElement} */ (element("files"));
  chooser.onchange = () => bring([...(chooser.files ?? [])]).then(() => (chooser.value = ""));
  element("open").onclick = () => chooser.click();
}
