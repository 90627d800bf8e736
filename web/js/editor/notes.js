// One note at a time. It takes the place of the hint or, if it is too long, lies over the 3D view.

import { byId, make } from "../ui/dom.js";
import { say, spell } from "../ui/words.js";
import { icon } from "./icons.js";
import { listen } from "./state.js";

const note = byId("note");

/**
 * It stays until the next edit or tool, or until it is closed.
 * @param {(string | Node)[]} lines
 * @param {"plain" | "good" | "bad" | "busy"} tone
 * @param {HTMLElement[]} buttons
 */
export function showNote(lines, tone = "plain", ...buttons) {
  const close = make(
    "button",
    { ariaLabel: say("editor.close"), onclick: hideNote },
    icon("close"),
  );
  const text = make("div", {}, ...lines.map((line) => make("p", {}, line)), ...buttons);
  note.className = tone;
  note.replaceChildren(text, close);
  note.classList.toggle("long", note.offsetHeight > byId("tool-hint").offsetHeight);
}

export const hasNote = () => Boolean(note.firstChild);

export function hideNote() {
  if (note.contains(document.activeElement)) byId("plan").focus();
  note.replaceChildren();
}

listen(({ entry, refusal, state }, isNewDraft) => {
  const outdated = entry || isNewDraft || (state.tool && !note.classList.contains("busy"));
  if (refusal) showNote([spell(refusal)], "bad");
  else if (outdated) hideNote();
});
