// Tells the pupil what the gradebook has, or why it has not.

import gradebookPhrases from "phrases:gradebook";
import { make } from "../../ui/dom.js";
import { addWords, say } from "../../ui/words.js";
import { isScorm } from "./lms.js";

const READING_TIME = 6000; // ms

addWords(gradebookPhrases);
const notice = make("p", { id: "gradebook" });
notice.setAttribute("role", "status");
if (isScorm) document.body.append(notice);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} text @param {string} className */
function show(text, className) {
  clearTimeout(timer);
  notice.className = className;
  if (notice.textContent !== text) notice.textContent = text;
}

/** A game then hides it. A lesson has room to leave it in sight. */
function markReadLater() {
  timer = setTimeout(() => notice.classList.add("read"), READING_TIME);
}

export const showUnrecorded = () => show(say("gradebook.unrecorded"), "unrecorded");

/** @param {{score: string, status: string}} record @param {number} pass */
export function showRecorded({ score, status }, pass) {
  const key = status === "passed" ? "gradebook.passed" : "gradebook.recorded";
  show(score && say(key, { score, pass }), score && "recorded");
  markReadLater();
}

/** @param {boolean} again even if the pupil has read it already */
export function showNoCredit(again) {
  if (notice.textContent && !again) return;
  show(say("gradebook.no-credit"), "no-credit");
  markReadLater();
}
