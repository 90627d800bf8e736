// Which language the page speaks: the one in its address, or else the one that was chosen last, or
// else the browser's, or else English.
// guard.js runs this in very old browsers too.

import LANGUAGES from "languages:table";
import { flags, make } from "./dom.js";

export { LANGUAGES };

const KEY = "pyengine/language";
const FORMAT = 1;

/** Our code for a tag such as ru-RU, if we have that language. @param {string | null} tag */
function understand(tag) {
  const [code] = (tag ?? "").trim().toLowerCase().split(/[-_]/);
  return Object.keys(LANGUAGES).find((ours) =>
    [ours, ...LANGUAGES[ours].other_codes].includes(code),
  );
}

/** Not through storage.js, which may have to wait: the page needs its words at once. */
function storedRecord() {
  try {
    return JSON.parse(localStorage[KEY]) ?? {};
  } catch {
    return {};
  }
}

const stored = storedRecord();
const chosen = stored.format === FORMAT ? String(stored.language) : null;
const asked = [location.search, flags.query].map((query) => new URLSearchParams(query).get("lang"));
const wanted = [...asked, chosen, ...navigator.languages];
export let language = wanted.map(understand).find(Boolean) ?? "en";

/** @param {string} code */
export function setLanguage(code) {
  language = code;
}

/** Only for a person's own choice. An address with `lang=` may be a teacher's. @param {string} code */
export function rememberLanguage(code) {
  if (storedRecord().format > FORMAT) return; // a newer release's record is never overwritten
  try {
    localStorage[KEY] = JSON.stringify({ format: FORMAT, language: code });
  } catch {
    // Storage is refused or full.
  }
}

/** This page's address, in another language. @param {string} code */
export function addressIn(code) {
  const address = new URL(location.href);
  address.searchParams.set("lang", code);
  return address.href;
}

/** A link to this page in each language. Following one chooses that language. */
export const languageLinks = () =>
  Object.entries(LANGUAGES).map(([lang, { name }]) => {
    const ariaCurrent = String(lang === language);
    const link = make("a", { href: addressIn(lang), lang, hreflang: lang, ariaCurrent }, name);
    link.addEventListener("click", () => rememberLanguage(lang));
    return link;
  });

/** An address on this site that keeps the language, if this page's address chose it. @param {string} address */
export function keepLanguage(address) {
  if (!understand(asked[0])) return address;
  return `${address}${address.includes("?") ? "&" : "?"}lang=${language}`;
}
