// Modal dialogs and their forms, for every page.

import { make } from "./dom.js";
import { say } from "./words.js";

/** While a dialog is open, key presses and gamepad buttons belong to it. */
export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/**
 * Open a <dialog> above any others. Its `.close` button closes it, and its `[data-focus]` control
 * gets the focus, because a sandboxed frame may not use `autofocus`.
 * A dialog that is not in the page is added now, and removed when it closes.
 * @param {HTMLElement} element
 */
export function openDialog(element) {
  const dialog = /** @type {HTMLDialogElement} */ (element);
  if (!dialog.isConnected) {
    document.body.append(dialog);
    dialog.addEventListener("close", () => dialog.remove());
  }
  /** @type {HTMLElement} */ (dialog.querySelector(".close")).onclick = () => dialog.close();
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("[data-focus]"))?.focus();
}

/** @type {HTMLDialogElement | undefined} */
let shown;

/**
 * Make a dialog with a title bar, and open it in place of the last one that was made here.
 * @param {string} name its CSS class @param {string} title @param {Node[]} content
 */
export function showDialog(name, title, ...content) {
  closeDialog();
  const close = make("button", { className: "icon close", ariaLabel: say("lesson.close") });
  const top = make("div", { className: "top" }, make("h2", { dir: "auto" }, title), close);
  const body = make("div", { className: "body" }, ...content);
  const dialog = make("dialog", { className: `dialog ${name}`, ariaLabel: title }, top, body);
  dialog.onmousedown = ({ target }) => {
    if (target === dialog) closeDialog(); // on the backdrop
  };
  openDialog(dialog);
  shown = dialog;
  return dialog;
}

/** Close the dialog that `showDialog` made. */
export function closeDialog() {
  shown?.close();
  shown?.remove();
}

/**
 * A wide button for `showDialog`. It closes the dialog, and then calls `act`.
 * @param {string} icon @param {string} text @param {() => unknown} act @param {string} [about]
 */
export function actionButton(icon, text, act, about) {
  const label = make("span", {}, text, ...(about ? [make("small", {}, about)] : []));
  const button = make("button", { className: `action icon ${icon}` }, label);
  button.onclick = () => {
    closeDialog();
    act();
  };
  return button;
}

/** @param {HTMLFormElement} form @returns {Record<string, string>} */
export const formValues = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * Call `act` with the value of the button that is clicked, if the form is valid. Enter in a field
 * counts as a click. We listen for clicks because a sandboxed frame may not submit a form.
 * @param {HTMLFormElement} form @param {(value: string) => void} act
 */
export function onSubmit(form, act) {
  for (const button of form.querySelectorAll("button")) {
    button.onclick = (event) => {
      event.preventDefault();
      if (form.reportValidity()) act(button.value);
    };
  }
}
