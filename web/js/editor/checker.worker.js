// The checker, in a Python of its own. The first message brings the runtime, and each a level.

import { boot, installPack } from "../runtime/boot.js";

/** @type {((file: string) => string) | undefined} */
let checkLevel;

self.onmessage = async ({ data: { parts, packs, file } }) => {
  try {
    if (parts) {
      const [wasm, glue, library] = parts;
      const pyodide = await boot({ wasm, glue, library });
      for (const name in packs) installPack(pyodide, name, packs[name]);
      const { call } = pyodide.pyimport("pyengine.bridge.calls");
      const checker = pyodide.pyimport("pyengine.editor.files");
      checkLevel = (file) => call(checker, "check_level", JSON.stringify(file));
    }
    postMessage(checkLevel?.(file));
  } catch (error) {
    reportError(error);
  }
};
