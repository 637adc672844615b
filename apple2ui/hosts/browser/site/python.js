// Starts Python, and puts files where it can read them.

/** @param {Blob} packed */
const unpacked = (packed) =>
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));

/** Start Pyodide, with our program in its home folder.
 * @param {import("./boot.js").Boot["file"]} file @returns {Promise<any>} */
export async function loadPython(file) {
  const program = unpacked(file("program.bin")).arrayBuffer();
  const [library, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    unpacked(file("library.bin")).blob(),
    ...["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, import.meta.url).href)),
  ]);
  // Given its type here, since some servers do not know it.
  const runtime = new Blob([file("pyodide.asm.wasm")], { type: "application/wasm" });
  const python = await loadPyodide({
    indexURL: `${URL.createObjectURL(runtime)}#`, // Pyodide adds the file's name, to no effect
    stdLibURL: URL.createObjectURL(library),
    lockFileContents: file("packages.json").text(),
    createPyodideModule,
    env: { LOGNAME: "Player" },
  });
  putBundle(python, await program);
  return python;
}

/** @param {any} python @param {Blob} packed A bundle of modules. */
export async function install(python, packed) {
  putBundle(python, await unpacked(packed).arrayBuffer());
}

/** @param {any} python @param {Iterable<[path: string, data: Uint8Array]>} files */
export function put(python, files) {
  const made = new Set();
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (!made.has(folder)) python.FS.mkdirTree(`${python.FS.cwd()}/${folder}`);
    made.add(folder);
    python.FS.writeFile(path, data, { canOwn: true });
  }
}

/** @param {any} python @param {ArrayBuffer} bundle As `building.py` makes it. */
function putBundle(python, bundle) {
  const bytes = new Uint8Array(bundle);
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[path: string, size: number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  put(
    python,
    sizes.map(([path, size]) => [path, bytes.subarray(end, (end += size))]),
  );
}
