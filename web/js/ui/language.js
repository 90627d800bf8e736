// Which language the page speaks: the one in its address, or else the browser's, or else English.
// guard.js runs this in very old browsers too.

import { flags } from "./dom.js";

/** @typedef {keyof typeof LANGUAGES} Language */

/** Each language, by its own name. */
export const LANGUAGES = { en: "English", ru: "Русский", ar: "العربية", nb: "Norsk bokmål" };

/** Ours for a tag such as ru-RU, if we have one. @param {string | null} tag */
function understand(tag) {
  const [code] = (tag ?? "").trim().toLowerCase().split(/[-_]/);
  const ours = code === "no" || code === "nn" ? "nb" : code;
  return Object.keys(LANGUAGES).includes(ours) ? /** @type {Language} */ (ours) : undefined;
}

const asked = [location.search, flags.query].map((query) => new URLSearchParams(query).get("lang"));
export const language = [...asked, ...navigator.languages].map(understand).find(Boolean) ?? "en";

/** An address on this site that keeps the language, if this page's address chose it. @param {string} address */
export function keepLanguage(address) {
  if (!understand(asked[0])) return address;
  return `${address}${address.includes("?") ? "&" : "?"}lang=${language}`;
}
