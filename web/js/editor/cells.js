// A lesson's cells on the plan, and what does not fit them. They are found again after each edit.
/** @import { Survey } from "./types.js" */

import { byId } from "../ui/dom.js";
import { say, spell } from "../ui/words.js";
import { facts, listen, page, send } from "./desk.js";
import { current } from "./drafts.js";
import { tell } from "./notes.js";
import { overlay } from "./overlay.js";

const PAUSE = 250; // ms after the last edit

/** @type {Survey | undefined} */
let survey;
let timer = 0;

/**
 * Call a method of the LessonMaker in pyengine/bridge/editor/lesson.py. Throws if it has a problem.
 * @param {string} method @param {unknown[]} values
 */
export async function askLessonMaker(method, ...values) {
  const request = { method, values, format_one: current?.head.formatOne };
  try {
    return await page.call("lesson", request);
  } finally {
    send(); // what it has noted in the level gets stored
  }
}

/** @returns {Promise<Survey>} */
export async function showCells() {
  const found = await askLessonMaker("survey");
  clearTimeout(timer);
  survey = found;
  overlay({ survey });
  return found;
}

export function tellAboutCells() {
  if (survey?.faults.length) tell(survey.faults.map(spell), "bad");
  else if (survey) tell([say("editor.lesson.fits", { extent: survey.extent })], "good");
}

/** @param {Error} error */
export const complain = ({ message }) => tell([message], "bad");

async function update() {
  const wasWrong = survey?.faults.length;
  const { faults } = await showCells();
  if ((faults.length || wasWrong) && !byId("note").firstChild) tellAboutCells();
}

listen((batch, afresh) => {
  const isShown = facts.lesson || (!afresh && survey?.middles.length);
  if (afresh || (batch.entry && !isShown)) {
    clearTimeout(timer);
    survey = undefined;
    overlay({ survey });
  }
  if (isShown && (afresh || batch.entry || batch.facts.grid)) {
    clearTimeout(timer);
    timer = window.setTimeout(() => update().catch(complain), afresh ? 0 : PAUSE);
  } else if (batch.facts.tool && survey?.faults.length) tellAboutCells();
});
