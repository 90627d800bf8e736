// The Python that runs one pupil's program, and is then thrown away. sandbox.js isolates it.
/** @import { PyodideAPI } from "pyodide" */

import { boot, installPack, takeSnapshot, writePack } from "../runtime/boot.js";

const MAX_MEMORY = 400e6; // bytes; past this a program gets a MemoryError
const MAX_WRITTEN = 50e6; // bytes to Python's files, which are kept in memory too
const WASM_PAGE = 65536; // bytes
// Both of these can be a RangeError, so only the browser's own message tells them apart.
const STACK_OVERFLOW = /call stack|too much recursion/i;
const OUT_OF_MEMORY = /out of memory|allocation failed/i;

/**
 * @typedef {object} SandboxFiles everything that a worker needs to start Python
 * @property {ArrayBuffer} wasm
 * @property {string} glue a data: URL, since WebKit imports no blob in a sandbox
 * @property {ArrayBuffer} library
 * @property {Record<string, ArrayBuffer>} packs
 * @property {Uint8Array} [snapshot] the memory of a Python that has started, and run no program
 */

self.onmessage = async ({ data: files, ports: [page] }) => {
  const reply = page.postMessage.bind(page);
  try {
    const pyodide = await start(files);
    if (!files.snapshot) return reply({ snapshot: takeSnapshot(pyodide) });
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
      reply(memory.wasRefused ? { problem: "memory" } : { outcome });
    };
    reply({});
  } catch (error) {
    reply({ problem: String(error) });
  }
};

/** @param {SandboxFiles} files */
async function start({ packs, snapshot, ...parts }) {
  // The frame's policy blocks every request too.
  self.fetch = () => Promise.reject(new TypeError("The sandbox has no network"));
  const settings = {
    env: { PYTHONHASHSEED: "0" }, // so that a set of strings has one order everywhere
    jsglobals: {},
    stdout() {},
    stderr() {},
  };
  const pyodide = await boot(parts, { snapshot, allowSnapshot: true, settings });
  const addPack = snapshot ? writePack : installPack;
  for (const [name, pack] of Object.entries(packs)) addPack(pyodide, name, pack);
  if (!snapshot) pyodide.runPython("import pyengine.lessons.sandbox");
  return pyodide;
}

/** Each reading of a clock takes 1 ms, so a program that watches the time does the same anywhere. */
function replaceClocks() {
  const [date, start] = [Date.now(), performance.now()];
  let elapsed = 0; // ms
  Date.now = () => date + ++elapsed;
  performance.now = () => start + ++elapsed;
}

/**
 * @param {PyodideAPI} pyodide
 * @returns {{wasRefused: boolean}} whether the computer had less memory to give than we allow
 */
function limitMemory({ FS, ERRNO_CODES }) {
  const memory = { wasRefused: false };
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MAX_MEMORY) throw new RangeError();
    try {
      return grow.call(this, pages);
    } catch (error) {
      memory.wasRefused = true;
      throw error;
    }
  };
  const { write } = FS;
  let written = 0;
  FS.write = (/** @type {Parameters<typeof write>} */ ...args) => {
    written += args[3]; // the length
    if (written > MAX_WRITTEN) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    return write(...args);
  };
  return memory;
}
