// Python's files are about 50 MB. postMessage copies them slowly, so each step transfers them.
/** @import { SandboxFiles } from "./python.worker.js" */

/** What to transfer. The sender cannot use it afterwards. @param {SandboxFiles} files */
export const buffersOf = ({ wasm, library, packs, snapshot }) => [
  wasm,
  library,
  ...Object.values(packs),
  ...(snapshot ? [snapshot.buffer] : []),
];

/** @param {SandboxFiles} files @returns {SandboxFiles} */
export const copyOf = ({ wasm, library, packs, snapshot, ...rest }) => ({
  ...rest,
  wasm: wasm.slice(0),
  library: library.slice(0),
  packs: Object.fromEntries(Object.entries(packs).map(([name, pack]) => [name, pack.slice(0)])),
  snapshot: snapshot?.slice(),
});
