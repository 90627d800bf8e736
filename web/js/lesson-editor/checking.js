// Tries the teacher's answer and the starter in the sandbox, and says how they did.
/** @import { Words } from "../runtime/types.js" */
/** @import { Form, Review } from "./types.js" */

import { caseTable } from "../lesson/failed-case.js";
import { runInSandbox, warmUp } from "../lesson/sandbox.js";
import { byId, flags, make } from "../ui/dom.js";
import { prose, say, spell } from "../ui/words.js";
import { stateOf } from "./answer.js";
import { showLine } from "./code.js";
import { draftsIn, form, formOf, formsOf, onEdit, set, textIn } from "./drafts.js";
import { button, goToFirstProblem, rebuild, setWithUndo, showProblems } from "./fields.js";
import { chooseMaze } from "./mazes.js";
import { ask } from "./python.js";

const REVIEW_DELAY = 500; // ms after the last edit
const WITH_ADVICE = ["no-answer", "starter-passes", "no-output"];
const FILLED_FIELDS = /** @type {const} */ (["mazes", "calls", "runs"]);

/**
 * What came of trying a lesson.
 * @typedef {object} Finding
 * @property {"fine" | "no-answer" | "locked" | "no-output" | "fails" | "starter-passes" | "program-fails"} kind
 * @property {import("../lesson/verdict.js").Verdict} [verdict] of the program that failed
 * @property {string[]} [lines] more to say
 * @property {Form} [filled] the form, with its empty fields filled in from the answer
 * @property {Record<string, Words>} [wrong] fields that could not be filled in
 */

const box = byId("verdict");
let running = new AbortController();
let timer = 0;

/** What was found is out of date, and so is a check that is under way. */
export function forgetCheck() {
  running.abort();
  clearTimeout(timer);
  flags.run = "idle";
  box.replaceChildren();
}

onEdit((path) => {
  if (path === "id") return;
  forgetCheck();
  timer = window.setTimeout(review, REVIEW_DELAY);
  if (path === "answer") warmUp();
});

/** Show what is wrong beside the fields. @returns {Promise<Review>} */
export async function review(withEmpty = false) {
  const reviewed = form;
  const found = ask("review", reviewed, reviewed.entries ? formsOf(await draftsIn(reviewed)) : {});
  if (reviewed === form) showProblems(found, withEmpty);
  return found;
}

/** False, with the first problem in view, if the form cannot be a lesson yet. @param {Review} found */
export function isReadable({ wrong, empty }) {
  const [first] = [...Object.keys(wrong), ...empty];
  if (first?.startsWith("mazes.")) {
    chooseMaze(Number(first.split(".")[1]));
    rebuild();
  }
  if (first) goToFirstProblem();
  return !first;
}

/**
 * Try the open lesson, or each of the open course's own. True if nothing is wrong.
 * @param {[text: string, act: () => unknown]} [anyway] offered if the lesson works, but has a fault
 */
export async function check(anyway) {
  forgetCheck();
  const found = await review(true);
  if (!isReadable(found)) return false;
  const finding = await whileWorking(form.entries ? tryCourse : (stop) => tryLesson(form, stop));
  if (!finding) return false;
  const isFilled = Boolean(finding.filled && found.toFill.length);
  if (isFilled) {
    for (const name of FILLED_FIELDS) set(name, finding.filled?.[name]);
    rebuild();
  }
  const isComplete = isFilled || !found.toFill.length;
  show(finding, isFilled, isComplete && finding.kind !== "fine" ? anyway : undefined);
  return finding.kind === "fine";
}

/** Let the answer decide every value, output and floor again. */
export async function fillAgain() {
  forgetCheck();
  const emptied = ask("emptied", form);
  /** @type {Review} */
  const found = ask("review", emptied, {});
  found.empty = found.empty.filter((path) => path !== "title" && path !== "task");
  showProblems(found, true);
  const finding = isReadable(found) && (await whileWorking((stop) => tryLesson(emptied, stop)));
  if (!finding) return;
  const { filled } = finding;
  if (filled) {
    const fields = Object.fromEntries(FILLED_FIELDS.map((name) => [name, filled[name]]));
    setWithUndo(fields, say("write.filled"));
  }
  show(finding, false);
}

/** Nothing if an edit has called it off. @param {(stop: AbortSignal) => Promise<Finding>} work */
async function whileWorking(work) {
  running = new AbortController();
  const { signal } = running;
  flags.run = "working";
  showBox("", make("p", {}, say("write.checking")));
  try {
    const finding = await work(signal);
    return signal.aborted ? undefined : finding;
  } finally {
    if (!signal.aborted) forgetCheck();
  }
}

/** @param {Form} lesson @param {string} code @param {AbortSignal} stop */
const run = async (lesson, code, stop) =>
  stop.aborted ? undefined : runInSandbox(ask("job", lesson, code), stop, () => {});

/** @param {Form} lesson @param {AbortSignal} stop @returns {Promise<Finding>} */
async function tryLesson(lesson, stop) {
  if (lesson.kind === "predict") return tryPredictions(lesson, stop);
  if (stateOf(lesson) === "locked") return { kind: "locked" };
  if (!lesson.answer.trim()) return { kind: "no-answer" };
  const outcome = await run(lesson, lesson.answer, stop);
  const { verdict, form: filled, wrong } = ask("judge_answer", lesson, outcome);
  if (Object.keys(wrong).length) return { kind: "fails", wrong };
  if (!verdict.passed) return { kind: "fails", verdict };
  const starter = textIn(lesson.starter, lesson.language);
  const { passed } = ask("judge", filled, starter, await run(filled, starter, stop));
  const lines = hasOneCase(filled) ? [say("write.one-case")] : [];
  return { kind: passed ? "starter-passes" : "fine", filled, lines };
}

/** A failed run shows what its case wants, so a pupil could copy that. @param {Form} lesson */
function hasOneCase({ kind, calls, runs }) {
  const cases = kind === "function" ? calls : kind === "output" ? runs : [];
  return cases.filter(({ call, input }) => call || input).length === 1;
}

/** The program must run in every maze. @param {Form} lesson @param {AbortSignal} stop @returns {Promise<Finding>} */
async function tryPredictions(lesson, stop) {
  const lines = [];
  for (const code of ask("predictions", lesson)) {
    const verdict = ask("judge", lesson, code, await run(lesson, code, stop));
    const { key, values } = verdict.message;
    if (!key?.startsWith("predict.")) return { kind: "program-fails", verdict };
    if (!values.right) return { kind: "no-output" };
    lines.push(say("write.prediction", { number: lines.length + 1, right: values.right }));
  }
  return { kind: "fine", lines };
}

/** @param {AbortSignal} stop @returns {Promise<Finding>} */
async function tryCourse(stop) {
  const lines = [];
  for (const draft of (await draftsIn(form)).values()) {
    const { kind } = await tryLesson(formOf(draft), stop);
    const { title } = draft.head;
    if (kind !== "fine")
      lines.push(say("write.in-lesson", { title, fault: say(`write.found.${kind}`) }));
  }
  return { kind: lines.length ? "fails" : "fine", lines };
}

/** @param {Finding} finding @param {boolean} isFilled @param {Parameters<typeof check>[0]} [anyway] */
function show({ kind, verdict, lines = [], wrong }, isFilled, anyway) {
  const name = form.entries
    ? `course-${kind}`
    : form.kind === "predict" && kind === "fine"
      ? "runs"
      : kind;
  const said = [
    ...(verdict ? [spell(verdict.message)] : []),
    ...(WITH_ADVICE.includes(kind) ? [say(`write.advice.${kind}`)] : []),
    ...(isFilled ? [say("write.filled")] : []),
    ...lines,
  ];
  showBox(
    kind === "fine" ? "passed" : "failed",
    make("h2", {}, say(`write.found.${name}`)),
    ...said.flatMap(prose),
    ...(verdict?.case ? [caseTable(verdict.case)] : []),
    ...(verdict?.detail ? [make("samp", { dir: "ltr", lang: "en" }, verdict.detail)] : []),
  );
  if (anyway) box.append(button("share", ...anyway));
  if (verdict || kind === "locked" || (kind === "no-answer" && !anyway)) {
    showLine(form.kind === "predict" ? "program" : "answer", verdict?.line ?? null);
  }
  box.scrollIntoView({ block: "nearest" });
  if (!wrong) return;
  showProblems({ wrong, empty: [], toFill: [], id: "" }, false);
  goToFirstProblem();
}

/** @param {string} className @param {Node[]} content */
function showBox(className, ...content) {
  box.className = className;
  box.replaceChildren(make("div", { tabIndex: 0 }, ...content));
}
