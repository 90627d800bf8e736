// Grades a class's programs, one after another and each in a sandbox of its own, into a table.
/** @import { Query, Words } from "../types.js" */

import ar from "../../lang/grading/ar.json";
import en from "../../lang/grading/en.json";
import nb from "../../lang/grading/nb.json";
import ru from "../../lang/grading/ru.json";
import { flags, make } from "../dom.js";
import { post } from "../embedding.js";
import { save } from "../share.js";
import { Problem } from "../status.js";
import { addWords, say } from "../words.js";
import { outline } from "./course.js";
import { review } from "./program.js";
import { ask } from "./python.js";
import { runInSandbox, warmUp } from "./sandbox.js";
import { closeSheet, showSheet } from "./sheet.js";
import { plainly } from "./words.js";

/**
 * @typedef {{name: string, file: File}} HandIn
 * @typedef {object} Row
 * @property {string} file
 * @property {string} pupil
 * @property {string} lesson
 * @property {string} title
 * @property {string | null} code
 * @property {boolean | null} [passed] null for "not graded"; missing while it waits its turn
 * @property {Words} message
 */

addWords({ en, ru, ar, nb });

const COLUMNS = ["file", "pupil", "lesson", "result", "message"];

let turn = new AbortController();
let latest = 0;
/** Shows the last table again, if there has been one. @type {(() => void) | undefined} */
export let showTable;

/** @param {HandIn[]} handIns @param {(query: Query) => Promise<unknown>} openLesson */
export async function gradeClass(handIns, openLesson) {
  turn.abort();
  const mine = ++latest;
  const { course, lesson } = outline();
  showSheet("class", say("class.title"), make("p", { role: "status" }, say("class.reading")));
  await ask("start_marking", Boolean(flags.export));
  const most = ask("marking.most_bytes");
  for (const { name, file } of handIns) {
    const start = file.slice(0, most + 1);
    const bytes = await start.arrayBuffer().catch(() => null);
    if (mine !== latest) return;
    ask("marking.add", name, bytes);
  }

  /** @param {Row} row */
  async function look({ file, code, lesson: id }) {
    closeSheet();
    await openLesson((course.lessons.find((each) => each.id === id) ?? lesson).query);
    review(file, code ?? "");
  }

  /** @param {boolean} whole every lesson in the course files, or just this one */
  async function grade(whole) {
    turn = new AbortController();
    const { signal } = turn;
    /** @type {Row[]} */
    const rows = ask("marking.rows", whole);
    const { id, title } = whole ? course : lesson;
    const table = newTable(rows, whole, look);
    const progress = make("progress", {
      max: rows.length,
      value: 0,
      ariaLabel: say("class.title"),
    });
    const status = make("p", { role: "status" });
    const buttons = make(
      "p",
      { className: "buttons" },
      button("lesson.stop", () => turn.abort()),
    );
    const heading = say("class.heading", { title });
    showTable = () => showSheet("class", heading, status, progress, buttons, table.element);
    showTable();

    for (const [n, row] of rows.entries()) {
      status.textContent = say("class.progress", { number: n + 1, total: rows.length });
      if (row.code !== null) Object.assign(row, await verdictOn(row, signal));
      if (mine !== latest) return;
      table.update(n);
      progress.value = n + 1;
    }
    status.textContent = say("class.summary", tally(rows));
    progress.hidden = true;
    buttons.replaceChildren(button("class.csv", () => saveCsv(rows, id)));
    if (!whole && ask("marking.has_more_lessons")) {
      buttons.append(button("class.whole-course", () => grade(true)));
    }
    const results = rows.map((row) => {
      return { file: row.file, lesson: row.lesson, passed: row.passed, message: plainly(row) };
    });
    post({ type: "graded", results });
  }
  await grade(false);
}

/** @param {Row} row @param {AbortSignal} stop */
async function verdictOn({ lesson, code }, stop) {
  const stopped = { passed: null, message: say("class.stopped") };
  if (stop.aborted) return stopped;
  try {
    const running = runInSandbox(ask("marking.job", lesson, code), stop);
    warmUp(); // the next cell, on another core
    const outcome = await running;
    return stop.aborted ? stopped : ask("marking.judge", lesson, code, outcome);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { passed: null, message: error.message };
  }
}

/** @param {Row} row */
const resultOf = ({ passed }) =>
  passed === undefined ? "waiting" : passed === null ? "ungraded" : passed ? "passed" : "failed";

/** @param {Row[]} rows */
function tally(rows) {
  const counts = { passed: 0, failed: 0, ungraded: 0, waiting: 0 };
  for (const row of rows) counts[resultOf(row)] += 1;
  return counts;
}

/** A row's texts, in the order of COLUMNS. @param {Row} row */
function texts(row) {
  const message = row.passed === undefined ? "" : plainly(row);
  return [row.file, row.pupil, row.title, say(`class.${resultOf(row)}`), message];
}

/** @param {Row[]} rows @param {boolean} whole @param {(row: Row) => void} look */
function newTable(rows, whole, look) {
  const wanted = [true, rows.some(({ pupil }) => pupil), whole, true, true];
  /** @param {Row} row */
  function line(row) {
    const cells = texts(row).map((text, n) => {
      const words = make("bdi", {}, text);
      const opens = n === 0 && row.code !== null;
      const content = opens ? make("button", { onclick: () => look(row) }, words) : words;
      return make("td", { className: COLUMNS[n] }, content);
    });
    return make("tr", { className: resultOf(row) }, ...cells.filter((_, n) => wanted[n]));
  }
  const heads = COLUMNS.map((name) => make("th", { scope: "col" }, say(`class.${name}`)));
  const head = make("thead", {}, make("tr", {}, ...heads.filter((_, n) => wanted[n])));
  const body = make("tbody", {}, ...rows.map(line));
  return {
    element: make("table", {}, head, body),
    update: (/** @type {number} */ n) => body.rows[n].replaceWith(line(rows[n])),
  };
}

/** @param {Row[]} rows @param {string} name */
function saveCsv(rows, name) {
  const text = ask("marking.csv", [
    COLUMNS.map((each) => say(`class.${each}`)),
    ...rows.map(texts),
  ]);
  save(new Blob([text], { type: "text/csv" }), `${name}-results.csv`);
}

/** @param {string} key @param {() => unknown} onclick */
const button = (key, onclick) => make("button", { onclick }, say(key));
