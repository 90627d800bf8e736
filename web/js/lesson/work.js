// "My work": the dialog, a program's earlier versions, and work that is saved to a file or opened
// from one. Work can also be carried to a new tab in the address.
/** @import { Query } from "../runtime/types.js" */

import { replaceAddress } from "../runtime/query.js";
import { onShortcut } from "../ui/code-editor.js";
import { actionButton } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { offerOwnTab } from "../ui/own-tab.js";
import { asOwner, pupilName, showPupilDialog, withName } from "../ui/pupils.js";
import { saveFile } from "../ui/share.js";
import { showVersionsDialog } from "../ui/versions.js";
import { say, spell } from "../ui/words.js";
import { listedLessons, outline } from "./course.js";
import { currentAnswer } from "./prediction.js";
import { afterChange, markDownloaded, reviewed, showOwn } from "./program.js";
import { ask } from "./python.js";
import { showNote, showProblem } from "./verdict.js";

export const MAX_READ = 10_000_000; // bytes of a file; Python's limits are lower

/** @type {(query: Query) => Promise<unknown>} */
let openLesson;

/** @param {typeof openLesson} open */
export function startWork(open) {
  openLesson = open;
  offerOwnTab(byId("own-tab"), addressWithWork);
  byId("show-work").onclick = showWork;
  byId("new-starter").onclick = startAgain;
  byId("download-unsaved").onclick = () => (isCourse() ? downloadCourse() : downloadProgram());
  onShortcut("KeyS", withName(downloadProgram));
}

const isCourse = () => !outline().alone;
const chooseFile = () => byId("one-file").click();

function showWork() {
  showPupilDialog(
    say("work.title"),
    actionButton("download", say("work.program"), withName(downloadProgram)),
    ...(isCourse() ? [courseAction()] : []),
    actionButton("folder", say("work.open"), withName(chooseFile)),
    actionButton("undo", say("work.starter"), withName(startAgain)),
    actionButton("clock", say("work.versions"), withName(showVersions)),
  );
}

function courseAction() {
  const count = ask("files.program_count");
  const about = count ? say("work.course.about", { count }) : say("work.course.empty");
  const button = actionButton("download", say("work.course"), withName(downloadCourse), about);
  button.disabled = !count;
  return button;
}

function showVersions() {
  showVersionsDialog(ask("workspace.versions"), restoreVersion, say("work.no-versions"));
}

function startAgain() {
  ask("workspace.start_again");
  showReplaced();
}

/** @param {string} code */
function restoreVersion(code) {
  ask("workspace.put", code);
  showReplaced();
}

function showReplaced() {
  showOwn();
  afterChange();
  showNote(say("work.replaced"));
}

const courseFileName = () => `${outline().course.id}.work.json`;

/** The program in the editor, which may be a hand-in that the teacher is looking at. */
function downloadProgram() {
  const { id } = outline().lesson;
  download(currentAnswer(), reviewed ? reviewed.pupil : pupilName(), `${id}.py`);
  if (!reviewed) markDownloaded([id]);
}

function downloadCourse() {
  download(ask("files.course_file", pupilName()), pupilName(), courseFileName());
  markDownloaded(listedLessons().map(({ id }) => id));
}

/** The name tells one pupil's file from the others'. @param {string} text @param {string} pupil @param {string} name */
function download(text, pupil, name) {
  const words = pupil.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  saveFile(new Blob([text], { type: "application/octet-stream" }), [...words, name].join("-"));
}

/** Open one program, or a file with all of a course's programs. @param {File} file */
export async function openWork(file, isCarried = false) {
  const bytes = await file.slice(0, MAX_READ).arrayBuffer();
  const found = ask("files.inspect", file.name, bytes);
  if (found.problem) return showNote(spell(found.problem), true);

  /** @param {string} note */
  async function open(note) {
    // What a frame brings may be older than what the pupil has since typed in this tab.
    const opened = ask("files.open", file.name, bytes, isCarried);
    const lesson = listedLessons().find(({ id }) => id === opened.lesson);
    if (lesson && !isCarried && lesson.id !== outline().lesson.id) await openLesson(lesson.query);
    else showOwn();
    afterChange();
    showNote(`${note} ${isCarried ? say("file.carried") : spell(opened.message)}`.trim());
  }
  asOwner(file.name, found, (note) => open(note).catch(showProblem));
}

/** The course file goes in the fragment, which no server sees. */
function addressWithWork() {
  const address = new URL(location.href);
  const fragment = new URLSearchParams(address.hash.slice(1));
  if (ask("files.program_count")) fragment.set("work", ask("files.course_file", pupilName()));
  address.hash = String(fragment);
  return address.href;
}

/** It is then taken out of the address, so that a reload or a bookmark does not bring it again. */
export async function openCarriedWork() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const work = fragment.get("work");
  if (work === null) return;
  await openWork(new File([work], courseFileName()), true);
  fragment.delete("work");
  const address = new URL(location.href);
  address.hash = String(fragment);
  replaceAddress(address.href);
}
