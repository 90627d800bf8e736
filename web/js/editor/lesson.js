// Makes a Python lesson of the open level: its cells on the plan, and its form.
/** @import { CellReport } from "./types.js" */

import { addDroppedFile } from "../runtime/dropped.js";
import { formValues, onSubmit, openDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { linkTo, MAX_ADDRESS, saveFile, share } from "../ui/share.js";
import { say, spell } from "../ui/words.js";
import { current } from "./drafts.js";
import { hasNote, showNote } from "./notes.js";
import { updateOverlay } from "./overlay.js";
import { finishTyping, listen, page, send, state } from "./state.js";

// The cells, and what does not fit them. They are found again after each edit.

const DEBOUNCE = 250; // ms after the last edit

/** @type {CellReport | undefined} */
let cellReport;
let timer = 0;

/**
 * Call a method of the LessonMaker in pyengine/bridge/editor/lesson.py. Throws if it has a problem.
 * @param {string} method @param {unknown[]} values
 */
async function askLessonMaker(method, ...values) {
  const request = { method, values, format_one: current?.head.formatOne };
  try {
    return await page.call("lesson", request);
  } finally {
    send(); // what it has noted in the level gets stored
  }
}

/** @returns {Promise<CellReport>} */
async function showCells() {
  clearTimeout(timer); // not after the answer: an edit may come while we wait, and set it again
  const found = await askLessonMaker("cell_report");
  cellReport = found;
  updateOverlay({ cellReport });
  return found;
}

function showCellsNote() {
  if (cellReport?.faults.length) showNote(cellReport.faults.map(spell), "bad");
  else if (cellReport) showNote([say("editor.lesson.fits", { extent: cellReport.extent })], "good");
}

/** @param {Error} error */
const showErrorNote = ({ message }) => showNote([message], "bad");

async function updateCells() {
  const wasWrong = cellReport?.faults.length;
  const { faults } = await showCells();
  if ((faults.length || wasWrong) && !hasNote()) showCellsNote();
}

listen((batch, isNewDraft) => {
  const isShown = state.lesson || (!isNewDraft && cellReport?.middles.length);
  if (isNewDraft || (batch.entry && !isShown)) {
    clearTimeout(timer);
    cellReport = undefined;
    updateOverlay({ cellReport });
  }
  if (isShown && (isNewDraft || batch.entry || batch.state.grid)) {
    clearTimeout(timer);
    // The first check stores the cells of a lesson that has none, so it must not wait for an edit.
    const delay = isNewDraft || batch.state.lesson ? 0 : DEBOUNCE;
    timer = window.setTimeout(() => updateCells().catch(showErrorNote), delay);
  } else if (batch.state.tool && cellReport?.faults.length) showCellsNote();
});

// The form. What is typed into it is kept with the draft.

const form = /** @type {HTMLFormElement} */ (byId("lesson-form"));
const [size, version, uses] = ["cell-size", "lesson-version", "lesson-uses"].map(
  (id) => /** @type {HTMLSelectElement} */ (byId(id)),
);

const answers = () => formValues(form);
const usualTitle = () => state.title || say("maze.untitled");

/** @param {string | number} value @param {string} label */
const option = (value, label = String(value)) => make("option", { value: String(value) }, label);

export async function showLessonForm() {
  finishTyping();
  try {
    const usual = { task: say("editor.lesson.usual-task"), starter: "forward()\n" };
    const known = await askLessonMaker("form_defaults");
    await fillIn(current?.head.lesson ?? { title: usualTitle(), ...usual, ...known });
    await checkCells();
    openDialog(byId("lesson"));
  } catch (error) {
    showErrorNote(/** @type {Error} */ (error));
  }
}

/** @param {Record<string, string>} kept */
function fillIn(kept) {
  if (kept.uses && ![...uses.options].some(({ value }) => value === kept.uses)) {
    uses.append(option(kept.uses));
  }
  for (const field of form.elements) {
    const input = /** @type {HTMLInputElement} */ (field);
    if (input.type === "checkbox") input.checked = input.name in kept;
    else if (input.name) input.value = kept[input.name] ?? "";
  }
  return offerVersions(kept.id);
}

/**
 * Once a lesson has been made, the next file is a new version of it, or a new lesson.
 * @param {string} [chosen] an id, or "new". Without it, the title decides.
 */
async function offerVersions(chosen) {
  /** @type {{lessons: {id: string, title: string}[], id: string}} */
  const { lessons, id } = await askLessonMaker("earlier_lessons", answers().title);
  const earlier = lessons.map(({ id, title }) => {
    const isDouble = lessons.some((other) => other.title === title && other.id !== id);
    return option(id, say("editor.lesson.same", { title: isDouble ? `${title} (${id})` : title }));
  });
  version.replaceChildren(...earlier, option("new", say("editor.lesson.new")));
  version.value = chosen ?? id;
  version.value ||= id;
  byId("lesson-earlier").hidden = version.disabled = !lessons.length;
}

/** True if everything fits them. */
async function checkCells() {
  const cellReport = await showCells();
  size.replaceChildren(...cellReport.sizes.map((px) => option(px)));
  size.value = String(cellReport.size);
  byId("lesson-extent").textContent = spell(cellReport.extent);
  byId("lesson-problem").textContent = cellReport.faults.map(spell).join("\n");
  return !cellReport.faults.length;
}

function keepAnswers() {
  if (!current) return;
  current.head.lesson = answers();
  current.add('{"actions": []}'); // it counts as an edit, so that another tab cannot overwrite it
}

/** @param {string} way "save", "share" or "try" */
async function publish(way) {
  if (!(await checkCells())) return byId("lesson-problem").scrollIntoView({ block: "nearest" });
  const { name, text, id } = await askLessonMaker("file", answers(), usualTitle());
  await offerVersions(id);
  if (current?.head.lesson) keepAnswers();
  const file = new File([text], name, { type: "application/json" });
  if (way === "save") return saveFile(file, name);
  const lesson = addDroppedFile(file);
  const offer = { page: "lesson.html", title: answers().title, query: { lesson }, files: [lesson] };
  if (way === "share") return share(offer);
  const link = await linkTo(offer.page, offer.query, offer.files);
  if (link.length > MAX_ADDRESS) throw new Error(say("share.too-large"));
  await current?.store();
  location.assign(link);
}

/** @param {Error} error */
function showProblem({ message }) {
  byId("lesson-problem").textContent = message;
}

export function makeLessonForm() {
  form.oninput = async ({ target }) => {
    if (target === size) return;
    if (/** @type {HTMLInputElement} */ (target).name === "title") await offerVersions();
    keepAnswers();
  };
  size.onchange = () =>
    askLessonMaker("choose_size", Number(size.value)).then(checkCells).catch(showProblem);
  onSubmit(form, (way) => void publish(way).catch(showProblem));
  byId("lesson-plan").onclick = () => {
    /** @type {HTMLDialogElement} */ (byId("lesson")).close();
    showCellsNote();
  };
}
