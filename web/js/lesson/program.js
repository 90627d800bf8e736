// The program in the editor: the pupil's own, saved at every edit, or one that a teacher looks at.

import { postToHost } from "../runtime/embedding.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { isScorm } from "../runtime/scorm/lms.js";
import { storage } from "../runtime/storage.js";
import { byId, flags } from "../ui/dom.js";
import { askForPersistentStorage } from "../ui/own-tab.js";
import { closePupilDialog, showPupil, startPupils } from "../ui/pupils.js";
import { say, spell } from "../ui/words.js";
import { outline, showCourse } from "./course.js";
import { isShowingAnswer, showAnswer } from "./prediction.js";
import { ask } from "./python.js";
import { onCodeChange, startControls, stop } from "./running.js";
import { showTask } from "./task.js";
import { plainText } from "./words.js";

/** The hand-in that is showing in place of one's own program. @type {{pupil: string} | undefined} */
export let reviewed;
/** Lessons with typing that is neither stored nor downloaded. @type {Set<string>} */
const unsavedLessons = new Set();

export function startProgram() {
  startPupils(ask, showLesson);
  startControls(judge);
  byId("back-to-own").onclick = showOwn;
  storage.onChange((key) => {
    if (isScorm && key.startsWith("attempts/")) mergeAttempt();
    else if (key.startsWith("lessons/")) syncWithStorage();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && syncWithStorage());
  addEventListener("beforeunload", (event) => unsavedLessons.size && event.preventDefault());
  if (isScorm) gradebook.beforeCommit(updateGradebook);
}

/** The open lesson as the pupil left it. */
export function showLesson() {
  showTask();
  showOwn();
  gradebook.saveSoon();
}

export function showOwn() {
  reviewed = undefined;
  byId("review").hidden = true;
  show(ask("workspace.code"), (code) => {
    onCodeChange();
    ask("workspace.type", code);
    afterChange();
  });
  showProgress();
}

/**
 * It can be run, and even changed, but nothing of that is kept.
 * @param {string} file @param {string} code @param {string} pupil
 */
export function review(file, code, pupil) {
  reviewed = { pupil };
  byId("reviewed").textContent = say("class.viewing", { file });
  byId("review").hidden = false;
  show(code, onCodeChange);
  showWhyRunAgain();
}

/** @param {string} code @param {(code: string) => void} onEdit */
function show(code, onEdit) {
  flags.goal = ask("workspace.kind");
  showAnswer(code, onEdit);
  stop();
}

/** Call this when the pupil's code has changed in Python's workbook. */
export function afterChange() {
  const saved = ask("is_saved");
  byId("unsaved").hidden = saved;
  if (saved) unsavedLessons.clear();
  else unsavedLessons.add(outline().lesson.id);
  if (!byId("run-again").hidden) showWhyRunAgain();
  askForPersistentStorage();
  gradebook.saveAfterTyping();
}

/** @param {string[]} lessons */
export function markDownloaded(lessons) {
  for (const id of lessons) unsavedLessons.delete(id);
}

function showProgress() {
  showPupil();
  showWhyRunAgain();
  // While a run is being played, a new tick would show its verdict.
  if (flags.run === "idle" || flags.run === "ended") showCourse();
}

function showWhyRunAgain() {
  const why = !reviewed && ask("workspace.why_run_again");
  byId("run-again").hidden = !why;
  if (!why) return;
  byId("why-run-again").textContent = spell(why.message);
  byId("new-starter").hidden = !why.starter;
  byId("new-starter").textContent = spell(why.button ?? say("work.new-starter"));
}

/** Another tab, or an LMS, may have changed what is stored. */
function syncWithStorage() {
  if (ask("pupils.follow")) {
    closePupilDialog();
    showLesson();
  } else if (!reviewed && ask("is_saved") && !isShowingAnswer(ask("workspace.code"))) showOwn();
  else showProgress();
}

/** @param {string} code @param {string | undefined} outcome */
function judge(code, outcome) {
  const own = !reviewed;
  const verdict = ask("workspace.judge", code, outcome, own);
  if (own && verdict.passed !== null) {
    const { passed: won, seconds } = verdict;
    const { id: level, isExtra } = outline().lesson;
    postToHost({
      type: "result",
      game: "lesson",
      level,
      won,
      score: won ? 100 : 0,
      seconds,
      message: plainText(verdict),
      ...(isExtra && { extra: true }),
    });
    showWhyRunAgain();
    gradebook.saveSoon();
  }
  return { ...verdict, own };
}

/**
 * Show what the LMS and other tabs have of this attempt.
 * @returns {[string | null, number, string]} the resume text, score and status that follow from it
 */
function mergeAttempt() {
  const merged = ask("for_gradebook", gradebook.resumes(), gradebook.pass_mark);
  syncWithStorage();
  return merged;
}

function updateGradebook() {
  const [text, score, status] = mergeAttempt();
  if (text) gradebook.keep(text);
  if (score) gradebook.report(score, status);
}
