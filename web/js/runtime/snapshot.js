// Most of Python's start goes on importing. So we keep a snapshot of its memory as it is afterwards,
// and later visits start from that. It never holds anything of the player's.

import { loadPyodide } from "./boot.js";
import { contents, mayCache, recallBytes, remember } from "./cache.js";
import { avoidsWasmGc } from "./wasm-gc.js";

// A snapshot made with wasm-gc points at a function that a Python without it does not have.
const ADDRESS = `${contents.parts.library.url}${avoidsWasmGc ? ".no-gc" : ""}.snapshot`;

/** Starts to look for the snapshot, and gives a function to use in place of loadPyodide. */
export function snapshotLoader() {
  const snapshot = recallBytes(ADDRESS);
  /** @param {object} options */
  return async (options) => (await restore(options, await snapshot)) ?? startAfresh(options);
}

/** Nothing if there is none, or it is damaged. @param {object} options @param {ArrayBuffer} [snapshot] */
async function restore(options, snapshot) {
  if (!snapshot) return undefined;
  try {
    const pyodide = await loadPyodide({ ...options, _loadSnapshot: snapshot });
    pyodide.runPython("import random; random.seed()"); // or every visit would have the same luck
    remember(ADDRESS, snapshot, false); // it may be an earlier release's, which is about to go
    return pyodide;
  } catch {
    return undefined;
  }
}

/** @param {object} options */
async function startAfresh(options) {
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: mayCache });
  if (mayCache) {
    pyodide.runPython(
      "import pyengine.bridge.calls, pyengine.bridge.packs, pyengine.bridge.player.page as page; page.warm_up()",
    );
    remember(ADDRESS, /** @type {ArrayBuffer} */ (pyodide.makeMemorySnapshot().buffer));
  }
  return pyodide;
}
