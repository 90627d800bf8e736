// The gallery: the pupil's own games, and the examples with their pictures.
/** @import { Example } from "./words.js" */

import { addToHistory } from "../runtime/query.js";
import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { say, sayTime } from "../ui/words.js";
import { takeBackLevels } from "./levels.js";
import { attempt, showNote } from "./notes.js";
import { openProject, refresh, show } from "./project.js";
import { ask } from "./python.js";
import { wordsFor } from "./words.js";

/** Times are in seconds. @typedef {{id: string, name: string, example: string, time: number, deleted: number}} Listed */

/** @returns {Listed[]} */
const listProjects = () => ask("projects");

export function startGallery() {
  byId("show-gallery").onclick = () =>
    attempt(async () => {
      addToHistory();
      ask("close");
      await show();
      byId("new-game").focus({ preventScroll: true });
    });
  byId("new-game").onclick = () => choose(() => ask("open_new", say("studio.new-name")).then(show));
  byId("pick-game").onclick = () => byId("game-file").click();
  byId("show-arcade").onclick = () => location.assign(keepLanguage("arcade.html"));
  byId("show-deleted").onclick = showDeleted;
}

export async function showGallery() {
  const all = listProjects();
  const own = all.filter(({ deleted }) => !deleted);
  byId("projects").replaceChildren(...own.map(projectCard));
  byId("no-games").hidden = own.length > 0;
  byId("show-deleted").hidden = own.length === all.length;
  if (!byId("examples").firstChild) {
    byId("examples").replaceChildren(...(await ask("examples")).map(exampleCard));
  }
}

/** The card that had the focus is gone after this, so Run gets it. @param {() => unknown} open */
const choose = (open) =>
  attempt(async () => {
    addToHistory();
    await open();
    byId("run").focus();
  });

/** @param {string} id */
const chooseProject = (id) => choose(() => openProject(id).then(takeBackLevels));

/** It becomes a project of the pupil's only when it is changed. @param {string} asked */
export async function openExample(asked) {
  /** @type {Example} */
  const example = await ask("find_example", asked);
  const earlier = await ask("open_example", example.name, wordsFor(example).title);
  await show();
  if (!earlier) return;
  showNote(say("studio.have-copy", { name: earlier.name }), {
    offer: [say("studio.open-copy"), () => chooseProject(earlier.id)],
  });
}

/**
 * Give an element an example's picture, as `--picture`. tests/pictures.py takes them.
 * @param {HTMLElement} element @param {string} example
 */
export async function showExamplePicture(element, example) {
  element.dataset.example = example;
  element.style.removeProperty("--picture");
  try {
    const { default: file } = await import(`../../art/examples/${example}.webp`);
    const address = new URL(`assets/${file}`, location.href);
    if (element.dataset.example === example)
      element.style.setProperty("--picture", `url("${address}")`);
  } catch {
    // It has none, and shows a plain colour.
  }
}

/** @param {string} example @param {string} title @param {string} about @param {() => unknown} onclick */
function card(example, title, about, onclick) {
  const words = [make("b", {}, make("bdi", {}, title)), make("small", {}, about)];
  const button = make("button", { className: "game-card", onclick }, ...words);
  showExamplePicture(button, example);
  return button;
}

/** @param {Example} example */
function exampleCard(example) {
  const { title, about } = wordsFor(example);
  const button = card(example.name, title, about, () => choose(() => openExample(example.name)));
  button.dataset.number = String(example.number);
  return make("li", {}, button);
}

/** @param {Listed} project */
function projectCard({ id, name, example, time }) {
  /** @param {string} icon @param {string} label @param {() => unknown} act */
  const tool = (icon, label, act) =>
    make("button", {
      className: `icon ${icon}`,
      ariaLabel: label,
      title: label,
      onclick: () => attempt(act),
    });
  return make(
    "li",
    {},
    card(example, name, sayTime(time * 1000), () => chooseProject(id)),
    tool("copy", say("studio.copy", { name }), () => changeList("copy", id)),
    tool("bin", say("studio.delete", { name }), () => deleteProject(id, name)),
  );
}

/** @param {"copy" | "set_deleted"} method @param {unknown[]} values */
async function changeList(method, ...values) {
  ask(method, ...values);
  await refresh();
  (byId("projects").querySelector("button") ?? byId("new-game")).focus({ preventScroll: true });
}

/** @param {string} id @param {string} name */
async function deleteProject(id, name) {
  await changeList("set_deleted", id, true);
  showNote(say("studio.was-deleted", { name }), {
    offer: [say("work.restore"), () => changeList("set_deleted", id, false)],
  });
}

function showDeleted() {
  const deleted = listProjects().filter((project) => project.deleted);
  const buttons = deleted.map(({ id, name, time }) => {
    const restore = () => attempt(() => changeList("set_deleted", id, false));
    return actionButton("undo", say("work.bring-back", { name }), restore, sayTime(time * 1000));
  });
  showDialog(
    "deleted",
    say("studio.deleted"),
    make("p", {}, say("studio.deleted.about")),
    ...buttons,
  );
}
