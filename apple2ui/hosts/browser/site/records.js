// Moves records between the browser's storage and Python's own folders.

/** @typedef {import("./storage.js").Folder} Folder */

export const OWN_FOLDER = "records";
const OTHER_FOLDER = "other tab";

/** @param {any} python @param {string} folder @param {{name: string, data: Uint8Array}[]} files */
export function put(python, folder, files) {
  python.FS.mkdirTree(`${python.FS.cwd()}/${folder}`);
  for (const { name, data } of files) python.FS.writeFile(`${folder}/${name}`, data);
}

/** @param {{name: string}} file */
const isGameInHand = ({ name }) => name.endsWith(".log");

/** Begin with the latest records.
 * @param {any} python @param {Folder[]} others
 * @returns {Folder | undefined} Whose those were. */
export function inherit(python, others) {
  const latest = others.find(({ files }) => !files.every(isGameInHand));
  put(python, OWN_FOLDER, latest?.files.filter((file) => !isGameInHand(file)) ?? []);
  return latest;
}

/** Take over the games that closed tabs had in hand, and say which the open ones have.
 * @param {any} python @param {Folder[]} others @returns {string[]} */
export function shareOutGames(python, others) {
  const elsewhere = [];
  for (const { files, isClosed } of others) {
    for (const game of files.filter(isGameInHand)) {
      const isOurs = python.FS.analyzePath(`${OWN_FOLDER}/${game.name}`).exists;
      if (!isClosed && !isOurs) elsewhere.push(game.name);
      else if (!isOurs) put(python, OWN_FOLDER, [game]);
    }
  }
  return elsewhere;
}

/** Merge another tab's records into ours, and say whether that worked.
 * @param {any} python @param {import("./input.js").Send} send @param {Folder} other */
export function join(python, send, other) {
  put(python, OTHER_FOLDER, other.files);
  const hasJoined = send("join", OTHER_FOLDER);
  for (const { name } of other.files) python.FS.unlink(`${OTHER_FOLDER}/${name}`);
  return Boolean(hasJoined);
}
