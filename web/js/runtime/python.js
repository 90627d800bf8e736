// The page's one Python: how it starts, how it gets more packs, and what it may ask of the browser.
/** @import { PyodideAPI } from "pyodide" */
/** @import { Parts } from "./boot.js" */

import { flags } from "../ui/dom.js";
import { Problem, paintLoading, showProgress, watchForUpdates } from "../ui/status.js";
import { say } from "../ui/words.js";
import { boot, installPack, takeSnapshot } from "./boot.js";
import { cacheBytes, cachedBytes, contents, mayCache, startCaching } from "./cache.js";
import { droppedAddresses, fetchFile } from "./files.js";
import { loadMessages, partBytes, partSize } from "./parts.js";
import { decode } from "./pixels.js";
import { gradebook } from "./scorm/gradebook.js";
import { storage } from "./storage.js";
import { avoidsWasmGc } from "./wasm-gc.js";

const DOWNLOAD_FRACTION = 0.85; // of the progress bar
const CACHING_DELAY = 400; // ms for the page to open its game or lesson, before it fills the cache
const START_MODULES = [
  "pyengine.bridge.calls",
  "pyengine.bridge.player.page",
  "pyengine.games.maze",
];

// A snapshot made with wasm-gc points at a function that a Python without it does not have.
const SNAPSHOT_ADDRESS = `${contents.parts.library.url}${avoidsWasmGc ? ".no-gc" : ""}.snapshot`;

/** @type {Promise<PyodideAPI> | undefined} */
let started;
/** @type {Set<string>} */
const installed = new Set();

/** The first call starts Python, with the packs that this page cannot do without. */
export function python() {
  started ??= start(contents.startPacks[contents.page]);
  return started;
}

/** @param {string[]} packs */
async function start(packs) {
  if (location.protocol === "file:" && flags.export !== "html") {
    throw new Problem(say("error.file"));
  }
  const downloads = download(["glue", "wasm", "library", ...packs]);
  const [glue, wasm, library, ...packBytes] = downloads;
  const [pyodide] = await Promise.all([
    bootFromSnapshot({ wasm, glue, library }),
    Promise.all(downloads).then(() => showProgress("loading.python", DOWNLOAD_FRACTION)),
    packs.length && loadMessages(),
  ]);
  for (const [n, name] of packs.entries()) installOnce(pyodide, name, await packBytes[n]);
  setTimeout(() => {
    // Share's pack is fetched ahead, so that it gives a link offline too. An arcade has no Share.
    startCaching().then((isCaching) => {
      if (isCaching && contents.page !== "arcade.html") partBytes("publish").catch(() => {});
    });
    watchForUpdates();
  }, CACHING_DELAY);
  return pyodide;
}

/** Start to download some parts, with one progress bar for them all. @param {string[]} names */
function download(names) {
  const total = names.reduce((sum, name) => sum + partSize(name), 0);
  let received = 0;
  /** @param {number} bytes */
  const onProgress = (bytes) => {
    received += bytes;
    showProgress("loading.download", DOWNLOAD_FRACTION * (received / total));
  };
  onProgress(0);
  return names.map((name) => partBytes(name, onProgress));
}

/**
 * Python spends most of its start on importing. So the first visit caches a snapshot of its memory
 * after that, and later visits start from the snapshot. It never holds any of the player's data.
 * @param {Parts} parts
 */
async function bootFromSnapshot(parts) {
  const lookup = cachedBytes(SNAPSHOT_ADDRESS);
  const options = { allowSnapshot: mayCache, modules: START_MODULES };
  const booting = boot(parts, { ...options, snapshot: lookup });
  await booting.catch(() => {}); // handled below
  const snapshot = await lookup;
  if (!snapshot) return cacheSnapshot(await booting);
  try {
    const pyodide = await booting;
    pyodide.pyimport("random").seed(); // or every visit would have the same seed
    cacheBytes(SNAPSHOT_ADDRESS, snapshot, false); // it may be in an earlier release's cache
    return pyodide;
  } catch {
    return cacheSnapshot(await boot(parts, options)); // it was damaged
  }
}

/** @param {PyodideAPI} pyodide */
function cacheSnapshot(pyodide) {
  if (mayCache) {
    cacheBytes(SNAPSHOT_ADDRESS, /** @type {ArrayBuffer} */ (takeSnapshot(pyodide).buffer));
  }
  return pyodide;
}

/**
 * Fetch and install a pack, unless Python has it already. Its code can give errors and notes at any
 * moment, so their translations come with it.
 * @param {string} name
 */
export async function loadPack(name) {
  const pyodide = await python();
  if (installed.has(name)) return;
  const [pack] = await Promise.all([download([name])[0], loadMessages()]);
  installOnce(pyodide, name, pack);
}

/** @param {PyodideAPI} pyodide @param {string} name @param {ArrayBuffer} pack */
function installOnce(pyodide, name, pack) {
  if (!installed.has(name)) installPack(pyodide, name, pack);
  installed.add(name);
}

/** What Python may ask of the browser. pyengine/bridge/browser.py is the other end. */
export const host = {
  fetch: fetchFile,
  dropped: () => JSON.stringify(droppedAddresses()),
  /** @param {string} checksum */
  savedSummary: (checksum) => JSON.stringify(contents.summaries[checksum] ?? null),
  decode,
  read: storage.read,
  write: storage.write,
  remove: storage.remove,
  keys: storage.keys,
  gradebook,
  /** @param {number} fraction */
  showProgress: (fraction) => showProgress("loading.level", fraction),
  /** Wait for the page's other tasks. A timer would not do: a hidden tab gets one a second. */
  rest: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    }),
  /** Gives a message if it fails. @param {string} name */
  loadPack: (name) =>
    loadPack(name)
      .then(paintLoading)
      .then(
        () => "",
        (error) => error.message,
      ),
};
