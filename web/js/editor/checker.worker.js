// The checker, in a Python of its own. The first message brings the runtime, and each a level.

import { boot, installPack } from "../runtime/boot.js";

/** @type {((file: string) => string) | undefined} */
let verdict;

self.onmessage = async ({ data: { parts, packs, file } }) => {
  try {
    if (parts) {
      const [wasm, glue, library] = parts;
      const pyodide = await boot({ wasm, glue, library });
      for (const name in packs) installPack(pyodide, name, packs[name]);
      const { call } = pyodide.pyimport("pyengine.bridge.calls");
      const checker = pyodide.pyimport("pyengine.editor.outgoing");
      verdict = (file) => call(checker, "verdict", JSON.stringify(file));
    }
    postMessage(verdict?.(file));
  } catch (error) {
    reportError(error);
  }
};
