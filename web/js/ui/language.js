// Which language the page speaks: the one in its address, or else the browser's, or else English.
// guard.js runs this in very old browsers too.

import LANGUAGES from "languages:table";
import { flags } from "./dom.js";

export { LANGUAGES };

/** Our code for a tag such as ru-RU, if we have that language. @param {string | null} tag */
function understand(tag) {
  const [code] = (tag ?? "").trim().toLowerCase().split(/[-_]/);
  return Object.keys(LANGUAGES).find((ours) =>
    [ours, ...LANGUAGES[ours].other_codes].includes(code),
  );
}

const asked = [location.search, flags.query].map((query) => new URLSearchParams(query).get("lang"));
export const language = [...asked, ...navigator.languages].map(understand).find(Boolean) ?? "en";

/** An address on this site that keeps the language, if this page's address chose it. @param {string} address */
export function keepLanguage(address) {
  if (!understand(asked[0])) return address;
  return `${address}${address.includes("?") ? "&" : "?"}lang=${language}`;
}
