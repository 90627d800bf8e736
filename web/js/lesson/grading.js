// Grades a class's programs, one after another and each in a sandbox of its own, into a table.
/** @import { Query, Words } from "../runtime/types.js" */

import gradingPhrases from "phrases:grading";
import zipPhrases from "phrases:zips";
import { postToHost } from "../runtime/embedding.js";
import { closeDialog, showDialog } from "../ui/dialog.js";
import { flags, make } from "../ui/dom.js";
import { saveFile } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { addWords, say, spell } from "../ui/words.js";
import { outline } from "./course.js";
import { review } from "./program.js";
import { ask } from "./python.js";
import { runInSandbox, warmUp } from "./sandbox.js";
import { plainText } from "./words.js";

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
 * @property {Words} [warning] that the file has someone else's name inside
 * @property {boolean} [unknownLesson] the file seems to be named for a lesson that is not here
 * @property {boolean} [isFinal] another try would change nothing
 */

addWords(gradingPhrases);
addWords(zipPhrases);

const COLUMNS = ["file", "pupil", "lesson", "result", "message"];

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

  /** @param {Row} row */
  async function openProgram({ file, code, pupil, lesson: id }) {
    closeDialog();
    await openLesson(course.lessons.find((each) => each.id === id)?.query ?? { lesson: id });
    review(file, code ?? "", pupil);
  }

  /**
   * @param {boolean} whole every lesson in the course files, or just this one
   * @param {Row[]} rows those that have a result keep it
   */
  async function grade(whole, rows = ask("grading.rows", whole)) {
    currentGrading = new AbortController();
    const { signal } = currentGrading;
    const { id, title } = whole ? course : lesson;
    const withLessons = whole || rows.some((row) => row.lesson !== id);
    const table = makeTable(rows, withLessons, openProgram);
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
    showTable = () => showDialog("class", heading, status, progress, buttons, table.element);
    showTable();

    /** If the sandbox cannot start, the other rows do not wait for it. @type {string | undefined} */
    let problem;
    for (const [n, row] of rows.entries()) {
      status.textContent = say("class.progress", { number: n + 1, total: rows.length });
      const onRetry = () => status.append(" ", say("mistake.trying-again"));
      try {
        if (row.passed === undefined && !problem) {
          Object.assign(row, await gradeRow(row, signal, onRetry));
        }
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        problem = error.message;
      }
      if (row.passed === undefined) Object.assign(row, { passed: null, message: problem });
      if (thisClass !== latestClass) return;
      table.update(n);
      progress.value = n + 1;
    }
    status.replaceChildren(...summary(rows));
    progress.hidden = true;
    buttons.replaceChildren(button("class.csv", () => saveCsv(rows, id)));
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

/** @param {Row} row @param {AbortSignal} stop @param {() => void} onRetry */
async function gradeRow({ lesson, code, unknownLesson }, stop, onRetry) {
  const stopped = { passed: null, message: say("class.stopped") };
  if (stop.aborted) return stopped;
  const running = runInSandbox(ask("grading.job", lesson, code), stop, onRetry);
  warmUp(); // the next worker, on another core
  const outcome = await running;
  if (stop.aborted) return stopped;
  const verdict = ask("grading.judge", lesson, code, outcome);
  if (!unknownLesson || verdict.passed !== false) return verdict;
  return { passed: null, message: say("class.unknown-lesson"), isFinal: true };
}

/** @param {Row} row */
const isUnfinished = ({ passed, code, isFinal }) => passed === null && code !== null && !isFinal;

/** @param {Row} row @returns {Row} */
const waitingAgain = (row) => ({ ...row, passed: undefined, message: "" });

/** @param {Row} row */
const resultOf = ({ passed }) =>
  passed === undefined ? "waiting" : passed === null ? "ungraded" : passed ? "passed" : "failed";

/** @param {Row[]} rows */
function summary(rows) {
  const counts = { passed: 0, failed: 0, ungraded: 0, waiting: 0 };
  for (const row of rows) counts[resultOf(row)] += 1;
  const number = new Set(rows.filter((row) => row.warning).map((row) => row.file)).size;
  const warnings = number ? [warningLine(say("class.other-names", { number }))] : [];
  return [say("class.summary", counts), ...warnings];
}

/** @param {string} text */
const warningLine = (text) => make("strong", { className: "warning" }, text);

/** @param {Row} row */
const verdictText = (row) => (row.passed === undefined ? "" : plainText(row));

/** @param {Row} row */
const fullMessage = (row) =>
  row.warning ? `${verdictText(row)} ${plainText({ message: row.warning })}` : verdictText(row);

/** @param {Row} row */
function resultToPost(row) {
  const { file, pupil, lesson, passed } = row;
  return { file, pupil, lesson, passed, message: fullMessage(row) };
}

/** A row's texts, in the order of COLUMNS. @param {Row} row @param {string} message */
const texts = (row, message) => [
  row.file,
  row.pupil,
  row.title,
  say(`class.${resultOf(row)}`),
  message,
];

/** @param {Row[]} rows @param {boolean} withLessons @param {(row: Row) => void} openProgram */
function makeTable(rows, withLessons, openProgram) {
  const wanted = [true, rows.some(({ pupil }) => pupil), withLessons, true, true];
  /** @param {Row} row */
  function tableRow(row) {
    const cells = texts(row, verdictText(row)).map((text, n) => {
      const words = make("bdi", {}, text);
      const opens = n === 0 && row.code !== null;
      const content = opens ? make("button", { onclick: () => openProgram(row) }, words) : words;
      return make("td", { className: COLUMNS[n] }, content);
    });
    if (row.warning) cells.at(-1)?.append(warningLine(spell(row.warning)));
    return make("tr", { className: resultOf(row) }, ...cells.filter((_, n) => wanted[n]));
  }
  const heads = COLUMNS.map((name) => make("th", { scope: "col" }, say(`class.${name}`)));
  const head = make("thead", {}, make("tr", {}, ...heads.filter((_, n) => wanted[n])));
  const body = make("tbody", {}, ...rows.map(tableRow));
  return {
    element: make("table", {}, head, body),
    update: (/** @type {number} */ n) => body.rows[n].replaceWith(tableRow(rows[n])),
  };
}

/** @param {Row[]} rows @param {string} name */
function saveCsv(rows, name) {
  const text = ask("grading.csv", [
    COLUMNS.map((each) => say(`class.${each}`)),
    ...rows.map((row) => texts(row, fullMessage(row))),
  ]);
  saveFile(new Blob([text], { type: "text/csv" }), `${name}-results.csv`);
}

/** @param {string} key @param {() => unknown} onclick */
const button = (key, onclick) => make("button", { onclick }, say(key));
