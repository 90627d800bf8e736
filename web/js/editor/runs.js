// The author's own win. After edits the worker plays it again, to see whether it still wins.

import { say, spell } from "../ui/words.js";
import { askWorker } from "./checker.js";
import { current } from "./drafts.js";
import { hasNote, hideNote, showNote } from "./notes.js";
import { listen, page } from "./state.js";

const DEBOUNCE = 500; // ms after the last edit

let timer = 0;
let edits = 0; // so that an answer about an older level can be told from the latest
let needsReplay = false; // Python has not been told which run wins the level as it is now
let isBroken = false; // as far as the author has been told
/** @type {Promise<void> | undefined} */
let replaying;

/** Settles when Python knows which run wins. Until then, asking it would freeze the page. */
export function replayRuns() {
  clearTimeout(timer);
  replaying ??= replayUntilKnown().finally(() => {
    replaying = undefined;
  });
  return replaying;
}

/** The same, with a note for the author who is waiting. */
export async function waitForRuns() {
  if (!needsReplay) return;
  showNote([say("editor.run.replaying")], "busy");
  await replayRuns();
  hideNote();
}

/** @param {unknown} win a Win of pyengine/editor/runs.py */
export async function keepWin(win) {
  const [entry, played] = [page.call("keep_win", win), edits];
  if (entry) current?.add(entry);
  await replayRuns();
  if (played !== edits) return; // it was an edit, or another draft is open
  isBroken &&= !entry;
  showNote([spell(page.call("compare_win", win))], "good");
}

async function replayUntilKnown() {
  while (needsReplay) {
    const asked = edits;
    const win = await askWorker("replay_runs").catch(() => undefined);
    if (asked !== edits) continue;
    needsReplay = false;
    if (win === undefined) return; // with no worker, the page has to play the runs itself
    page.call("accept_win", win);
    if (isBroken === !win || hasNote()) return;
    isBroken = !win;
    showNote([say(win ? "editor.run.back" : "editor.run.broken")], win ? "good" : "plain");
  }
}

listen(({ hasRuns }, isNewDraft) => {
  if (hasRuns === undefined) return;
  clearTimeout(timer);
  edits++;
  needsReplay = hasRuns;
  if (isNewDraft) isBroken = false;
  else if (hasRuns) timer = window.setTimeout(replayRuns, DEBOUNCE);
});
