// The player's entries in the browser's history. No address can hold a dropped file, so its entry's
// state does. It then outlasts a reload and the Back button, no other tab sees it, and it goes when
// the tab's history does.
/** @import { Query } from "../runtime/types.js" */

import {
  addDroppedFiles,
  droppedFiles,
  fileOf,
  isDropped,
  readDropped,
} from "../runtime/dropped.js";
import { addressOf } from "../runtime/query.js";
import { flags } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";

const FORMAT = 1;
const MAX_BYTES = 15_000_000; // Firefox refuses a state of over 16 MiB

/** @typedef {[name: string, bytes: ArrayBuffer][]} Copies the latest drop last */

/** A frame has no address bar, and must add nothing to its host's Back button. */
const addsEntries = !flags.export && parent === window;

/** @param {Query} query */
export const opensDropped = ({ level, script }) => isDropped(level ?? script);

/** Another drop may replace a file, and one that changes on the disk can no longer be read. */
export async function copyDroppedFiles() {
  /** @type {Copies} */
  const copies = [];
  let room = MAX_BYTES;
  for (const file of droppedFiles()) {
    const bytes = file.size <= room && (await readDropped(file, room).catch(() => undefined));
    if (!bytes) continue;
    copies.push([file.name, bytes]);
    room -= file.size;
  }
  return copies.reverse();
}

/** @param {Copies} copies */
export function restoreDroppedFiles(copies) {
  addDroppedFiles(copies.map(([name, bytes]) => fileOf(name, bytes)));
}

/** For something that its address can open. @param {Query} query @param {boolean} isNew */
export function showInAddress(query, isNew) {
  if (addsEntries) history[isNew ? "pushState" : "replaceState"](null, "", addressOf(query));
  else if (history.state) history.replaceState(null, "");
}

/** @param {Query} link @param {Copies} files @param {boolean} isNew false if it was open already */
export function keepInHistory(link, files, isNew) {
  const state = { format: FORMAT, link, files };
  try {
    if (addsEntries && isNew) history.pushState(state, "", keepLanguage(`?game=${link.game}`));
    else history.replaceState(state, "");
  } catch {
    // A page in a sandbox may not change its history. The files then last until a reload.
  }
}

/** What `keepInHistory` kept here, if anything. @returns {{link: Query, files: Copies} | undefined} */
export const keptInHistory = () => (history.state?.format === FORMAT ? history.state : undefined);
