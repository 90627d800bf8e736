// Compiles a JSON list of programs from standard input in Pyodide. Prints its Python's version,
// and for each program the line of its syntax error, or 0.

import { readFileSync } from "node:fs";
import { loadPyodide } from "../../web/node_modules/pyodide/pyodide.mjs";

const sources = readFileSync(0, "utf8");
const pyodide = await loadPyodide({ stderr: () => {} });
const check = pyodide.runPython(`
import json, sys

def bad_line(source):
    try:
        compile(source.encode(), "game.py", "exec")
    except SyntaxError as error:
        return error.lineno or 1
    return 0

lambda sources: json.dumps([sys.version_info[:2], list(map(bad_line, json.loads(sources)))])
`);
process.stdout.write(check(sources));
