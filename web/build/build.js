// Builds the page, its bundles and the Python runtime into a folder: node build/build.js FOLDER
// pyengine/host/build.py runs this, and adds the levels and the notices.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const site = resolve(process.argv[2]);
/** @param {string} name */
const stock = (name) => readFileSync(join("node_modules/pyodide", name));

/**
 * A file's name carries a hash of its bytes, so no cache can mix two releases.
 * @param {string} name @param {Uint8Array} bytes
 */
function addPart(name, bytes) {
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 10);
  const url = `assets/${name.replace(".", `-${hash}.`)}`;
  writeFileSync(join(site, url), bytes);
  return { url, size: bytes.length };
}

async function compileLibrary() {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/project", "..");
  pyodide.runPython(readFileSync("build/library.py", "utf8"));
  pyodide.runPython("pack('/project', '/library.zip')");
  return pyodide.FS.readFile("/library.zip");
}

mkdirSync(join(site, "assets"), { recursive: true });
const runtime = {
  wasm: addPart("pyodide.wasm", stock("pyodide.asm.wasm")),
  glue: addPart("pyodide.js", stock("pyodide.asm.mjs")),
  library: addPart("library.bin", await compileLibrary()), // some LMSs reject a .zip in a package
  lock: { info: JSON.parse(stock("pyodide-lock.json").toString()).info, packages: {} },
};

addPart("stdlib.bin", stock("python_stdlib.zip")); // all of it, for games of one's own

const { metafile } = await build({
  entryPoints: ["js/main.js", "css/player.css"],
  outdir: join(site, "assets"),
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  external: ["node:*", "ws"], // Pyodide imports these only under Node
  define: { RUNTIME: JSON.stringify(runtime) },
  loader: { ".svg": "dataurl", ".webp": "file", ".woff2": "file" },
  logLevel: "error",
});

let page = readFileSync("index.html", "utf8");
for (const [output, { entryPoint }] of Object.entries(metafile.outputs)) {
  if (entryPoint) page = page.replace(`"${entryPoint}"`, `"assets/${basename(output)}"`);
}
const icon = addPart("icon.svg", readFileSync("art/icon.svg"));
writeFileSync(join(site, "index.html"), page.replace("art/icon.svg", icon.url));
