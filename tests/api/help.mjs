// Gives the tests the studio's completion and Help, with no browser. It reads calls as JSON, and writes their results.

import { readFileSync } from "node:fs";
import { exampleChanges, importChanges } from "../../web/js/studio/help/insertion.js";
import { Program } from "../../web/js/studio/help/program.js";
import { ENTRIES, search } from "../../web/js/studio/help/reference.js";
import { suggest } from "../../web/js/studio/help/suggestions.js";

const at = (marked) => new Program(marked.replace("|", ""), marked.indexOf("|"));
const changed = (code, changes) =>
  changes.reduceRight((text, c) => text.slice(0, c.from) + c.insert + text.slice(c.from), code);

const functions = {
  suggest(marked, names) {
    const found = suggest(at(marked), names, false);
    return { labels: found?.options.map(({ label }) => label) ?? [], ...found, options: null };
  },
  parameter(marked) {
    const program = at(marked);
    return program.callAround(program.cursor)?.current ?? null;
  },
  withImport: (code, name) => changed(code, importChanges(Program.of(code), [name])),
  withExample(code, id) {
    const entry = ENTRIES.find((each) => each.id === id);
    return changed(code, exampleChanges(code, entry).changes);
  },
  search: (query, words) => search(query, words).map(({ id }) => id),
};

const { name, calls } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(calls.map((values) => functions[name](...values))));
