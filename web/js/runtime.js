// Starts Python. We download its parts ourselves: that gives real progress, works whatever types
// a host serves them as, and lets a failure be a message (Pyodide would wait for ever).

import { loadPyodide } from "pyodide";
import { Problem, showProgress } from "./status.js";
import { say } from "./words.js";

/** @typedef {{url: string, size: number}} Part */
/** The build fills this in. @type {{wasm: Part, glue: Part, library: Part, lock: any}} */
// @ts-expect-error
const runtime = RUNTIME;

const DOWNLOAD_SHARE = 0.85; // of the progress bar
const PATIENCE = 60_000; // ms without a byte before a download counts as failed

export async function startPython() {
  const total = runtime.wasm.size + runtime.glue.size + runtime.library.size;
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    showProgress("loading.download", (DOWNLOAD_SHARE * received) / total);
  };
  count(0);
  const urls = await Promise.all([
    download(runtime.wasm, "application/wasm", count),
    download(runtime.glue, "text/javascript", count),
    download(runtime.library, "application/zip", count),
  ]);
  const [wasm, glue, library] = urls;

  showProgress("loading.python", DOWNLOAD_SHARE);
  const pyodide = await loadPyodide({
    indexURL: `${wasm}#`, // Pyodide adds a file name to this, which the # makes harmless
    stdLibURL: library,
    createPyodideModule: (await import(glue)).default,
    lockFileContents: runtime.lock,
  });
  for (const url of urls) URL.revokeObjectURL(url);
  return pyodide;
}

/**
 * Fetch a part whole, and give a blob: URL for it.
 * @param {Part} part @param {string} type @param {(bytes: number) => void} count
 */
async function download({ url, size }, type, count) {
  // The browser's cache may be holding a damaged copy, such as a web filter's error page.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const blob = await receive(url, cache, count);
    if (blob?.size === size) return URL.createObjectURL(new Blob([blob], { type }));
    if (!blob) break;
    count(-blob.size);
  }
  throw new Problem(say("error.download", { file: url }));
}

/** @param {string} url @param {RequestCache} cache @param {(bytes: number) => void} count */
function receive(url, cache, count) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), PATIENCE);
  const meter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), PATIENCE);
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return fetch(url, { cache, signal: stop.signal })
    .then((response) => new Response(response.body?.pipeThrough(meter)).blob())
    .catch(() => null)
    .finally(() => clearTimeout(timer));
}
