// The parts of Settings that only the page knows about: its language, and the licence notices.
/** @import { Command } from "../runtime/types.js" */

import { loadMessages } from "../runtime/parts.js";
import { pageQuery, replaceAddress } from "../runtime/query.js";
import { openDialog } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { addressIn, LANGUAGES, language, rememberLanguage, setLanguage } from "../ui/language.js";
import { loadWords, say, translatePage } from "../ui/words.js";

const NOTICES = ["LICENSE.txt", "THIRD-PARTY-NOTICES.txt"]; // as in pyengine/publish/bundle.py

/** The page changes its words with no reload, so a paused game goes on. @param {Command} command */
export function languageSelect(command) {
  const options = Object.entries(LANGUAGES).map(([lang, { name }]) =>
    make("option", { value: lang, lang, selected: lang === language }, name),
  );
  const select = make("select", { name: "language" }, ...options);
  select.onchange = () => {
    rememberLanguage(select.value);
    setLanguage(select.value);
    if (pageQuery().lang) replaceAddress(addressIn(language)); // or a reload would change it back
    loadWords();
    translatePage();
    command("language");
    loadMessages().then(() => command("language")); // a menu may have notes from Python
  };
  return select;
}

/** In a dialog, because a frame may not be allowed to open a tab. */
export async function showLicences() {
  const close = make("button", { className: "close" }, say("menu.close"));
  const top = make("div", { className: "top" }, make("h1", {}, say("menu.licences")), close);
  const text = make("pre", { lang: "en", dir: "ltr", tabIndex: 0 });
  const ariaLabel = say("menu.licences");
  openDialog(make("dialog", { id: "licences", className: "sheet", ariaLabel }, top, text));
  text.textContent = await notices().catch(() => `${NOTICES[1]}: ${say("error.fetch")}`);
}

/** A single HTML file has them inside it. */
async function notices() {
  const template = document.getElementById("notices");
  if (template instanceof HTMLTemplateElement) return template.content.textContent;
  const responses = await Promise.all(NOTICES.map((name) => fetch(name)));
  if (!responses.every(({ ok }) => ok)) throw new Error("missing");
  return (await Promise.all(responses.map((response) => response.text()))).join("\n\n");
}
