// The Python that runs one program or one game, and is then thrown away. sandbox.js isolates it.
/** @import { PyodideAPI } from "pyodide" */

import { boot, takeSnapshot, WASM_PAGE } from "../runtime/boot.js";

const MAX_MEMORY = 400e6; // bytes; past this a program gets a MemoryError
const MAX_WRITTEN = 50e6; // bytes to Python's files, which are kept in memory too
const WATCHDOG_TIMEOUT = 6000; // ms for a game's start, a frame's ticks, or its drawing
const WATCHDOG_REPEAT = 250; // ms between interrupts, in case the game ignores the first
const SIGINT = 2; // the signal that Ctrl+C sends
// Both of these can be a RangeError, so only the browser's own message tells them apart.
const STACK_OVERFLOW = /call stack|too much recursion/i;
const OUT_OF_MEMORY = /out of memory|allocation failed/i;

/**
 * @typedef {"lesson" | "game"} Role
 * @typedef {(job: string) => Promise<{outcome?: string, drawing?: string}>} RunJob
 */

/**
 * @typedef {object} SandboxFiles everything that a worker needs to start Python
 * @property {Role} role
 * @property {ArrayBuffer} wasm
 * @property {string} glue a data: URL, since WebKit imports no blob in a sandbox
 * @property {ArrayBuffer} library
 * @property {Record<string, ArrayBuffer>} packs
 * @property {Uint8Array} [snapshot] the memory of a Python that has started, and run no program
 */

/** The Python module that takes the jobs, and how to call it. */
const ROLES = {
  lesson: { module: "pyengine.lessons.sandbox", prepare: prepareLesson },
  game: { module: "pyengine.bridge.sandbox.worker", prepare: prepareGame },
};

self.onmessage = async (/** @type {MessageEvent<SandboxFiles>} */ { data: files }) => {
  try {
    const { module, prepare } = ROLES[files.role];
    const pyodide = await start(files, module);
    const snapshot = files.snapshot ? undefined : takeSnapshot(pyodide);
    const run = prepare(pyodide.pyimport(module), pyodide);
    const memory = limitMemory(pyodide);
    removeCostlyFeatures();
    self.onmessage = async ({ data: job }) => {
      const reply = await run(job).catch((error) => {
        // Python itself has crashed.
        if (STACK_OVERFLOW.test(String(error))) return { problem: "recursion" };
        return OUT_OF_MEMORY.test(String(error)) ? { problem: "memory" } : {};
      });
      postMessage(memory.wasRefused ? { problem: "memory" } : reply);
    };
    postMessage({ snapshot }, { transfer: snapshot ? [snapshot.buffer] : [] });
  } catch (error) {
    postMessage({ problem: String(error) });
  }
};

/** @param {SandboxFiles} files @param {string} module */
function start({ snapshot, ...parts }, module) {
  // The frame's policy blocks every request too.
  self.fetch = () => Promise.reject(new TypeError("The sandbox has no network"));
  const settings = {
    env: { PYTHONHASHSEED: "0" }, // so that a set of strings has one order everywhere
    jsglobals: {},
    stdout() {},
    stderr() {},
  };
  return boot(parts, { snapshot, allowSnapshot: true, modules: [module], settings });
}

/** @param {any} module @returns {RunJob} */
function prepareLesson({ run, OVERFLOW }) {
  replaceClocks();
  return async (job) => {
    try {
      return { outcome: run(job) };
    } catch (error) {
      if (STACK_OVERFLOW.test(String(error))) return { outcome: OVERFLOW };
      throw error;
    }
  };
}

/**
 * The first job has the game's files. It has no deadline, since installing wheels can be slow.
 * @param {any} module @param {PyodideAPI} pyodide @returns {RunJob}
 */
function prepareGame({ GameWorker }, pyodide) {
  const watchdog = new Watchdog();
  const { load, run } = GameWorker(() => watchdog.restart());
  let isLoaded = false;
  pyodide.setInterruptBuffer(/** @type {any} */ (watchdog));
  return async (job) => {
    if (!isLoaded) {
      isLoaded = true;
      return load(job).then(() => ({}));
    }
    watchdog.restart();
    const [outcome, drawing] = run(job).split("\n");
    return { outcome, drawing };
  };
}

/**
 * A watchdog timer, in the form of Pyodide's "interrupt buffer". Python reads item 0 many times a
 * second. Once the job has taken too long that is SIGINT, and the error shows the line it was on.
 */
class Watchdog {
  #deadline = Infinity;
  #lastLook = 0;

  restart() {
    this.#deadline = performance.now() + WATCHDOG_TIMEOUT;
  }

  get 0() {
    // The date is five times as quick to read, but it can jump. So it only says when to look.
    const date = Date.now();
    if (date === this.#lastLook) return 0;
    this.#lastLook = date;
    if (performance.now() < this.#deadline) return 0;
    this.#deadline = performance.now() + WATCHDOG_REPEAT;
    return SIGINT;
  }

  set 0(_) {}
}

/**
 * These lead nowhere, but could use up the computer: more workers, the empty cache that WebKit
 * gives a sandbox, and logs, which a browser handles on the page's thread.
 */
function removeCostlyFeatures() {
  for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["Worker", "caches"]) Reflect.deleteProperty(scope, name);
  }
  for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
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
