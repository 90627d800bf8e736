// Opens a level by its address, or from files. Whatever goes wrong, the open level stays as it was.
/** @import { Query } from "../runtime/types.js" */

import { addDroppedFile } from "../runtime/dropped.js";
import { byId, make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say, spell } from "../ui/words.js";
import { isEditing, page } from "./desk.js";
import { draftFrom, newDraft, takeUp } from "./drafts.js";
import { tell } from "./notes.js";

const MAX_NOTES = 3; // from an importer
const SCRIPT = /\.(m?js|html?)$/i; // nothing in one says whether width or height comes first

/** Settles once the level that was last asked for is open, or has been refused. */
export let opened = Promise.resolve();

/**
 * Throws a Problem if it cannot be read.
 * @param {Query} query @param {boolean} carryOn with the latest draft of that level, if there is one
 */
export async function openLevel(query, carryOn = false) {
  const { drafts, notes } = await page.call("read", query);
  const [first, ...others] = drafts;
  const earlier = carryOn ? await draftFrom(first) : undefined;
  if (earlier?.head.edited) {
    takeUp(earlier);
    const again = make("button", { onclick: () => offer(query) }, say("editor.original"));
    return tell([say("editor.carried-on")], "plain", again);
  }
  for (const other of others.reverse()) await (await newDraft(other)).store();
  takeUp(await newDraft(first));

  const lines = notes.slice(0, MAX_NOTES).map(spell);
  if (others.length) lines.unshift(say("editor.more-levels"));
  if (SCRIPT.test(query.level ?? "")) {
    const swapped = { ...query, "height-first": query["height-first"] === "1" ? "0" : "1" };
    const swap = make("button", { onclick: () => offer(swapped) }, say("maze.swap"));
    tell([say("editor.swap"), ...lines], "plain", swap);
  } else if (lines.length) tell(lines);
}

/** The same while editing, where a problem is only a note. @param {Query} query */
export function offer(query) {
  opened = opened.then(() => tryToOpen(query));
}

/** @param {Query} query */
async function tryToOpen(query) {
  /** @type {HTMLDialogElement} */ (byId("levels")).close();
  tell([say("loading.level")], "busy");
  await new Promise((shown) => setTimeout(shown, 30));
  try {
    await openLevel(query);
  } catch (error) {
    if (!(error instanceof Problem)) console.error(error);
    tell([say("editor.not-opened"), /** @type {Error} */ (error).message], "bad");
  }
}

/**
 * Files may be picked or dropped before the editor is `ready`, during play, or over an error.
 * @param {Promise<unknown>} ready @param {() => unknown} backToDesk
 */
export function acceptLevels(ready, backToDesk) {
  /** Pictures that come with a level or a script are its paint. @param {File[]} files */
  async function take(files) {
    await ready;
    if (!files.length || !page) return;
    if (!isEditing()) await backToDesk();
    const addresses = files.map(addDroppedFile);
    offer({ level: addresses.find((_, n) => !files[n].type.startsWith("image/")) ?? addresses[0] });
  }
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  picker.onchange = () => {
    take([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be picked again
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
