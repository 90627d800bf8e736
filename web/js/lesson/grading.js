// Grades a class's programs, one after another and each in a sandbox of its own.
/** @import { Query, Words } from "../runtime/types.js" */
/** @import { FailedCase } from "./failed-case.js" */

import gradingPhrases from "phrases:grading";
import zipPhrases from "phrases:zips";
import { postToHost } from "../runtime/embedding.js";
import { closeDialog, showDialog } from "../ui/dialog.js";
import { flags, make } from "../ui/dom.js";
import { saveFile } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { addWords, say } from "../ui/words.js";
import { ClassResults, fullMessage, isUnfinished } from "./class-results.js";
import { listedLessons, outline } from "./course.js";
import { review } from "./program.js";
import { ask } from "./python.js";
import { runInSandbox, warmUp } from "./sandbox.js";

/**
 * @typedef {{name: string, file: File}} HandIn
 * @typedef {object} Row
 * @property {string} file
 * @property {string} pupil
 * @property {string} lesson
 * @property {string} title
 * @property {string | null} code
 * @property {boolean | null} [passed] null for "not graded"; missing while it waits to be graded
 * @property {Words} message
 * @property {FailedCase | null} [case]
 * @property {boolean} [extra] the lesson is an optional one
 * @property {boolean} [isMissing] a course file has no program for this lesson
 * @property {Words} [warning] that the file has someone else's name inside
 * @property {boolean} [unknownLesson] the file seems to be named for a lesson that is not here
 * @property {boolean} [isFinal] another try would change nothing
 */

addWords(gradingPhrases);
addWords(zipPhrases);

let currentGrading = new AbortController();
let latestClass = 0;
/** Shows the last table again, if there has been one. @type {(() => void) | undefined} */
export let showTable;

/** @param {HandIn[]} handIns @param {(query: Query) => Promise<unknown>} openLesson */
export async function gradeClass(handIns, openLesson) {
  currentGrading.abort();
  const thisClass = ++latestClass;
  const { course, lesson } = outline();
  showDialog("class", say("class.title"), make("p", { role: "status" }, say("class.reading")));
  await ask("start_grading", Boolean(flags.export));
  if (thisClass !== latestClass) return;
  const maxBytes = ask("grading.most_bytes");
  for (const { name, file } of handIns) {
    const start = file.slice(0, maxBytes + 1);
    const bytes = await start.arrayBuffer().catch(() => null);
    if (thisClass !== latestClass) return;
    ask("grading.add", name, bytes);
  }

  /** A class has many equal programs, and they get equal verdicts. @type {Map<string, object>} */
  const verdicts = new Map();
  const listed = listedLessons();

  /** @param {Row} row */
  async function openProgram({ file, code, pupil, lesson: id }) {
    closeDialog();
    await openLesson(listed.find((each) => each.id === id)?.query ?? { lesson: id });
    review(file, code ?? "", pupil);
  }

  /**
   * @param {boolean} whole every lesson in the course files, or just this one
   * @param {Row[]} rows those that have a result keep it
   */
  async function grade(whole, rows = ask("grading.rows", whole)) {
    currentGrading = new AbortController();
    const { signal } = currentGrading;
    const withLessons = whole || rows.some((row) => row.lesson !== lesson.id);
    const { id, title } = withLessons ? course : lesson;
    const results = new ClassResults(rows, withLessons, openProgram);
    const progress = make("progress", {
      max: rows.length,
      value: 0,
      ariaLabel: say("class.title"),
    });
    const status = make("p", { role: "status" });
    const buttons = make(
      "p",
      { className: "buttons" },
      button("lesson.stop", () => currentGrading.abort()),
    );
    const heading = say("class.heading", { title });
    showTable = () => {
      showDialog("class", heading, status, progress, buttons, ...results.elements);
      results.pressed?.focus();
    };
    showTable();

    /** If the sandbox cannot start, the other rows do not wait for it. @type {string | undefined} */
    let problem;
    for (const [n, row] of rows.entries()) {
      status.textContent = say("class.progress", { number: n + 1, total: rows.length });
      if (row.passed !== undefined) continue;
      const onRetry = () => status.append(" ", say("mistake.trying-again"));
      try {
        if (!problem) Object.assign(row, await gradeRow(row, verdicts, signal, onRetry));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        problem = error.message;
      }
      if (row.passed === undefined) Object.assign(row, { passed: null, message: problem });
      if (thisClass !== latestClass) return;
      results.update(n);
      progress.value = n + 1;
    }
    status.replaceChildren(...results.summary());
    results.showMistakes();
    progress.hidden = true;
    buttons.replaceChildren(
      button("class.csv", () => saveCsv(results.fileLines(), `${id}-results`)),
    );
    if (results.grids.length) {
      const save = () => saveCsv(results.pupilLines(), `${course.id}-pupils`);
      buttons.append(button("class.pupils-csv", save));
    }
    if (rows.some(isUnfinished)) {
      const again = rows.map((row) => (isUnfinished(row) ? waitingAgain(row) : row));
      buttons.append(button("class.again", () => grade(whole, again)));
    }
    if (!whole && ask("grading.has_more_lessons")) {
      buttons.append(button("class.whole-course", () => grade(true)));
    }
    postToHost({ type: "graded", results: rows.map(resultToPost) });
  }
  await grade(false);
}

/**
 * @param {Row} row @param {Map<string, any>} verdicts those that are known, by lesson and code
 * @param {AbortSignal} stop @param {() => void} onRetry
 */
async function gradeRow({ lesson, code, unknownLesson }, verdicts, stop, onRetry) {
  const key = `${lesson} ${code}`;
  let verdict = verdicts.get(key);
  if (!verdict) {
    const stopped = { passed: null, message: say("class.stopped") };
    if (stop.aborted) return stopped;
    const running = runInSandbox(ask("grading.job", lesson, code), stop, onRetry);
    warmUp(); // the next worker, on another core
    const outcome = await running;
    if (stop.aborted) return stopped;
    verdict = ask("grading.judge", lesson, code, outcome);
    if (verdict.passed !== null) verdicts.set(key, verdict);
  }
  if (!unknownLesson || verdict.passed !== false) return verdict;
  return { passed: null, message: say("class.unknown-lesson"), isFinal: true };
}

/** @param {Row} row @returns {Row} */
const waitingAgain = (row) => ({ ...row, passed: undefined, message: "", case: null });

/** @param {Row} row */
function resultToPost(row) {
  const { file, pupil, lesson, passed, extra } = row;
  return { file, pupil, lesson, passed, message: fullMessage(row), ...(extra && { extra }) };
}

/** @param {(string | number)[][]} lines @param {string} name */
function saveCsv(lines, name) {
  saveFile(new Blob([ask("grading.csv", lines)], { type: "text/csv" }), `${name}.csv`);
}

/** @param {string} key @param {() => unknown} onclick */
const button = (key, onclick) => make("button", { onclick }, say(key));
