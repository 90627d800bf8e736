// Type inference: what the names in a pupil's code stand for. It only reads the code, and never runs it.
/** @import { Entry } from "./reference.js" */
/** @import { Token } from "./tokens.js" */

import { MODULES, memberOf, parameterName, parametersOf } from "./reference.js";
import { endOfValue, endsValue, itemsIn, tokenize } from "./tokens.js";

const MAX_DEPTH = 40; // steps from a name to the value that shows its type
const MAX_BINDINGS = 8; // of one name, that are tried
// Where the code does not show what a variable is, these names do.
const USUAL_NAMES = ["scene", "pawn", "controls", "level", "hit", "thing", "sounds", ...MODULES];

/**
 * @typedef {object} Binding a place where a name gets a value
 * @property {Token} token
 * @property {() => string} [type] "" if it cannot be told
 * @property {Entry} [entry] if it is imported
 * @property {string} [signature] if it is a function of the pupil's
 * @property {boolean} [isGlobal]
 */

export class Program {
  /** By name. An attribute, like `ghost.lives`, is under ".lives". @type {Map<string, Binding[]>} */
  bindings = new Map();
  /** @type {Map<Token, string>} */
  #types = new Map();
  #depth = 0;

  /** @param {string} code @param {number} position of the cursor */
  constructor(code, position) {
    const { statements, cursor } = tokenize(code, position);
    this.code = code;
    this.position = position;
    this.statements = statements;
    this.cursor = cursor;
    this.tokens = statements.flatMap(({ tokens }) => tokens);
    for (const token of this.tokens) {
      const binding = token.kind === "name" && this.#bindingAt(token);
      if (!binding) continue;
      const key = keyOf(token);
      if (!this.bindings.has(key)) this.bindings.set(key, []);
      this.bindings.get(key)?.push(binding);
    }
  }

  /** Where no cursor matters, it goes in a comment after the code. @param {string} code */
  static of(code) {
    return new Program(`${code}\n#`, code.length + 2);
  }

  /** The names that can be used at the cursor, each with its first binding. */
  variables() {
    return [...this.bindings].flatMap(([key, bindings]) => {
      const usable = (/** @type {Binding} */ each) =>
        each.token !== this.cursor && (key[0] === "." || isSeenFrom(each, this.cursor));
      const binding = bindings.find(usable);
      return binding ? [{ key, binding }] : [];
    });
  }

  /** The type of the value that ends with this token, or "". @param {Token} [last] @returns {string} */
  typeOf(last) {
    if (!last || this.#depth > MAX_DEPTH) return "";
    if (!this.#types.has(last)) {
      this.#types.set(last, ""); // for `a = a + 1`
      this.#depth++;
      this.#types.set(last, this.#infer(last));
      this.#depth--;
    }
    return this.#types.get(last) ?? "";
  }

  /** What the API says about a name. @param {Token} name @returns {Entry | undefined} */
  entryOf({ text, previous }) {
    if (previous?.text !== ".") {
      const bindings = this.bindings.get(text);
      return bindings ? bindings.at(-1)?.entry : memberOf("pyengine", text);
    }
    // An object of no known type is most likely a thing.
    const type = this.typeOf(previous.previous) || "thing";
    return memberOf(type, text) ?? (type === "level" ? memberOf("thing", text) : undefined);
  }

  /** The innermost call that a token is in, and which of its arguments that is. @param {Token} token */
  callAround(token) {
    let part = token;
    while (part.inside && !(part.inside.text === "(" && endsValue(part.inside.previous)))
      part = part.inside;
    const callee = part.inside?.previous;
    if (!part.inside || !callee || callee.previous?.text === "def") return undefined;

    const entry = this.entryOf(callee);
    const signature = entry?.signature ?? this.bindings.get(keyOf(callee))?.at(-1)?.signature;
    const parameters = parametersOf(signature ?? "");
    const items = itemsIn(part.inside);
    const keywords = items.map(([name]) => (name?.next?.text === "=" ? name.text : ""));
    const index = items.findIndex((item) => item.includes(part));
    const byKeyword = keywords.slice(0, index).some(Boolean);
    const rest = parameters.findIndex((each) => each[0] === "*");
    const byPlace = parameters[rest < 0 ? index : Math.min(index, rest)] ?? "";
    const current = keywords[index] || (byKeyword ? "" : parameterName(byPlace));
    const places = keywords.findIndex((keyword, n) => keyword || n === index);
    return { callee, entry, signature, parameters, keywords, places, current, part };
  }

  /** @param {Token} last @returns {string} */
  #infer(last) {
    const { kind, text, partner } = last;
    if (kind === "string") return "str";
    if (kind === "number") return "number";
    if (kind === "name") return this.#typeOfName(last);
    if (!partner?.next) return "";
    const first = () => this.#typeOfValueAt(partner.next);
    const before = endsValue(partner.previous) ? partner.previous : undefined;
    if (text === "}") return "dict";
    if (text === "]" && !before) return `${first()}[]`;
    if (text === "]") {
      const type = this.typeOf(before);
      const isSlice = itemsIn(partner)[0].some((token) => token.text === ":");
      return type === "level" ? "thing" : isSlice ? type : elementOf(type);
    }
    if (!before) return itemsIn(partner).length > 1 ? `${first()}[]` : first();
    if (["list", "sorted", "reversed"].includes(before.text)) return `${elementOf(first())}[]`;
    if (["choice", "min", "max"].includes(before.text)) return elementOf(first());
    if (before.text === "range") return "number[]";
    return this.entryOf(before)?.gives ?? "";
  }

  /** @param {Token} name */
  #typeOfName(name) {
    const entry = this.entryOf(name);
    if (entry) return entry.signature ? "function" : (entry.gives ?? "other");
    // The last one above it comes first, and then the first ones of all.
    const all = this.bindings.get(keyOf(name)) ?? [];
    const above = all.findLast((each) => each.token.from <= name.from && isSeenFrom(each, name));
    const isParameter = above && isInSignature(above.token);
    const tried = [above, ...(isParameter ? [] : all.slice(0, MAX_BINDINGS))];
    const types = tried.map((binding) => binding?.type?.() ?? "");
    const usual = USUAL_NAMES.includes(name.text) ? name.text : "";
    return types.find((type) => type && type !== "[]") ?? types.find(Boolean) ?? usual;
  }

  /** @param {Token} [first] */
  #typeOfValueAt(first) {
    return first ? this.typeOf(endOfValue(first)) : "";
  }

  /** @param {Token} token a name @returns {Binding | undefined} */
  #bindingAt(token) {
    const { previous, next, inside, statement } = token;
    const [first, second] = statement.tokens;
    const valueAt = (/** @type {Token | undefined} */ start) => () => this.#typeOfValueAt(start);

    if (previous?.text === "def" || previous?.text === "class") {
      const names = next?.text === "(" ? itemsIn(next).map(([name]) => name?.text ?? "") : [];
      const signature = `(${names.filter((name) => /^\w/.test(name) && name !== "self").join(", ")})`;
      const isGlobal = statement.scope === statement;
      return { token, isGlobal, signature: previous.text === "def" ? signature : undefined };
    }
    if (isInSignature(token)) {
      const isControls = second.text === "step" && previous === inside && token.text !== "self";
      return { token, type: () => (isControls ? "controls" : "") };
    }
    if (first.text === "import" || first.text === "from") {
      if (next?.text === "as" || (first.text === "from" && token === second)) return undefined;
      const { text = "" } = previous?.text === "as" ? (previous.previous ?? {}) : token;
      if (first.text === "from") return { token, entry: memberOf(second.text, text) };
      return { token, type: () => (MODULES.includes(text) ? text : "other") };
    }
    if (next?.text === ":=") return { token, type: valueAt(next.next) };
    if (next?.text === "." && next.next?.text === "append" && this.bindings.has(keyOf(token))) {
      return { token, type: () => `${this.#typeOfValueAt(next.next?.next?.next)}[]` };
    }

    // It may be one of several, as in `x, y = ...` and `for x, y in ...`.
    const isAlone = previous?.text !== "," && next?.text !== ",";
    const [before, after] = [beyondList(token, "previous"), beyondList(token, "next")];
    if (before?.text === "for") {
      return { token, type: () => (isAlone ? elementOf(this.#typeOfValueAt(after?.next)) : "") };
    }
    if (before?.text === "global") return { token, isGlobal: true };
    if (before?.text === "as" || before?.text === "lambda") return { token };
    if (after?.text !== "=" || inside) return undefined;
    return { token, type: isAlone ? valueAt(after.next) : undefined };
  }
}

/** @param {Token} name */
function keyOf({ text, previous, statement }) {
  const isMethod = previous?.text === "def" && statement.indent && isInClass(statement);
  return previous?.text === "." || isMethod ? `.${text}` : text;
}

/** @param {Token["statement"]} statement */
const isInClass = ({ scope }) => scope?.tokens[0].text === "class";

/** Whether it is a parameter's name in a `def`. @param {Token} token */
const isInSignature = ({ inside, previous }) =>
  inside?.previous?.previous?.text === "def" && /^[(,*]$/.test(previous?.text ?? "");

/** @param {Binding} binding @param {Token} token */
const isSeenFrom = ({ token: { statement }, isGlobal }, token) =>
  isGlobal || !statement.scope || statement.scope === token.statement.scope;

/** @param {string} type */
const elementOf = (type) => (type.endsWith("[]") ? type.slice(0, -2) : "");

/** The token beyond a short row of names with commas between. @param {Token} name @param {"previous" | "next"} way */
function beyondList(name, way) {
  let token = name[way];
  for (let n = 0; n < MAX_BINDINGS && token?.text === "," && token[way]?.kind === "name"; n++)
    token = token[way]?.[way];
  return token;
}

/** Whether the pupil is making up a new name here, so that none should be offered. @param {Token} token */
export const isNewName = (token) =>
  isInSignature(token) ||
  ["def", "class", "for", "as", "lambda"].includes(beyondList(token, "previous")?.text ?? "");
