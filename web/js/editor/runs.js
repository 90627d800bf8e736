// The author's own win. After edits the worker plays it again, to see whether it still wins.

import { say, spell } from "../ui/words.js";
import { askWorker } from "./checker.js";
import { current } from "./drafts.js";
import { hasNote, showNote } from "./notes.js";
import { listen, page } from "./state.js";

const DEBOUNCE = 500; // ms after the last edit

let timer = 0;
let edits = 0; // so that an answer about an older level can be told from the latest
let isReplaying = false;
let isBroken = false; // as far as the author has been told

/** @param {unknown} win a Win of pyengine/editor/runs.py */
export function keepWin(win) {
  const { words, entry } = page.call("keep_win", win);
  if (entry) current?.add(entry);
  edits++;
  isBroken &&= !entry;
  showNote([spell(words)], "good");
}

async function replayRuns() {
  if (isReplaying) return replayLater();
  const asked = edits;
  isReplaying = true;
  try {
    const win = await askWorker("replay_runs");
    if (asked !== edits) return;
    page.call("accept_win", win);
    if (isBroken === !win || hasNote()) return;
    isBroken = !win;
    showNote([say(win ? "editor.run.back" : "editor.run.broken")], win ? "good" : "plain");
  } catch {
    // With no answer, the page plays the runs itself before it writes the level.
  } finally {
    isReplaying = false;
  }
}

function replayLater() {
  timer = window.setTimeout(replayRuns, DEBOUNCE);
}

listen(({ entry, hasRuns }, isNewDraft) => {
  if (!entry && !isNewDraft) return;
  clearTimeout(timer);
  edits++;
  if (isNewDraft) isBroken = false;
  else if (hasRuns) replayLater();
});
