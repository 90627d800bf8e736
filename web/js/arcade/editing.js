// The teacher's side of the arcade: adding games, making their pictures, and changing the cards.
// A game that comes in is only listed. It runs when someone presses its card, or "Make the pictures".
/** @import { NamedFile } from "../ui/drops.js" */
/** @import { Card } from "./cards.js" */

import { pageQuery, replaceAddress } from "../runtime/query.js";
import { storage } from "../runtime/storage.js";
import { attempt, hideNote, noteIfLarge, showNote } from "../studio/notes.js";
import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { onDrop, onPick, readWanted, takeCarriedFiles } from "../ui/drops.js";
import { keepLanguage } from "../ui/language.js";
import { Problem } from "../ui/status.js";
import { say, sayTime } from "../ui/words.js";
import { canRun, focusCard, showCards, startCards, titleOf } from "./cards.js";
import { makePicture, makePictures } from "./pictures.js";
import { play, startPlaying } from "./playing.js";
import { showPublishDialog } from "./publishing.js";
import { ask, files, startPython } from "./python.js";

/** See StoredCard in pyengine/bridge/arcade/stored.py. @typedef {Card & {file: string, is_tried: boolean, is_out: boolean}} StoredCard */

const nameInput = /** @type {HTMLInputElement} */ (byId("name"));
const progress = /** @type {HTMLProgressElement} */ (byId("pictures-made"));
/** @type {{id: string, title: string, style: string, isSaved: boolean, cards: StoredCard[]}} */
let view;
/** The ids of the cards whose pictures have been asked for. @type {Set<string>} */
let asked = new Set();

const arcade = {
  read: files.read,
  /** @param {Card} card @param {import("./cards.js").Outcome} outcome */
  async keep({ id }, { picture, title, problem }) {
    await ask("keep_picture", id, picture, title, problem);
    refresh();
  },
  tools: cardTools,
};

export async function startEditing() {
  const ready = start();
  /** @param {NamedFile[] | Promise<NamedFile[]>} found */
  const take = (found) => ready.then(() => attempt(async () => addGames(await found)));
  onPick("pick-files", take);
  onPick("pick-folder", take);
  onDrop(take);
  await ready;
}

async function start() {
  const query = pageQuery();
  await startPython();
  startCards(arcade, play);
  byId("to-studio").setAttribute("href", keepLanguage("studio.html?gallery=1"));
  byId("add-files").onclick = byId("choose-files").onclick = () => byId("pick-files").click();
  byId("choose-folder").onclick = () => byId("pick-folder").click();
  byId("make-pictures").onclick = () => attempt(makeMissingPictures);
  byId("show-arcades").onclick = showArcades;
  byId("show-taken-out").onclick = showTakenOut;
  byId("publish").onclick = () => showPublishDialog(ask("view"));
  nameInput.placeholder = say("arcade.name");
  nameInput.oninput = () => change("rename", nameInput.value);
  storage.onChange((key) => key.startsWith("arcades/") && refresh());

  // A class that was dropped on the studio may be another class, so it gets an arcade of its own.
  ask(query.carried ? "open_new" : "open", ...(query.carried ? [] : [query.arcade]));
  refresh();
  if (query.carried) await attempt(() => addCarried(query.carried));
  startPlaying((card) => makePicture(arcade, card));
}

/** @param {string} id */
async function addCarried(id) {
  const carried = await takeCarriedFiles(id);
  if (!carried.length) throw new Problem(say("arcade.drop-again"));
  await addGames(carried);
}

/** @param {NamedFile[]} found */
async function addGames(found) {
  if (!found.length) return;
  noteIfLarge(found);
  const hadCards = view.cards.length > 0;
  const sizes = found.map(({ name, file }) => [name, file.size]);
  const contents = await readWanted(found, ask("files_to_read", sizes));
  const paths = found.map(({ name }) => name);
  const { added, replaced } = await ask("add", paths, ...contents);
  refresh();
  const notes = [added ? say("arcade.added", { number: added }) : say("arcade.none-new")];
  if (replaced) notes.push(say("arcade.replaced", { number: replaced }));
  if (hadCards) showNote(notes.join(" "));
  else hideNote();
  if (added) byId("make-pictures").focus();
}

/** Call a method of Python's that changes the arcade. @param {string} method @param {unknown[]} values */
const change = (method, ...values) =>
  attempt(async () => {
    await ask(method, ...values);
    refresh();
  });

const cardsInArcade = () => view.cards.filter((card) => !card.is_out);
const untried = () => cardsInArcade().filter((card) => canRun(card) && !card.is_tried);

function refresh() {
  view = ask("view");
  const cards = cardsInArcade();
  showCards(cards);
  if (document.activeElement !== nameInput) nameInput.value = view.title;
  document.title = byId("title").textContent = view.title || say("arcade.title");
  byId("gallery").classList.toggle("is-empty", !cards.length);
  byId("show-taken-out").hidden = cards.length === view.cards.length;
  byId("unsaved").hidden = view.isSaved;
  const waiting = untried();
  const isWorking = waiting.some(({ id }) => asked.has(id));
  byId("pictures").hidden = !waiting.length;
  progress.hidden = !isWorking;
  progress.max = asked.size || 1;
  progress.value = asked.size - waiting.filter(({ id }) => asked.has(id)).length;
  byId("make-pictures").hidden = isWorking;
  byId("pictures-about").textContent = say(`arcade.pictures.${isWorking ? "working" : "about"}`);
  replaceAddress(keepLanguage(`?arcade=${view.id}`)); // so that a reload shows the same
}

/** Only those that are there now: a game that is added later waits for a press of its own. */
async function makeMissingPictures() {
  const ids = new Set(untried().map(({ id }) => id));
  const begun = new Set();
  asked = ids;
  refresh();
  focusCard([...ids][0]);
  function nextCard() {
    const card = untried().find(({ id }) => ids === asked && ids.has(id) && !begun.has(id));
    begun.add(card?.id);
    return card;
  }
  try {
    await makePictures(arcade, nextCard);
  } finally {
    ids.clear();
    refresh();
  }
}

/** The pupil's name, which the teacher can mend, and a button to take the game out. @param {Card} card */
function cardTools(card) {
  const { id, pupil, file } = /** @type {StoredCard} */ (card);
  const label = say("arcade.pupil");
  const name = make("input", { value: pupil, dir: "auto", maxLength: 100, autocomplete: "off" });
  Object.assign(name, { ariaLabel: label, placeholder: label });
  name.oninput = () => change("name_pupil", id, name.value);
  const about = say("arcade.take-out", { title: titleOf(card) });
  const out = make("button", { className: "icon bin", ariaLabel: about, title: about });
  out.onclick = () => takeOut(card);
  return [name, out, make("small", { dir: "auto", title: file }, file.split("/").at(-1) ?? "")];
}

/** @param {Card} card */
async function takeOut(card) {
  const title = titleOf(card);
  const place = cardsInArcade().findIndex(({ id }) => id === card.id);
  await change("take_out", card.id, true);
  const next = cardsInArcade()[place] ?? cardsInArcade().at(-1);
  if (next) focusCard(next.id);
  else byId("choose-files").focus();
  showNote(say("arcade.was-taken-out", { title }), {
    offer: [say("work.restore"), () => bringBack(card.id)],
  });
}

/** @param {string} id */
const bringBack = (id) => change("take_out", id, false).then(() => focusCard(id));

function showTakenOut() {
  /** @param {StoredCard} card */
  const button = ({ id, title, pupil, file }) =>
    actionButton(
      "undo",
      say("work.bring-back", { name: title || file }),
      () => bringBack(id),
      pupil,
    );
  showDialog("", say("arcade.taken-out"), ...view.cards.filter((card) => card.is_out).map(button));
}

function showArcades() {
  /** @type {{id: string, title: string, time: number, count: number}[]} */
  const arcades = ask("arcades");
  const others = arcades
    .filter(({ id }) => id !== view.id)
    .map(({ id, title, time, count }) => {
      const about = `${say("arcade.count", { count })} · ${sayTime(time * 1000)}`;
      return actionButton(
        "grid",
        title || say("arcade.title"),
        () => openAnother("open", id),
        about,
      );
    });
  const isStored = others.length < arcades.length;
  showDialog(
    "",
    say("arcade.mine"),
    actionButton("plus", say("arcade.new"), () => openAnother("open_new")),
    ...others,
    ...(isStored ? [actionButton("bin", say("arcade.delete"), askToDelete)] : []),
  );
}

function askToDelete() {
  showDialog(
    "",
    view.title || say("arcade.title"),
    make("p", {}, say("arcade.delete.about")),
    actionButton("bin", say("arcade.delete"), () => openAnother("delete")),
  );
}

/** @param {string} method @param {unknown[]} values */
function openAnother(method, ...values) {
  asked = new Set();
  hideNote();
  return change(method, ...values);
}
