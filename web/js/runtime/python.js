// The page's one Python, and what it may ask of the browser.
/** @import { PyodideAPI } from "pyodide" */

import { flags } from "../ui/dom.js";
import { Problem, showProgress } from "../ui/status.js";
import { watchForUpdates } from "../ui/update-notice.js";
import { say } from "../ui/words.js";
import { boot, install } from "./boot.js";
import { startCaching } from "./cache.js";
import { fetchFile } from "./files.js";
import { partBytes, partSize } from "./parts.js";
import { decode } from "./pixels.js";
import { gradebook } from "./scorm/gradebook.js";
import { snapshotLoader } from "./snapshot.js";
import { storage } from "./storage.js";
import { watchdog } from "./watchdog.js";

const DOWNLOAD_SHARE = 0.85; // of the progress bar
const SETTLING = 400; // ms for the page to open what it came for, before it fills the cache

/** @type {Promise<PyodideAPI> | undefined} */
let started;
/** @type {Set<string>} */
const installed = new Set();

/**
 * The first call starts Python, with the packs that the page cannot do without.
 * @param {string[]} packs
 */
export function python(...packs) {
  started ??= start(packs);
  return started;
}

/** @param {string[]} packs */
async function start(packs) {
  if (location.protocol === "file:" && flags.export !== "html") {
    throw new Problem(say("error.file"));
  }
  const parts = download(["wasm", "glue", "library", ...packs]);
  const arrived = Promise.all(parts).then(() => showProgress("loading.python", DOWNLOAD_SHARE));
  const [pyodide] = await Promise.all([boot(parts, snapshotLoader()), arrived]);
  for (const [n, name] of packs.entries()) installOnce(pyodide, name, await parts[3 + n]);
  setTimeout(() => {
    startCaching();
    watchForUpdates();
  }, SETTLING);
  return pyodide;
}

/** @param {string[]} names */
function download(names) {
  const total = names.reduce((sum, name) => sum + partSize(name), 0);
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    showProgress("loading.download", DOWNLOAD_SHARE * (received / total));
  };
  count(0);
  return names.map((name) => partBytes(name, count));
}

/** Fetch a pack, unless Python has it already. @param {string} name */
export async function equip(name) {
  const pyodide = await python();
  if (!installed.has(name)) installOnce(pyodide, name, await download([name])[0]);
}

/** @param {PyodideAPI} pyodide @param {string} name @param {ArrayBuffer} pack */
function installOnce(pyodide, name, pack) {
  if (!installed.has(name)) install(pyodide, name, pack);
  installed.add(name);
}

/** What Python may ask of the browser. pyengine/bridge/browser.py is the other end. */
export const host = {
  fetch: fetchFile,
  decode,
  read: storage.read,
  write: storage.write,
  remove: storage.remove,
  keys: storage.keys,
  gradebook,
  /** Gives a message if it fails. @param {string} name */
  equip: (name) =>
    equip(name).then(
      () => "",
      (error) => error.message,
    ),
  stopEndlessLoops: async () => (await python()).setInterruptBuffer(watchdog()),
};
