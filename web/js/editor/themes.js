// The button on the 3D view, and its dialog, in which the level's theme is chosen.
/** @import { Words } from "../runtime/types.js" */

import { openDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { spell } from "../ui/words.js";
import { finishTyping, page, send } from "./state.js";

/** @typedef {[classes: string, style: Record<string, string>]} Layer */
/** @typedef {{name: string, title: Words, isChosen: boolean, preview: Layer[]}} ThemeChoice */

const dialog = /** @type {HTMLDialogElement} */ (byId("themes"));

export function showThemes() {
  finishTyping();
  byId("theme-list").replaceChildren(...page.call("themes").map(themeButton));
  openDialog(dialog);
}

/** @param {ThemeChoice} choice */
function themeButton({ name, title, isChosen, preview }) {
  const picture = make("span", { className: "preview" }, ...preview.map(layer));
  const button = make("button", { name, ariaPressed: String(isChosen) }, picture, spell(title));
  button.toggleAttribute("data-focus", isChosen);
  button.onclick = () => {
    dialog.close();
    if (!isChosen) send(["choose_theme", name]);
  };
  return button;
}

/** @param {Layer} layer */
function layer([className, style]) {
  const span = make("span", { className });
  for (const name in style) span.style.setProperty(name, style[name]);
  return span;
}
