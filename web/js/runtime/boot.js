// Starts Pyodide from our parts. It touches no page, so a worker can use it too.
/** @import { PyodideAPI } from "pyodide" */

import "./wasm-gc.js";
import { loadPyodide } from "pyodide";

// Import it from here, so that the changes which it needs in the browser always come first.
export { loadPyodide };

// Where it can, Pyodide runs coroutines on stacks of their own. We have no use for that, and on
// ARM, Chromium now and then crashes when it takes a backtrace on one and reads past its end.
Reflect.deleteProperty(WebAssembly, "Suspending");

/** @type {Promise<never>} */
const NEVER = new Promise(() => {});

/**
 * Each part is put to use as soon as it has come. If one fails, whoever fetched it must say so.
 * @param {(ArrayBuffer | Promise<ArrayBuffer>)[]} parts the wasm, the glue and the library
 * @param {(options: object) => Promise<PyodideAPI>} load
 */
export async function boot([wasm, glue, library], load = loadPyodide) {
  const compiled = Promise.resolve(wasm).then(WebAssembly.compile, () => NEVER);
  const script = URL.createObjectURL(new Blob([await glue], { type: "text/javascript" }));
  const options = {
    indexURL: "part:/",
    createPyodideModule: (await import(script)).default,
    // @ts-expect-error: the build fills this in
    lockFileContents: PYODIDE_LOCK,
  };
  URL.revokeObjectURL(script);

  // Pyodide takes the other two only by fetching them, and would start to compile only now.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url, init) => {
    if (!String(url).startsWith(options.indexURL)) return fetch(url, init);
    const wanted = String(url).endsWith(".wasm") ? null : library;
    return new Response(await Promise.resolve(wanted).catch(() => NEVER));
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  try {
    return await Promise.race([load(options), compiled.then(() => NEVER)]);
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * Let Python import from a pack, or from the whole standard library.
 * @param {PyodideAPI} pyodide @param {string} name @param {ArrayBuffer} pack
 */
export function install(pyodide, name, pack) {
  pyodide.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(pack), { canOwn: true });
  pyodide.runPython(`from pyengine.bridge.packs import install; install("/lib/${name}.zip")`);
}
