// Runs a JSON list of jobs from standard input in Pyodide, and prints the list of their outcomes.

import { readFileSync } from "node:fs";
import { loadPyodide } from "../../web/node_modules/pyodide/pyodide.mjs";

// Node would print the line that threw, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", process.argv[2]);
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/project')");
const { run } = pyodide.pyimport("pyengine.lessons.sandbox");
const jobs = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(jobs.map((job) => run(job))));
