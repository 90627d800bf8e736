// The line to Python: commands go out, and each part of the page hears what changed.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Command, Facts } from "./types.js" */

import { connect } from "../runtime/calls.js";
import { python } from "../runtime/python.js";
import { byId, flags } from "../ui/dom.js";
import {
  addPictures,
  changeStage,
  chromium,
  clearStage,
  fillWindow,
  roundUpToEven,
} from "../ui/stage.js";
import { showError } from "../ui/status.js";

/** The EditorPage of pyengine/bridge/editor/page.py. @type {PythonObject} */
export let page;
export const facts = /** @type {Facts} */ ({});
/** The numbers of the selected pieces. @type {number[]} */
export let selection = [];
export let picturesAdded = Promise.resolve();

/** @type {((batch: Batch, afresh: boolean) => void)[]} */
const listeners = [];
let size = [byId("view").clientWidth, byId("view").clientHeight].map(roundUpToEven);
let afresh = false;

export const isEditing = () => flags.state === "editing";

/** `afresh` says that another level has been opened. @param {(typeof listeners)[0]} listener */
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

/** Put a draft on the desk. @param {string[]} journal */
export function lay(journal) {
  page.call("restore", journal);
  clearStage();
  flags.state = "editing";
  [selection, afresh] = [[], true];
  send(["fit"]);
}

/** @param {Command[]} commands */
export function send(...commands) {
  if (!isEditing()) return;
  try {
    /** @type {Batch} */
    const batch = page.call("act", { commands, size, chromium });
    const first = afresh;
    afresh = false;
    Object.assign(facts, batch.facts);
    selection = batch.selection ?? selection;
    picturesAdded = addPictures(batch.pictures);
    changeStage(batch.stage);
    for (const listener of listeners) listener(batch, first);
  } catch (error) {
    showError(error);
  }
}

/** Hand in what is being typed, as leaving its field would. */
export const finishTyping = () =>
  document.activeElement?.matches("#title, #numbers input") &&
  document.activeElement.dispatchEvent(new Event("change"));
