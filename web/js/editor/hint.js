// The line above the plan that says what to do with the tool in hand.

import { byId } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { facts, listen, selection } from "./desk.js";

let keyboard = false;

/** @param {boolean} [byKeyboard] whether the author has changed to the keyboard, or from it */
export function showHint(byKeyboard = keyboard) {
  keyboard = byKeyboard;
  const topic = selection.length && facts.tool === "select" ? "selection" : facts.tool;
  const keys = facts.dragging ? "dragging" : topic === "selection" ? topic : "cursor";
  const text = say(keyboard ? `editor.hint.keys.${keys}` : `editor.hint.${topic}`);
  if (byId("tip").textContent !== text) byId("tip").textContent = text;
}

listen(() => showHint());
