// A bar of what touch keyboards lack or hide: indents, symbols, and the lesson's own functions.

import { indentLess, indentMore, undo } from "@codemirror/commands";
import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { view } from "./code-editor.js";

const SYMBOLS = [...'():="#[],.+-*/<>_'];

/** @param {string[]} names */
export function showKeys(names) {
  const commands = [
    key("", () => indentMore(view), "indent"),
    key("", () => indentLess(view), "outdent"),
    key("", () => undo(view), "undo"),
  ];
  byId("keys").replaceChildren(
    make("div", {}, ...commands, ...SYMBOLS.map(typingKey)),
    make("div", {}, ...names.map((name) => typingKey(`${name}()`))),
  );
}

/** @param {string} text */
const typingKey = (text) =>
  key(text, () => view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true }));

/** @param {string} text @param {() => unknown} press @param {string} [icon] */
function key(text, press, icon) {
  const named = icon ? { className: `icon ${icon}`, ariaLabel: say(`lesson.${icon}`) } : {};
  const button = make("button", { type: "button", ...named }, text);
  button.onmousedown = (event) => event.preventDefault(); // or the keyboard would close
  button.onclick = () => {
    press();
    view.focus();
  };
  return button;
}
