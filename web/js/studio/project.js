// Shows the project that is open in Python, or the gallery if none is, and saves every edit.

import { fileStore } from "../runtime/file-store.js";
import { replaceAddress } from "../runtime/query.js";
import { storage } from "../runtime/storage.js";
import { extendEditor, focusCode, isShowing, showCode, showKeys } from "../ui/code-editor.js";
import { closeDialog } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { askForPersistentStorage } from "../ui/own-tab.js";
import { closePupilDialog, showPupil, showPupilDialog, startPupils } from "../ui/pupils.js";
import { showVersionsDialog } from "../ui/versions.js";
import { say } from "../ui/words.js";
import { wrapping } from "../ui/wrapping.js";
import { showExamplePicture, showGallery } from "./gallery.js";
import { takeBackLevels } from "./levels.js";
import { attempt, hideNote, showNote } from "./notes.js";
import { ask } from "./python.js";
import { resetGame } from "./running.js";
import { KEY_BAR_WORDS } from "./words.js";

/**
 * @typedef {{name: string, key: string, size: number, isLevel: boolean}} ProjectFile
 * @typedef {object} Project
 * @property {string | null} id null until it is stored: an example or a new game that nobody has changed
 * @property {string} name
 * @property {string} example the name of the one that it began as, if any
 * @property {string} script the name of its .py
 * @property {string} code
 * @property {ProjectFile[]} files
 * @property {(ProjectFile & {time: number})[]} oldFiles
 * @property {Record<string, [mark: string, time: number]>} drafts of its levels, in the level editor
 */

const nameInput = /** @type {HTMLInputElement} */ (byId("name"));

/** @returns {Project | null} */
export const currentProject = () => ask("view");

/** The open project as the player takes it, with its levels as the level editor last left them. */
export async function playableProject() {
  await attempt(takeBackLevels);
  const { script = "", code = "", files: listed = [] } = currentProject() ?? {};
  /** @type {Map<string, BlobPart>} */
  const files = new Map([[script, code]]);
  for (const { name, key } of listed) {
    const bytes = await fileStore.read(key);
    if (bytes) files.set(name, bytes);
  }
  return { script, files };
}

export function startProject() {
  extendEditor(wrapping);
  showKeys(KEY_BAR_WORDS);
  startPupils(ask, () => attempt(openProject));
  byId("show-pupils").onclick = () => showPupilDialog(say("work.who"));
  byId("show-versions").onclick = showVersions;
  byId("make-room").onclick = () => attempt(() => ask("make_room").then(refresh));
  nameInput.onchange = rename;
  nameInput.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the code would get a new line
    focusCode();
  };
  // Long buttons lose their words where there is little room.
  for (const button of byId("bar").querySelectorAll("button:has(span)")) {
    button.setAttribute("title", button.querySelector("span")?.textContent ?? "");
  }

  storage.onChange((key) => key.startsWith("lessons/") && followOtherTabs());
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
  document.addEventListener("visibilitychange", rename);
  addEventListener("beforeunload", (event) => {
    rename();
    if (ask("saving").atRisk) event.preventDefault();
  });
}

/** @param {string} [id] the last one, unless given */
export function openProject(id) {
  ask("open", id);
  return show();
}

/** Call this when Python has opened another project, or has closed it. */
export async function show() {
  const project = currentProject();
  closeDialog();
  hideNote();
  resetGame();
  showExamplePicture(byId("poster"), project?.example ?? "");
  flags.view = project ? "project" : "gallery";
  if (project) {
    nameInput.value = project.name;
    showProjectCode(project);
  }
  await refresh();
}

/** Show all but the code as it is now. */
export async function refresh() {
  showPupil();
  if (!afterChange()) await showGallery();
}

/** Call this when the open project has changed in Python. Gives it. */
export function afterChange() {
  const project = currentProject();
  showSaving();
  showAddress(project);
  document.title = [project?.name, say("studio.title")].filter(Boolean).join(" · ");
  if (project && document.activeElement !== nameInput) nameInput.value = project.name;
  nameInput.defaultValue = project?.name ?? "";
  byId("file-count").textContent = String(project?.files.length || "");
  if (project?.id) askForPersistentStorage();
  return project;
}

function showSaving() {
  const { refused, hasDeleted } = ask("saving");
  byId("unsaved").hidden = !refused;
  byId("make-room").hidden = !hasDeleted;
}

/** So that a reload shows the same. An example's address gives way to the pupil's own copy's. @param {Project | null} project */
function showAddress(project) {
  /** @type {Record<string, string>} */
  const query = project?.id
    ? { project: project.id }
    : project?.example
      ? { example: project.example }
      : { gallery: "1" };
  const wanted = keepLanguage(`?${new URLSearchParams(query)}`);
  if (wanted !== location.search) replaceAddress(wanted);
}

/** @param {Project} project */
function showProjectCode({ code }) {
  showCode(code, (edited) => {
    ask("project.type", edited);
    afterChange();
  });
}

function rename() {
  if (flags.view !== "project" || nameInput.value === nameInput.defaultValue) return;
  ask("project.rename", nameInput.value);
  nameInput.value = afterChange()?.name ?? "";
}

function followOtherTabs() {
  if (ask("follow")) {
    closePupilDialog();
    return attempt(show);
  }
  const project = currentProject();
  if (project && !isShowing(project.code)) showProjectCode(project);
  attempt(refresh);
}

function showVersions() {
  showVersionsDialog(ask("project.versions"), restoreVersion, say("studio.no-versions"));
}

/** @param {string} code */
function restoreVersion(code) {
  ask("project.put", code);
  showProjectCode(/** @type {Project} */ (afterChange()));
  showNote(say("studio.replaced"));
}
