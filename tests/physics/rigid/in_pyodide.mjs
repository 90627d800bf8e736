// Prints the hash of the scene `everything` of pinned.py, run in Pyodide.

import { loadPyodide } from "../../../web/node_modules/pyodide/pyodide.mjs";

// Node would print the line that threw, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", process.argv[2]);
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/project')");
console.log(pyodide.pyimport("tests.physics.rigid.pinned").everything());
