// The checker, in a Python of its own. The first message brings the runtime, and each other a draft.

import { boot } from "../runtime/boot.js";

/** @type {Promise<(name: string, journal: string[]) => string>} */
let python;

/** @param {{parts: ArrayBuffer[], packs: Record<string, ArrayBuffer>}} runtime */
async function start({ parts: [wasm, glue, library], packs }) {
  const pyodide = await boot({ wasm, glue, library, packs });
  const { call } = pyodide.pyimport("pyengine.bridge.calls");
  const checking = pyodide.pyimport("pyengine.editor.checking");
  return (/** @type {string} */ name, /** @type {string[]} */ journal) =>
    call(checking, name, JSON.stringify(journal));
}

self.onmessage = async ({ data }) => {
  try {
    python ??= start(data);
    const call = await python;
    if (data.name) postMessage(call(data.name, data.journal));
  } catch (error) {
    reportError(error);
  }
};
