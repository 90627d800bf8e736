// Dialogs and their forms. A sandboxed frame may neither submit a form nor use autofocus.

import { byId } from "../ui/dom.js";

/** Open it with the focus just past its Close button. @param {string} id */
export function showSheet(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const [close, first] = /** @type {NodeListOf<HTMLElement>} */ (
    dialog.querySelectorAll("button, input")
  );
  close.onclick = () => dialog.close();
  dialog.showModal();
  first.focus();
}

/** @param {HTMLFormElement} form @returns {Record<string, string>} */
export const answersTo = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** Enter in a field counts as a click. @param {HTMLFormElement} form @param {(way: string) => void} act */
export function onSubmit(form, act) {
  for (const button of form.querySelectorAll("button")) {
    button.onclick = (event) => {
      event.preventDefault();
      if (form.reportValidity()) act(button.value);
    };
  }
}
