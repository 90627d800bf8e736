// The page's copy of the editor's state. Commands go to Python, and listeners are told what changed.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Command, State } from "./types.js" */

import { isChromium } from "../runtime/browser.js";
import { connect } from "../runtime/calls.js";
import { python } from "../runtime/python.js";
import { byId, flags } from "../ui/dom.js";
import { addPictures, changeStage, clearStage, fillWindow, roundUpToEven } from "../ui/stage.js";
import { showError } from "../ui/status.js";

/** The EditorPage of pyengine/bridge/editor/page.py. @type {PythonObject} */
export let page;
export const state = /** @type {State} */ ({});
/** The numbers of the selected pieces. @type {number[]} */
export let selection = [];
export let picturesAdded = Promise.resolve();

/** @type {((batch: Batch, isNewDraft: boolean) => void)[]} */
const listeners = [];
let size = [byId("view").clientWidth, byId("view").clientHeight].map(roundUpToEven);
let isNewDraft = false;

export const isEditing = () => flags.state === "editing";

/** `isNewDraft` says that another level has been opened. @param {(typeof listeners)[0]} listener */
export const listen = (listener) => listeners.push(listener);

export async function startPython() {
  await python();
  page = await connect("editor.page.start", {});
  fillWindow((newSize) => {
    if (!isEditing()) return;
    size = newSize;
    send();
  });
}

/** Give Python a draft to edit. @param {string[]} journal */
export function loadJournal(journal) {
  page.call("restore", journal);
  clearStage();
  flags.state = "editing";
  [selection, isNewDraft] = [[], true];
  send(["fit"]);
}

/** @param {Command[]} commands */
export function send(...commands) {
  if (!isEditing()) return;
  try {
    /** @type {Batch} */
    const batch = page.call("act", { commands, size, chromium: isChromium });
    const first = isNewDraft;
    isNewDraft = false;
    Object.assign(state, batch.state);
    selection = batch.selection ?? selection;
    picturesAdded = addPictures(batch.pictures);
    changeStage(batch.stage);
    for (const listener of listeners) listener(batch, first);
  } catch (error) {
    showError(error);
  }
}

/** Send what is being typed, as leaving its field would. */
export const finishTyping = () =>
  document.activeElement?.matches("#title, #numbers input") &&
  document.activeElement.dispatchEvent(new Event("change"));
