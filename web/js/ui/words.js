// All wording comes from lang/. A phrase with plural forms picks one by its `count`.
/** @import { Values, Words } from "../runtime/types.js" */

import playerPhrases from "phrases:player";
import { make } from "./dom.js";
import { LANGUAGES, language } from "./language.js";

export { language };

/** @typedef {Record<string, string | Record<string, string>>} Phrases */

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const PLACEHOLDER = /\{(\w+)\}/g;
const TELLING = 14; // letters of a phrase: more than two languages have in common by chance

export const rightToLeft = RIGHT_TO_LEFT.test(LANGUAGES[language].name);
/** @type {Phrases} */
const phrases = {};

/** Add one section of the phrases. @param {Record<string, Phrases>} translations */
export function addWords(translations) {
  Object.assign(phrases, translations[language]);
}

/** @param {string} key @param {Values} values @returns {string} */
export function say(key, values = {}) {
  const phrase = phrases[key];
  if (phrase === undefined) throw new Error(`No translation for "${key}"`);
  const form = typeof phrase === "string" ? phrase : phrase[pluralOf(values.count)];
  return form.replace(PLACEHOLDER, (_, name) => isolate(spell(values[name])));
}

/** @param {Words | number} count */
const pluralOf = (count) => new Intl.PluralRules(language).select(Number(count));

/** @param {Words | number} words @returns {string} */
export function spell(words) {
  if (typeof words !== "object") return String(words);
  return "key" in words ? say(words.key, words.values) : fill(words.template, words.values);
}

/** @param {string} template @param {Values} values */
const fill = (template, values) =>
  template.replace(/\{(\w+)(:,)?\}/g, (whole, name, grouped) => {
    if (!(name in values)) return whole;
    return grouped ? values[name].toLocaleString("en") : spell(values[name]);
  });

/** Words for an element. A plain string may be in any language, and keeps its own direction. @param {Words} words */
export const write = (words) => (typeof words === "string" ? make("bdi", {}, words) : spell(words));

/** Where directions may mix, keep a title or a time from reordering its sentence. @param {string} text */
const isolate = (text) => (rightToLeft || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** Python's messages are in English, unless they pass on words of ours. @param {string} message */
export function languageOf(message) {
  const pieces = Object.values(phrases).flatMap((phrase) => String(phrase).split(PLACEHOLDER));
  const isOurs = pieces.some((piece) => piece.length >= TELLING && message.includes(piece));
  return isOurs ? language : "en";
}

/** Fill in the words that the page's HTML asks for. */
export function translatePage() {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.getAttribute("data-label") ?? ""));
  }
}

Object.assign(document.documentElement, { lang: language, dir: rightToLeft ? "rtl" : "ltr" });
addWords(playerPhrases);
