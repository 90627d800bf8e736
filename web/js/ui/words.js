// Puts words into the page's language. They are of two sorts, and web/lang/ has both:
//   a phrase is found by its key, such as "menu.start", and may have plural forms for its `count`
//   a message is an error or a note from Python, and is found by its English template
/** @import { Values, Words } from "../runtime/types.js" */

import playerPhrases from "phrases:player";
import { make } from "./dom.js";
import { LANGUAGES, language } from "./language.js";

export { language };

/** @typedef {Record<string, string | Record<string, string>>} Phrases */

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const PLACEHOLDER = /\{(\w+)(:,)?\}/g; // as in pyengine/errors.py
const ISOLATES = /[\u2068\u2069]/g;

export let rightToLeft = false;
/** Those that have been added, each by language. @type {Record<string, Phrases>[]} */
const sections = [playerPhrases];
/** @type {Phrases} */
const phrases = {};
/** Translations by English template. Empty on an English page. @type {Map<string, string>} */
const messages = new Map();

/** Add one section of the phrases. @param {Record<string, Phrases>} translations */
export function addWords(translations) {
  sections.push(translations);
  Object.assign(phrases, inLanguage(translations));
}

/** @param {Record<string, Phrases>} translations */
const inLanguage = (translations) => translations[language] ?? translations.en;

/** Take the words and the direction of the page's language. Call it again if that changes. */
export function loadWords() {
  rightToLeft = RIGHT_TO_LEFT.test(LANGUAGES[language].name);
  Object.assign(document.documentElement, { lang: language, dir: rightToLeft ? "rtl" : "ltr" });
  Object.assign(phrases, ...sections.map(inLanguage));
  messages.clear();
}

/**
 * Add what web/build/languages.js has kept out of the page's script.
 * @param {{messages: Record<string, string>, phrases: Phrases}} catalogue
 */
export function addCatalogue(catalogue) {
  for (const [template, text] of Object.entries(catalogue.messages)) messages.set(template, text);
  Object.assign(phrases, catalogue.phrases);
}

/** @param {string} key @param {Values} values @returns {string} */
export function say(key, values = {}) {
  const phrase = phrases[key];
  if (phrase === undefined) throw new Error(`No translation for "${key}"`);
  if (typeof phrase === "string") return fill(phrase, values);
  return fill(phrase[pluralOf(values.count)] ?? phrase.other, values); // English has fewer forms
}

/** @param {Words | number} count */
const pluralOf = (count) => new Intl.PluralRules(language).select(Number(count));

/** @param {Words | number} words @returns {string} */
export function spell(words) {
  if (typeof words !== "object") return String(words);
  if ("key" in words) return say(words.key, words.values);
  return fill(messages.get(words.template) ?? words.template, words.values);
}

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(PLACEHOLDER, (placeholder, name, grouped) => {
    if (!Object.hasOwn(values, name)) return placeholder;
    const value = values[name];
    // A message inside a message is in the same language, and reads on in the same direction.
    if (typeof value === "object" && "template" in value) return spell(value);
    return isolate(grouped ? withThousands(Number(value)) : spell(value));
  });
}

/** 10,000 or 10 000, in the digits that people type. @param {number} number */
const withThousands = (number) => number.toLocaleString(language, { numberingSystem: "latn" });

/** Words for an element. A plain string may be in any language, and keeps its own direction. @param {Words} words */
export const write = (words) => (typeof words === "string" ? make("bdi", {}, words) : spell(words));

/** Where directions may mix, keep a title or a time from reordering its sentence. @param {string} text */
const isolate = (text) => (rightToLeft || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** Code runs left to right as a whole, so it needs no marks from `isolate`. @param {string} text */
export const withoutIsolates = (text) => text.replace(ISOLATES, "");

/** Text for an element, in which whatever is in backticks is code. @param {string} text */
export const withInlineCode = (text) =>
  text
    .split(/`([^`]+)`/)
    .map((piece, n) => (n % 2 ? make("code", { dir: "ltr" }, withoutIsolates(piece)) : piece));

/**
 * A blank line separates paragraphs, code is in backticks, and an indented paragraph is all code.
 * @param {string} text
 */
export function prose(text) {
  return text
    .split(/\n\s*\n/)
    .filter((block) => block.trim())
    .map((block) =>
      block.startsWith("    ")
        ? make("pre", { dir: "ltr" }, withoutIsolates(block.replace(/^ {4}/gm, "")).trimEnd())
        : make("p", { dir: "auto" }, ...withInlineCode(block)),
    );
}

/** A date and a time of day. @param {number} time in ms since 1970 */
export const sayTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** Fill in the words that the page's HTML asks for. */
export function translatePage() {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.getAttribute("data-label") ?? ""));
  }
}

loadWords();
