// Which words fit at the cursor.
/** @import { Entry } from "./reference.js" */
/** @import { Token } from "./tokens.js" */

import { isNewName, Program } from "./program.js";
import { MODULES, membersOf, parameterName, withBritishSpelling } from "./reference.js";
import { endsValue, itemsIn, KEYWORDS } from "./tokens.js";

const BUILT_INS = `print range len round abs min max int str float list dict set tuple sum any all
  sorted reversed enumerate zip isinstance hasattr`.split(/\s+/);
const KEYS = [
  ...["click", "right click", "Space", "Shift", "Enter"],
  ...["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
  ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890",
];
const WAVES = ["sine", "triangle", "square", "sawtooth"];
const FIRST_COLOURS = "red orange yellow green blue purple pink brown black white grey gold".split(
  " ",
);

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {Entry} [entry]
 * @property {string} [signature]
 * @property {boolean} [isColour]
 * @property {string} [needs] a name that must be imported for it
 *
 * @typedef {object} Suggestions
 * @property {number} from
 * @property {number} to the end of what an option replaces
 * @property {string} typed
 * @property {Option[]} options
 * @property {string} [quote] that ends the string, if the options are for one
 * @property {boolean} isUnfinished whether `typed` is surely only the start of a word
 *
 * @typedef {{colours: string[], levels: string[], pictures: string[]}} StringNames
 */

/**
 * @param {Program} program @param {StringNames} names
 * @param {boolean} isAsked by Ctrl+Space, and not just by typing
 * @returns {Suggestions | undefined}
 */
export function suggest(program, names, isAsked) {
  const { code, cursor, position } = program;
  const before = code.slice(cursor.from, position);
  if (cursor.kind === "string") {
    const field = /^r?f.*(?<!\{)\{(?=[^{}:]*$)/is.exec(before)?.[0];
    if (!field) return inString(program, before, names);
    // Between the braces of an f-string there is code again.
    const plain = "(".padEnd(field.length) + before.slice(field.length);
    const asCode = `${code.slice(0, cursor.from)}${plain})${code.slice(cursor.to)}`;
    return suggest(new Program(asCode, position), names, isAsked);
  }
  if (cursor.kind !== "name" && cursor.kind !== "keyword") return undefined;
  if (isNewName(cursor) || (position < cursor.to && !isAsked)) return undefined;

  const isMember = cursor.previous?.text === ".";
  const imports = importOptions(cursor);
  if (!(before || isAsked || isMember || imports?.length)) return undefined;
  const all = imports ?? (isMember ? memberOptions(program) : nameOptions(program));
  const isGuess = isMember && !program.typeOf(cursor.previous?.previous);
  const isUsed = program.tokens.some((token) => token !== cursor && token.text === before);
  return narrow(all, before, {
    from: cursor.from,
    to: position,
    isUnfinished: !isGuess && !isUsed,
  });
}

/**
 * Keep those that start with what is typed, in their order. Colours that only contain it follow.
 * @param {Option[]} all @param {string} typed @param {Omit<Suggestions, "options" | "typed">} rest
 */
function narrow(all, typed, rest) {
  const small = typed.toLowerCase();
  const best = [
    ...all.filter(({ label }) => label === typed),
    ...all.filter(({ label }) => label.startsWith(typed)),
    ...all.filter(({ label }) => label.toLowerCase().startsWith(small)),
    ...all.filter(({ label, isColour }) => isColour && label.includes(small)),
  ];
  const options = best.filter(({ label }, n) => best.findIndex((o) => o.label === label) === n);
  if (!options.length) return undefined;
  const isWhole = [typed, withBritishSpelling(typed)].includes(options[0].label);
  return { ...rest, typed, options, isUnfinished: rest.isUnfinished && Boolean(typed) && !isWhole };
}

/** @param {Entry} entry @returns {Option} */
const optionFor = (entry) => ({ label: entry.name, entry, signature: entry.signature });
/** @param {string[]} labels @returns {Option[]} */
const plainOptions = (labels) => labels.map((label) => ({ label }));

/** @param {Token} cursor */
function importOptions({ statement: { tokens }, previous }) {
  const [first, module] = tokens;
  if (!previous || (first.text !== "import" && first.text !== "from")) return undefined;
  if (previous === first) return plainOptions(MODULES);
  if (first.text === "from" && previous === module) return plainOptions(["import"]);
  if (first.text !== "from" || !["import", ",", "("].includes(previous.text)) return [];
  const others = tokens.filter((token) => token !== previous.next).map(({ text }) => text);
  return membersOf(module.text)
    .filter(({ name }) => !others.includes(name))
    .map(optionFor);
}

/** @param {Program} program @returns {Option[]} */
function memberOptions(program) {
  const object = program.cursor.previous?.previous;
  if (!object || !endsValue(object)) return [];
  const type = program.typeOf(object);
  const own = program
    .variables()
    .filter(({ key, binding }) => key[0] === "." && isOwnAttribute(program, binding.token))
    .map(({ key, binding }) => ({ label: key.slice(1), signature: binding.signature }));
  if (object.text === "self") return own;
  const members = (type ? membersOf(type) : ["thing", "list"].flatMap(membersOf)).map(optionFor);
  const needs = object.text === type ? type : undefined;
  return [...members.map((each) => ({ ...each, needs })), ...(type && type !== "thing" ? [] : own)];
}

/** @param {Program} program @param {Token} name */
const isOwnAttribute = (program, name) => name.text !== "color" && !program.entryOf(name);

/** @param {Program} program @returns {Option[]} */
function nameOptions(program) {
  if (program.cursor.inside?.previous?.text === "actions") return []; // its names are new
  if (endsValue(program.cursor.previous) || program.cursor.previous?.kind === "number") {
    return plainOptions(["in", "if", "is", "and", "or", "not", "for", "else", "as"]);
  }
  const own = program
    .variables()
    .filter(({ key }) => key[0] !== ".")
    .map(({ key, binding: { entry, signature } }) =>
      entry ? { ...optionFor(entry), label: key } : { label: key, signature },
    );
  const importable = [...membersOf("pyengine").map(optionFor), ...plainOptions(MODULES.slice(1))];
  return [
    ...argumentOptions(program),
    ...own,
    ...plainOptions([...KEYWORDS, ...BUILT_INS]),
    ...importable.map((option) => ({ ...option, needs: option.label })),
  ];
}

/** The keyword arguments that the call does not have yet. @param {Program} program */
function argumentOptions(program) {
  const { cursor } = program;
  const call = program.callAround(cursor);
  if (call?.part !== cursor || !/^[(,]$/.test(cursor.previous?.text ?? "")) return [];
  const given = call.keywords.map(withBritishSpelling);
  const hasRest = call.parameters.some((each) => each[0] === "*");
  // One with no default is given by its place: `pawn.move(controls)`, not `pawn.move(controls=`.
  const names = call.parameters
    .slice(hasRest ? 0 : call.places)
    .filter((each) => each[0] !== "*" && each !== call.current)
    .map(parameterName);
  return plainOptions(names.filter((name) => !given.includes(name)).map((name) => `${name}=`));
}

/** @param {Program} program @param {string} before the string up to the cursor @param {StringNames} names */
function inString(program, before, names) {
  const { code, cursor, position } = program;
  const [, quote, typed] = /^(["'])([^"']*)$/.exec(before) ?? [];
  if (!quote) return undefined;
  const rest = new RegExp(`^[\\p{L}\\p{N}_./ -]*${quote}`, "u").exec(
    code.slice(position, cursor.to),
  );
  const to = position + (rest?.[0].length ?? 0);
  const place = { from: cursor.from + 1, to, quote, isUnfinished: true };
  return narrow(stringOptions(program, names), typed, place);
}

/** @param {Program} program @param {StringNames} names @returns {Option[]} */
function stringOptions(program, { colours, levels, pictures }) {
  // It may be one of a list, as in `colours = ["red", "blue"]`.
  const { cursor } = program;
  const { inside } = cursor;
  if (inside?.text === "[" && endsValue(inside.previous)) return [];
  const { previous } = inside?.text === "[" ? inside : cursor;
  const call = program.callAround(cursor);
  const id = call?.entry?.id;
  if (id === "scene.actions") return plainOptions(KEYS);
  if (id === "scene.level") return plainOptions(levels);
  if (id === "controls.held" || id === "controls.pressed") return plainOptions(actionsOf(program));

  const isNamed = previous?.text === "=" || previous?.text === "==";
  const purpose = (isNamed ? previous.previous?.text : call?.current) ?? "";
  if (purpose === "wave") return plainOptions(WAVES);
  if (/picture/i.test(purpose)) return plainOptions(pictures);
  if (!/colou?r|^sky$|^fog$/i.test(purpose)) return [];
  return [...FIRST_COLOURS, ...colours].map((label) => ({ label, isColour: true }));
}

/** The names that `scene.actions` is given anywhere in the code. @param {Program} program */
function actionsOf({ tokens }) {
  const brackets = tokens.filter(
    ({ text, previous }) => text === "(" && previous?.text === "actions",
  );
  const named = brackets.flatMap(itemsIn).filter(([name]) => name?.next?.text === "=");
  return [...named.map(([name]) => name.text), "jump"];
}
