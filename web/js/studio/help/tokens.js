// Splits Python into tokens. The code is being typed, so a string or a bracket may still be open.
// CodeMirror's syntax tree has no steady shape for such code, and so we do not use that.

/**
 * @typedef {object} Token
 * @property {"comment" | "string" | "number" | "name" | "keyword" | "symbol"} kind
 * @property {string} text
 * @property {number} from
 * @property {number} to
 * @property {Token} [previous] in its statement, and never a comment
 * @property {Token} [next]
 * @property {Token} [inside] the opening bracket that it is in
 * @property {Token} [partner] of a bracket
 * @property {Statement} statement
 *
 * @typedef {object} Statement a logical line: a line and those that its brackets carry it on to
 * @property {Token[]} tokens
 * @property {string} indent
 * @property {Statement} [scope] the outermost `def` or `class` that it is part of
 */

/** The ones that games need most come first. */
export const KEYWORDS = `if in for def else elif and or not is True False None return global import
  from while break continue pass lambda class del try except finally raise with as assert nonlocal
  yield async await`.split(/\s+/);

const KINDS = /** @type {const} */ (["comment", "string", "number", "name", "symbol"]);
const stringIn = (/** @type {string} */ quote) =>
  String.raw`${quote}{3}[^]*?(?:${quote}{3}|$)|${quote}(?:\\[^]|[^${quote}\\\n])*${quote}?`;
const TOKEN = new RegExp(
  [
    "(#.*)",
    `([rbfRBF]{0,2}(?:${stringIn('"')}|${stringIn("'")}))`,
    String.raw`(\d[\w.]*)`,
    String.raw`([\p{L}_][\p{L}\p{M}\p{N}_]*)`,
    String.raw`([-+*/%<>=!:]=|\S)`,
  ].join("|"),
  "gu",
);

/**
 * There is always a token at the cursor. Where nothing is typed yet, it is a name with no letters.
 * @param {string} code @param {number} position of the cursor
 */
export function tokenize(code, position) {
  const marked = `${code.slice(0, position)}_${code.slice(position)}`;
  const unmarked = (/** @type {number} */ index) => (index > position ? index - 1 : index);
  const keywords = new Set(KEYWORDS);
  /** @type {Statement[]} */
  const statements = [];
  /** @type {Token[]} */
  let open = [];
  /** @type {Token | undefined} */
  let cursor;
  let end = 0;

  for (const match of marked.matchAll(TOKEN)) {
    const gap = marked.slice(end, match.index);
    end = match.index + match[0].length;
    const [from, to] = [unmarked(match.index), unmarked(end)];
    const text = code.slice(from, to);
    const kind = keywords.has(text) ? "keyword" : KINDS[match.indexOf(match[0], 1) - 1];
    const closes = kind === "symbol" && ")]}".includes(text);
    let statement = statements[statements.length - 1];

    if (kind !== "comment" && (!statement || gap.includes("\n"))) {
      const indent = gap.slice(gap.lastIndexOf("\n") + 1);
      // A bracket that was never closed ends with the lines that are indented under it.
      const goesOn = open.length && (closes || indent.length > statement.indent.length);
      if (!goesOn) {
        const scope = indent ? statement?.scope : undefined;
        statement = { tokens: [], indent, scope };
        if (!indent && (text === "def" || text === "class")) statement.scope = statement;
        statements.push(statement);
        open = [];
      }
    }
    /** @type {Token} */
    const token = { kind, text, from, to, statement };
    if (match.index <= position && position < end) cursor = token;
    if (kind === "comment") continue;

    token.previous = statement.tokens.at(-1);
    if (token.previous) token.previous.next = token;
    statement.tokens.push(token);
    if (closes) token.partner = open.pop();
    if (token.partner) token.partner.partner = token;
    token.inside = open.at(-1);
    if (kind === "symbol" && "([{".includes(text)) open.push(token);
  }
  return { statements, cursor: /** @type {Token} */ (cursor) };
}

/** Whether a bracket after this token is a call or an index. @param {Token} [token] */
export const endsValue = (token) =>
  Boolean(
    token && (token.kind === "name" || token.kind === "string" || /^[)\]]$/.test(token.text)),
  );

/** The last token of a value with its dots, calls and indexes, like `a.b(c)[d]`. @param {Token} first */
export function endOfValue(first) {
  let last = first.partner && first.partner.from > first.from ? first.partner : first;
  for (;;) {
    const { text, next, partner } = last.next ?? {};
    const further = text === "." ? next : text === "(" || text === "[" ? partner : undefined;
    if (!further) return last;
    last = further;
  }
}

/** What is directly inside a bracket, split at its commas. @param {Token} bracket */
export function itemsIn(bracket) {
  /** @type {Token[][]} */
  const items = [[]];
  for (let token = bracket.next; token && token !== bracket.partner; token = token.next) {
    if (token.inside !== bracket) continue;
    if (token.text === ",") items.push([]);
    else items[items.length - 1].push(token);
  }
  return items;
}
