// Pyodide has two small modules that use WebAssembly's garbage collection, "wasm-gc". On iOS 18
// they crash the page (Pyodide's issues 5428 and 5670). Pyodide does without them where they do not
// compile, which is a little slower, so here we refuse to compile them.
// Pyodide compiles the first as soon as it is imported, so boot.js imports this file before it.

import { isWebKit } from "./browser.js";

/** On a Mac too: an iPad says that it is a Mac, and a worker cannot see its touch screen. */
export const avoidsWasmGc = isWebKit;

const EXPORTS = /Jsv_GetError_import|trampoline_call/; // one from each of the two modules
const MAX_SIZE = 10_000; // bytes; Python's own module is far larger, and has those names in it too

/** @template {AllowSharedBufferSource} Code @param {Code} code */
function refuseWasmGc(code) {
  if (code.byteLength < MAX_SIZE && EXPORTS.test(new TextDecoder().decode(code))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser");
  }
  return code;
}

if (avoidsWasmGc) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (code) => compile(refuseWasmGc(code));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [code]) => new Module(refuseWasmGc(code)),
  });
}
