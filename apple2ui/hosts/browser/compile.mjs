// Runs compiling.py in Pyodide, from sources.zip in the working folder to compiled/ beside it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(argv[2], "pyodide.mjs")).href);
// The columns that a traceback would underline are a good part of the bytecode.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.unpackArchive(new Uint8Array(readFileSync("sources.zip")), "zip", { extractDir: "sources" });
python.runPython('import sys; sys.path.append("sources")');
python.pyimport("apple2ui.hosts.browser.compiling").compile_all();
mkdirSync("compiled");
for (const name of ["program.zip", "library.zip"]) {
  writeFileSync(join("compiled", name), python.FS.readFile(name));
}
