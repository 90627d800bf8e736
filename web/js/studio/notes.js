// One note at a time, under the bar: what happened to a file or a project.

import { closeDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say, withInlineCode } from "../ui/words.js";

const LARGE_FILES = 2_000_000; // bytes

const note = byId("note");

/**
 * It stays until it is closed, or something else is opened or run.
 * @param {string} text @param {{bad?: boolean, offer?: [text: string, act: () => unknown]}} options
 */
export function showNote(text, { bad, offer } = {}) {
  const ariaLabel = say("lesson.close");
  const buttons = [make("button", { className: "icon close", ariaLabel, onclick: hideNote })];
  if (offer) {
    const onclick = () => {
      hideNote();
      attempt(offer[1]);
    };
    buttons.unshift(make("button", { onclick }, offer[0]));
  }
  note.className = bad ? "failed" : "";
  note.replaceChildren(make("p", {}, ...withInlineCode(text)), ...buttons);
}

/** Python may need seconds for large files, and the page is still meanwhile. @param {{file: File}[]} files */
export function noteIfLarge(files) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  if (size > LARGE_FILES) showNote(say("studio.reading"));
}

export const hideNote = () => note.replaceChildren();

/** Do something that may be refused. Even a bug of ours leaves the code on the screen. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    closeDialog();
    showNote(explain(error), { bad: true });
  }
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  if (error instanceof DOMException) return say("file.unreadable");
  console.error(error);
  return say("studio.unexpected", { cause: String(error).trim().split("\n").at(-1) ?? "" });
}
