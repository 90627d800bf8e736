// The program in the editor: the pupil's own, saved at every edit, or one that a teacher looks at.

import { byId, flags } from "../dom.js";
import { post } from "../embedding.js";
import { gradebook } from "../gradebook.js";
import { storage } from "../storage.js";
import { say } from "../words.js";
import { currentCode, showCode } from "./code.js";
import { outline, showCourse } from "./course.js";
import { ask } from "./python.js";
import { outdate, startControls, stop } from "./running.js";
import { showTask } from "./task.js";
import { plainly } from "./words.js";

const LMS_PAUSE = 3000; // ms from an edit to telling the LMS, which is a request to its server

let own = true;
/** Lessons with typing that is neither stored nor downloaded. @type {Set<string>} */
const atRisk = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lmsTimer;

export function startProgram() {
  startControls(judge);
  byId("back-to-own").onclick = showOwn;
  storage.onChange((key) => key.startsWith("lessons/") && followOtherTab());
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTab());
  addEventListener("beforeunload", (event) => {
    if (lmsTimer) tellLms();
    if (atRisk.size) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => lmsTimer && tellLms());
}

/** The open lesson as the pupil left it. */
export function showLesson() {
  showTask();
  showOwn();
}

export function showOwn() {
  own = true;
  byId("review").hidden = true;
  showCode(ask("desk.code"), (code) => {
    outdate();
    ask("desk.type", code);
    afterChange();
  });
  stop();
  showCourse();
  tellLms();
}

/** It can be run, and even changed, but nothing of that is kept. @param {string} file @param {string} code */
export function review(file, code) {
  own = false;
  byId("reviewed").textContent = say("class.viewing", { file });
  byId("review").hidden = false;
  showCode(code, outdate);
  stop();
}

/** Call this when the pupil's code has changed in Python's workbook. */
export function afterChange() {
  const saved = ask("is_saved");
  byId("unsaved").hidden = saved;
  if (saved) atRisk.clear();
  else atRisk.add(outline().lesson.id);
  if (flags.export === "scorm") lmsTimer ??= setTimeout(tellLms, LMS_PAUSE);
}

/** @param {string[]} lessons */
export function markDownloaded(lessons) {
  for (const id of lessons) atRisk.delete(id);
}

function followOtherTab() {
  if (ask("book.follow_pupil")) showLesson();
  else if (own && ask("is_saved") && ask("desk.code") !== currentCode()) showOwn();
  else if (flags.run === "idle") showCourse();
}

/** @param {string} code @param {string | undefined} outcome */
function judge(code, outcome) {
  const verdict = ask("desk.judge", code, outcome, own);
  if (own && verdict.passed !== null) {
    const { passed: won, seconds } = verdict;
    const [level, message] = [outline().lesson.id, plainly(verdict)];
    post({ type: "result", game: "lesson", level, won, score: won ? 100 : 0, seconds, message });
    tellLms();
  }
  return { ...verdict, own };
}

function tellLms() {
  clearTimeout(lmsTimer);
  lmsTimer = undefined;
  if (flags.export !== "scorm") return;
  gradebook.keep(ask("desk.resume_text", gradebook.resume));
  const score = ask("desk.score");
  if (score) gradebook.report(score);
}
