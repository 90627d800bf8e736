// The ways out of the editor: home, and back to the game that it was opened from.

import { readQuery } from "../runtime/query.js";
import { flags, make } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { say } from "../ui/words.js";
import { current } from "./drafts.js";
import { icon } from "./icons.js";
import { finishTyping } from "./state.js";

/** A link says only what to play. The page is always our own player, so it leads to no other site. */
function gameAddress() {
  const { from } = readQuery(location.search);
  const { query, files } = history.state?.game ?? { query: from, files: location.hash };
  if (!query) return undefined;
  history.replaceState({ ...history.state, game: { query, files } }, ""); // for after a reload
  return `${flags.player ?? "index.html"}?${new URLSearchParams(query)}${files}`;
}

/** @param {"home" | "back"} name @param {string} label @param {string} address */
function exitButton(name, label, address) {
  const button = make("button", { name, title: label }, icon(name), make("span", {}, label));
  button.onclick = async () => {
    finishTyping();
    await current?.store();
    location.assign(address);
  };
  return button;
}

/** A frame shows one thing of the site's, so it has no way home. */
export function makeExits() {
  const game = gameAddress();
  for (const place of document.querySelectorAll(".exits")) {
    if (parent === window)
      place.append(exitButton("home", say("editor.home"), keepLanguage("index.html")));
    if (game) place.append(exitButton("back", say("editor.back-to-game"), game));
  }
}
