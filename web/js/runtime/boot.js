// Starts Pyodide from our own parts: for the page, the editor's checker and the sandbox.
// It uses no DOM, so it also runs in a worker.
//
// All our use of Pyodide's private API is here. Check this file and wasm-gc.js when Pyodide is
// upgraded: memory snapshots are private, and so is the way that Pyodide fetches its files.
/** @import { PyodideAPI } from "pyodide" */

import "./wasm-gc.js";
import { loadPyodide } from "pyodide";

// Where it can, Pyodide runs coroutines on stacks of their own. We have no use for that, and on
// ARM, Chromium now and then crashes when it takes a backtrace on one and reads past its end.
Reflect.deleteProperty(WebAssembly, "Suspending");

const INDEX_URL = "part:/"; // no such address exists: `supplyFiles` answers for it
export const WASM_PAGE = 65536; // bytes
/** @type {Promise<never>} */
const NEVER = new Promise(() => {});

/**
 * A part may still be downloading. If the wasm or the library fails, its downloader must say so.
 * @typedef {object} Parts
 * @property {ArrayBuffer | Promise<ArrayBuffer>} wasm Python itself
 * @property {ArrayBuffer | Promise<ArrayBuffer> | string} glue Emscripten's JavaScript, or its URL
 * @property {ArrayBuffer | Promise<ArrayBuffer>} library our compiled Python modules
 * @property {Record<string, ArrayBuffer>} [packs] more of them, by name
 */

/**
 * @typedef {object} BootOptions
 * @property {Uint8Array | Promise<ArrayBuffer | undefined>} [snapshot] the memory to start from
 * @property {boolean} [allowSnapshot] with no `snapshot`, prepare for `takeSnapshot`
 * @property {string[]} [modules] to import, unless there is a `snapshot`
 * @property {object} [settings] public options of `loadPyodide`
 */

/**
 * Start a Python. Each part is used as soon as it arrives: the wasm compiles while the rest load.
 * @param {Parts} parts @param {BootOptions} options
 */
export async function boot({ wasm, glue, library, packs = {} }, options = {}) {
  const { snapshot, allowSnapshot, modules = [], settings } = options;
  const compiled = Promise.resolve(wasm).then(WebAssembly.compile, () => NEVER);
  const createPyodideModule = (await importGlue(await glue)).default;
  const memory = await snapshot;
  const restoreBrowser = supplyFiles(compiled, library, memory?.byteLength ?? 0);
  try {
    const loaded = loadPyodide({
      ...settings,
      indexURL: INDEX_URL,
      createPyodideModule,
      fsInit: async (FS) => writePacks(FS, packs),
      // @ts-expect-error: the build fills this in
      lockFileContents: PYODIDE_LOCK,
      _loadSnapshot: memory,
      _makeSnapshot: Boolean(allowSnapshot && !memory),
    });
    // Pyodide would wait for ever if the wasm did not compile.
    const pyodide = await Promise.race([loaded, compiled.then(() => NEVER)]);
    if (!memory) pyodide.pyimport("sitecustomize").finish_start(...modules);
    return pyodide;
  } finally {
    restoreBrowser();
  }
}

/** @param {ArrayBuffer | string} glue */
async function importGlue(glue) {
  if (typeof glue === "string") return import(glue);
  const url = URL.createObjectURL(new Blob([glue], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/**
 * Pyodide takes its wasm and its library only by fetching them. So for a while we replace the two
 * functions that it uses. Gives a function that puts the browser's own back.
 * @param {Promise<WebAssembly.Module>} compiled @param {Parts["library"]} library
 * @param {number} snapshotSize in bytes
 */
function supplyFiles(compiled, library, snapshotSize) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url, init) => {
    if (!String(url).startsWith(INDEX_URL)) return fetch(url, init);
    const body = String(url).endsWith(".wasm") ? null : library;
    return new Response(await Promise.resolve(body).catch(() => NEVER));
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    const instance = await WebAssembly.instantiate(module, imports);
    // Pyodide cannot load a snapshot of a memory that had grown, unless this one is as large.
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    memory.grow(Math.max(0, Math.floor((snapshotSize - memory.buffer.byteLength) / WASM_PAGE)));
    return { module, instance };
  };
  return () => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

/** A copy of Python's memory, for `boot` to start from. It holds no files. @param {PyodideAPI} pyodide */
export const takeSnapshot = (pyodide) => pyodide.makeMemorySnapshot();

/**
 * Let a Python that has started import from one more pack.
 * @param {PyodideAPI} pyodide @param {string} name @param {ArrayBuffer} pack
 */
export function installPack(pyodide, name, pack) {
  writePacks(pyodide.FS, { [name]: pack });
  pyodide.pyimport("sitecustomize").install(name);
}

/** For web/build/sitecustomize.py. @param {PyodideAPI["FS"]} FS @param {Record<string, ArrayBuffer>} packs */
function writePacks(FS, packs) {
  FS.mkdirTree("/lib/packs");
  for (const [name, pack] of Object.entries(packs)) {
    FS.writeFile(`/lib/packs/${name}`, new Uint8Array(pack), { canOwn: true });
  }
}
