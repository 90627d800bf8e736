// The changes that put an import or an example into a pupil's code. They only ever add text.
/** @import { Entry } from "./reference.js" */
/** @import { Statement } from "./tokens.js" */

import { Program } from "./program.js";
import { MODULES, memberOf } from "./reference.js";

/** @typedef {{from: number, insert: string}} Change */

/** Imports for those of the names that need one. @param {Program} program @param {string[]} names @returns {Change[]} */
export function importChanges(program, names) {
  const missing = [...new Set(names)].filter((name) => !program.bindings.has(name));
  const lines = missing.filter((name) => MODULES.includes(name)).map((name) => `import ${name}\n`);
  const ours = missing.filter((name) => memberOf("pyengine", name)).join(", ");
  const statements = program.statements.filter(({ indent }) => !indent);
  const existing = statements.find((each) => startsWith(each, "from pyengine import"));
  const last = existing?.tokens.findLast(({ kind, text }) => kind === "name" && text);
  const changes = [];
  if (ours && !existing) lines.push(`from pyengine import ${ours}\n`);
  else if (ours && last && last !== existing?.tokens[1]) {
    changes.push({ from: last.to, insert: `, ${ours}` });
  }
  const isHeading = (/** @type {Statement} */ each) =>
    each.tokens[0].kind === "string" || startsWith(each, "from __future__");
  const from = statements.find((each) => !isHeading(each))?.tokens[0].from ?? 0;
  return lines.length ? [{ from, insert: lines.join("") }, ...changes] : changes;
}

/** The example as Help shows it. @param {Entry} entry */
export const exampleText = ({ setup, step }) =>
  [setup, step && `def step(controls):\n${indented(step, "    ")}`].filter(Boolean).join("\n\n");

/**
 * Its `setup` goes above `step`, and its `step` at the end of that function. What the code has already
 * is left out: a second `scene = Scene()` would lose the pupil's scene.
 * @param {string} code @param {Entry} entry
 * @returns {{changes: Change[], end: number}} `end` is where the example ends, before the changes
 */
export function exampleChanges(code, entry) {
  const program = Program.of(code);
  const { statements } = program;
  const step = statements.findLast((each) => !each.indent && startsWith(each, "def step"));
  const body = statements.filter((each) => step && each.scope === step);
  const closing = step ?? statements.find((each) => startsWith(each, "scene . run"));
  const scene = globalBinding(program, "scene")?.statement;
  const isAbove = (/** @type {Statement} */ each) =>
    !closing || each.tokens[0].from < closing.tokens[0].from;
  // A game may define `step` first, and make its scene below that.
  const above = statements.filter((each) => (scene && !isAbove(scene)) || isAbove(each));

  const lines = (entry.setup ?? "").split(/\n(?=\S)/);
  const setup = lines.filter((line) => line && findLine(program, line) === undefined).join("\n");
  const indent = body[1]?.indent ?? "    ";
  const hasStep = squeezed(code).includes(squeezed(entry.step ?? ""));
  const tick = hasStep ? "" : `\n${indented(entry.step ?? "", indent, indent)}`;
  const setupEnd = endOfLine(code, above.at(-1));
  const stepEnd = step ? endOfLine(code, body.at(-1)) : setupEnd;
  const changes = [
    ...importChanges(program, namesIn(`${setup}\n${tick}`)),
    { from: setupEnd, insert: setup && `\n${setup}` },
    { from: stepEnd, insert: tick && (step ? tick : `\n\n\ndef step(controls):${tick}`) },
  ].filter(({ insert }) => insert);
  if (changes.length) return { changes, end: tick ? stepEnd : setupEnd };
  const lastLine = (entry.step ?? entry.setup ?? "").split("\n").at(-1)?.trim() ?? "";
  return { changes, end: findLine(program, lastLine) ?? stepEnd };
}

/** Where the code has this line, or makes the same variable. @param {Program} program @param {string} line */
function findLine(program, line) {
  const found = program.code.indexOf(`${line}\n`);
  const isComment = program.code.slice(program.code.lastIndexOf("\n", found) + 1, found).trim();
  if (found >= 0 && !isComment) return found + line.length;
  const variable = globalBinding(program, /^(\w+) = /.exec(line)?.[1] ?? "");
  return variable && endOfLine(program.code, variable.statement);
}

/** @param {Program} program @param {string} name */
const globalBinding = ({ bindings }, name) =>
  name ? bindings.get(name)?.find(({ token }) => !token.statement.scope)?.token : undefined;

/** @param {string} code */
const namesIn = (code) =>
  Program.of(code)
    .tokens.filter(({ kind, previous }) => kind === "name" && previous?.text !== ".")
    .map(({ text }) => text);

/** @param {Statement} statement @param {string} words its first tokens, with spaces between */
const startsWith = ({ tokens }, words) =>
  words.split(" ").every((word, n) => tokens[n]?.text === word);

/** After any comment. With no statement, it is the end of the code. @param {string} code @param {Statement} [statement] */
function endOfLine(code, statement) {
  const end = code.indexOf("\n", statement?.tokens.at(-1)?.to ?? code.length);
  return end < 0 ? code.length : end;
}

/** @param {string} code @param {string} indent @param {string} unit in place of each four spaces */
const indented = (code, indent, unit = "    ") =>
  code.replace(/^ */gm, (spaces) => indent + unit.repeat(spaces.length / 4));

/** Without comments and spaces. @param {string} code */
const squeezed = (code) => code.replace(/#.*|\s/g, "");
