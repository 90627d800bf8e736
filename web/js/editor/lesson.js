// Makes a Python lesson of the open level. What is typed into the form is kept with the draft.

import { addDroppedFile } from "../runtime/dropped.js";
import { formValues, onSubmit, openDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { linkTo, MAX_ADDRESS, saveFile, share } from "../ui/share.js";
import { say, spell } from "../ui/words.js";
import { askLessonMaker, complain, showCells, tellAboutCells } from "./cells.js";
import { facts, finishTyping } from "./desk.js";
import { current } from "./drafts.js";

const form = /** @type {HTMLFormElement} */ (byId("lesson-form"));
const [size, version, uses] = ["cell-size", "lesson-version", "lesson-uses"].map(
  (id) => /** @type {HTMLSelectElement} */ (byId(id)),
);

const answers = () => formValues(form);
const usualTitle = () => facts.title || say("maze.untitled");

/** @param {string | number} value @param {string} label */
const option = (value, label = String(value)) => make("option", { value: String(value) }, label);

export async function showLessonForm() {
  finishTyping();
  try {
    const usual = { task: say("editor.lesson.usual-task"), starter: "forward()\n" };
    const known = await askLessonMaker("first_answers");
    await fillIn(current?.head.lesson ?? { title: usualTitle(), ...usual, ...known });
    await checkCells();
    openDialog(byId("lesson"));
  } catch (error) {
    complain(/** @type {Error} */ (error));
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
  const { lessons, id } = await askLessonMaker("earlier", answers().title);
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
  const survey = await showCells();
  size.replaceChildren(...survey.sizes.map((px) => option(px)));
  size.value = String(survey.size);
  byId("lesson-extent").textContent = spell(survey.extent);
  byId("lesson-problem").textContent = survey.faults.map(spell).join("\n");
  return !survey.faults.length;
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
    tellAboutCells();
  };
}
