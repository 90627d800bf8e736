// Compiles the library and the packs, gzipped, into a folder: node build/python.js FOLDER
// Pyodide itself does the compiling, since bytecode suits only the Python that made it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const pyodide = await loadPyodide({
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" }, // lines without columns
});
pyodide.mountNodeFS("/project", "..");
pyodide.FS.mkdirTree("/packs");
pyodide.runPython("import sys; sys.path.append('/project/web/build')");
const packing = pyodide.pyimport("packing");
packing.pack_all("/packs");

/** @param {string} name @param {Uint8Array} bytes */
const write = (name, bytes, memLevel = 9) =>
  writeFileSync(join(process.argv[2], name), gzipSync(bytes, { level: 9, memLevel }));

for (const name of pyodide.FS.readdir("/packs")) {
  if (!name.startsWith(".")) write(name, pyodide.FS.readFile(`/packs/${name}`));
}
writeFileSync(join(process.argv[2], "packs.json"), packing.pack_lists());
write("wasm", readFileSync("node_modules/pyodide/pyodide.asm.wasm"), 6); // 30 KB smaller
write("glue", readFileSync("node_modules/pyodide/pyodide.asm.mjs"));
write("stdlib", readFileSync("node_modules/pyodide/python_stdlib.zip")); // all of it, as source
