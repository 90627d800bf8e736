// All wording comes from lang/. A phrase with plural forms picks one by its `count`.
/** @import { Values, Words } from "./types.js" */

import english from "../lang/en.json";

/** @type {Record<string, string | Record<string, string>>} */
const phrases = english;
const plurals = new Intl.PluralRules("en");

/** @param {string} key @param {Values} values @returns {string} */
export function say(key, values = {}) {
  const phrase = phrases[key];
  if (phrase === undefined) throw new Error(`No translation for "${key}"`);
  const form = typeof phrase === "string" ? phrase : phrase[plurals.select(Number(values.count))];
  return form.replace(/\{(\w+)\}/g, (_, name) => spell(values[name]));
}

/** @param {Words | number} words */
export const spell = (words) =>
  typeof words === "object" ? say(words.key, words.values) : String(words);

/** Fill in the words that index.html asks for. */
export function translatePage() {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.getAttribute("data-label") ?? "");
  }
}
