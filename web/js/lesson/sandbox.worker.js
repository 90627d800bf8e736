// The Python that runs one pupil's program, and is then thrown away. cell.js walls it in.

import { loadPyodide } from "../runtime/boot.js";

const MOST_MEMORY = 400e6; // bytes; past this a program gets a MemoryError
const MOST_WRITTEN = 50e6; // bytes to Python's make-believe files, which are memory too
const WASM_PAGE = 65536; // bytes
// Browsers have no error classes for these, only their own words.
const STACK_OVERFLOW = /call stack|too much recursion/i;
const OUT_OF_MEMORY = /out of memory|allocation failed/i;

/**
 * @typedef {object} Kit everything that Python is made of
 * @property {ArrayBuffer} wasm
 * @property {string} glue a data: URL, since WebKit imports no blob in a sandbox
 * @property {ArrayBuffer} library
 * @property {Record<string, ArrayBuffer>} packs
 * @property {Uint8Array} [snapshot] the memory of a Python that has started, and run no program
 */

self.onmessage = async ({ data: kit, ports: [page] }) => {
  const answer = page.postMessage.bind(page);
  try {
    const pyodide = await start(kit);
    if (!kit.snapshot) return answer({ snapshot: takeSnapshot(pyodide, kit) });
    const { run, OVERFLOW } = pyodide.pyimport("pyengine.lessons.sandbox");
    const memory = limitMemory(pyodide);
    replaceClocks();
    page.onmessage = ({ data: job }) => {
      let outcome;
      try {
        outcome = run(job);
      } catch (error) {
        // Python itself has crashed.
        if (STACK_OVERFLOW.test(String(error))) outcome = OVERFLOW;
        else if (OUT_OF_MEMORY.test(String(error))) memory.wasRefused = true;
      }
      answer(memory.wasRefused ? { problem: "memory" } : { outcome });
    };
    answer({});
  } catch (error) {
    answer({ problem: String(error) });
  }
};

/** @param {Kit} kit */
async function start({ wasm, glue, library, packs, snapshot }) {
  // Pyodide fetches two files, and nothing can be fetched here.
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? wasm : library, {
      headers: { "Content-Type": "application/wasm" },
    });
  const pyodide = await loadPyodide({
    indexURL: "kit:/",
    createPyodideModule: (await import(glue)).default,
    // @ts-expect-error: the build fills this in
    lockFileContents: PYODIDE_LOCK,
    env: { PYTHONHASHSEED: "0" }, // so that a set of strings has one order everywhere
    jsglobals: {},
    stdout() {},
    stderr() {},
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  for (const [name, pack] of Object.entries(packs)) {
    pyodide.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(pack), { canOwn: true });
  }
  return pyodide;
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {Kit} kit */
function takeSnapshot(pyodide, { packs }) {
  for (const name in packs) {
    pyodide.runPython(`from pyengine.bridge.packs import install; install("/lib/${name}.zip")`);
  }
  pyodide.runPython("import pyengine.lessons.sandbox");
  return pyodide.makeMemorySnapshot();
}

/** Each look at a clock takes 1 ms, so a program that watches the time does the same anywhere. */
function replaceClocks() {
  const [date, start] = [Date.now(), performance.now()];
  let passed = 0; // ms
  Date.now = () => date + ++passed;
  performance.now = () => start + ++passed;
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {{wasRefused: boolean}} whether the computer had less memory to give than we allow
 */
function limitMemory({ FS, ERRNO_CODES }) {
  const memory = { wasRefused: false };
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError();
    try {
      return grow.call(this, pages);
    } catch (error) {
      memory.wasRefused = true;
      throw error;
    }
  };
  const { write } = FS;
  let written = 0;
  FS.write = (/** @type {Parameters<typeof write>} */ ...given) => {
    written += given[3]; // the length
    if (written > MOST_WRITTEN) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    return write(...given);
  };
  return memory;
}
