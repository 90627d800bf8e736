// Whose work this is, on a computer that pupils share. In an LMS it is whoever has logged in.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Words } from "../runtime/types.js" */

import { gradebook } from "../runtime/scorm/gradebook.js";
import { isScorm } from "../runtime/scorm/lms.js";
import { actionButton, closeDialog, showDialog } from "./dialog.js";
import { byId, make } from "./dom.js";
import { say, spell } from "./words.js";

/** @typedef {{number: number, name: string, about: Words, removed: boolean}} Pupil */

/** @type {PythonObject["call"]} */
let ask;
/** @type {() => void} */
let showWork;
let typedName = ""; // in the name field, and not given to a pupil yet

/**
 * @param {typeof ask} askPage calls the page in Python, which has `pupils`, `pupil_list` and `pupil_name`
 * @param {typeof showWork} onSwitch shows the work of the pupil who has been chosen
 */
export function startPupils(askPage, onSwitch) {
  [ask, showWork] = [askPage, onSwitch];
}

/** @returns {{current: Pupil, others: Pupil[]}} */
const pupilList = () => ask("pupil_list");

/** @param {Pupil} pupil */
const nameOf = ({ name, number }) => name || say("work.pupil", { number: number + 1 });

/** @param {Pupil} pupil */
const progressOf = ({ about }) => spell(about);

/** Empty if the pupil has given none. @returns {string} */
export const pupilName = () => gradebook.name() || ask("pupil_name");

export function showPupil() {
  byId("pupil").textContent = pupilName() || say("work.no-name");
}

/** @param {number} number */
function switchTo(number) {
  ask("pupils.choose", number);
  showWork();
}

/** @param {string} name */
function addPupil(name) {
  typedName = "";
  ask("pupils.add", name);
  showWork();
}

/** Another tab has changed the pupil, so an open dialog is about someone else. */
export function closePupilDialog() {
  typedName = "";
  closeDialog();
}

/** @param {string} name */
function rename(name) {
  ask("pupils.rename", name);
  showPupil();
}

/** The pupil's name, then `actions`, then the other pupils. @param {string} title @param {Node[]} actions */
export function showPupilDialog(title, ...actions) {
  const showAgain = withName(() => showPupilDialog(title, ...actions));
  const dialog = showDialog("work", title, nameField(), ...actions, ...pupilActions(showAgain));
  dialog.onclose = () => takeName();
}

/** Gives a function that deals with a name that was just typed, and then calls `act`. @param {() => unknown} act */
export const withName = (act) => () => takeName(act);

function nameField() {
  const readOnly = Boolean(gradebook.name());
  const field = make("input", { value: pupilName(), maxLength: 100, dir: "auto", readOnly });
  field.autocomplete = "off";
  // It is not taken when the focus leaves: a question would replace a button that is being pressed.
  field.oninput = () => {
    typedName = field.value.trim() === pupilName() ? "" : field.value.trim();
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or it would press a button of the question
    takeName();
  };
  return make("label", {}, say("work.name"), field);
}

/** @param {string} name */
const isCurrentPupil = (name) =>
  isScorm || ask("pupils.owner", name) === pupilList().current.number;

/** @param {() => unknown} next is not called if the name turns out to be another pupil's */
function takeName(next = () => {}) {
  const name = typedName;
  typedName = "";
  const keep = () => {
    if (name) rename(name);
    next();
  };
  if (!name || isCurrentPupil(name)) keep();
  else askWhoTyped(name, keep);
}

/**
 * Another name may mean another pupil, or only a better spelling.
 * @param {string} name @param {() => void} keep gives the name to the current pupil
 */
function askWhoTyped(name, keep) {
  const { current, others } = pupilList();
  const numbers = ask("pupils.named", name);
  const known = others.filter((pupil) => numbers.includes(pupil.number));
  const before = current.name
    ? say("work.rename.about", { name: current.name })
    : progressOf(current);
  showDialog(
    "choice",
    say("work.who"),
    ...known.map(continueButton),
    newPupilButton(name, () => addPupil(name)),
    actionButton("person", say("work.rename", { name }), keep, before),
  );
}

/**
 * Switch to the pupil whose file this is, and then open it. If that is not clear, ask.
 * @param {string} file its name @param {{pupil: string, owner: number | null}} found in it
 * @param {(note: string) => void} open is given a sentence to show if the pupil has changed
 */
export function asOwner(file, { pupil: name, owner }, open) {
  const { current, others } = pupilList();
  const openWithNote = () => open(say("work.now", { name: nameOf(pupilList().current) }));
  /** @param {number} number */
  function openAs(number) {
    if (number === current.number) return open("");
    switchTo(number);
    openWithNote();
  }
  function openAsNew() {
    addPupil(name);
    openWithNote();
  }
  if (isScorm) return open("");
  if (owner !== null) return openAs(owner);

  /** @param {Pupil} pupil @param {string} about */
  const addTo = (pupil, about) =>
    actionButton(
      "person",
      say("work.add-to", { name: nameOf(pupil) }),
      () => openAs(pupil.number),
      about,
    );
  showDialog(
    "choice",
    say("work.whose", { file }),
    newPupilButton(name, openAsNew),
    addTo(current, say("work.add-to.about")),
    ...others.filter(({ removed }) => !removed).map((pupil) => addTo(pupil, progressOf(pupil))),
  );
}

/** @param {string} name @param {() => void} act */
function newPupilButton(name, act) {
  const text = name ? say("work.new-named", { name }) : say("work.new-pupil");
  return actionButton("plus", text, act, say("work.new-pupil.about"));
}

/** @param {Pupil} pupil */
function continueButton(pupil) {
  const text = say(pupil.removed ? "work.bring-back" : "work.carry-on", { name: nameOf(pupil) });
  return actionButton("person", text, () => switchTo(pupil.number), progressOf(pupil));
}

/** The part of "My work" that changes the pupil. @param {() => void} showAgain */
function pupilActions(showAgain) {
  if (isScorm) return [];
  const { others } = pupilList();
  /** @param {Pupil} pupil */
  function row(pupil) {
    const ariaLabel = say("work.remove", { name: nameOf(pupil) });
    const onclick = () => {
      ask("pupils.remove", pupil.number);
      showAgain();
    };
    const remove = make("button", { className: "icon bin", ariaLabel, title: ariaLabel, onclick });
    return make("div", { className: "other" }, continueButton(pupil), remove);
  }
  const removed = others.filter((pupil) => pupil.removed).map(continueButton);
  const summary = make("summary", {}, `${say("work.removed")} (${removed.length})`);
  const about = make("small", {}, say("work.removed.about"));
  return [
    make("h3", {}, say("work.shared")),
    newPupilButton("", () => addPupil(typedName)),
    ...others.filter((pupil) => !pupil.removed).map(row),
    ...(removed.length ? [make("details", {}, summary, about, ...removed)] : []),
  ];
}
