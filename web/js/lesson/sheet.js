// The page's dialogs. One is open at a time.

import { make } from "../ui/dom.js";
import { say } from "../ui/words.js";

/** @type {HTMLDialogElement | undefined} */
let open;

export function closeSheet() {
  open?.close();
  open?.remove();
}

/** @param {string} name @param {string} title @param {Node[]} content */
export function showSheet(name, title, ...content) {
  closeSheet();
  const close = make("button", { className: "icon close", ariaLabel: say("lesson.close") });
  close.onclick = closeSheet;
  const top = make("div", { className: "top" }, make("h2", { dir: "auto" }, title), close);
  const body = make("div", { className: "body" }, ...content);
  const sheet = make("dialog", { className: `sheet ${name}`, ariaLabel: title }, top, body);
  sheet.onmousedown = ({ target }) => target === sheet && closeSheet(); // on the backdrop
  document.body.append(sheet);
  sheet.showModal();
  open = sheet;
}

/**
 * A wide button that closes the dialog, and does something.
 * @param {string} icon @param {string} text @param {() => unknown} act @param {string} [about]
 */
export function action(icon, text, act, about) {
  const words = make("span", {}, text, ...(about ? [make("small", {}, about)] : []));
  const button = make("button", { className: `action icon ${icon}` }, words);
  button.onclick = () => {
    closeSheet();
    act();
  };
  return button;
}
