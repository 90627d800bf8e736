// A pupil's work on its way out and back in: as a download, or in the address of a tab of its own.
/** @import { Query } from "../runtime/types.js" */

import { byId } from "../ui/dom.js";
import { offerOwnTab } from "../ui/own-tab.js";
import { saveFile } from "../ui/share.js";
import { say, spell } from "../ui/words.js";
import { currentCode } from "./code-editor.js";
import { outline } from "./course.js";
import { afterChange, markDownloaded, reviewed, showOwn } from "./program.js";
import { asOwner, pupilName } from "./pupils.js";
import { ask } from "./python.js";
import { complain, showNote } from "./verdict.js";

export const MOST_READ = 10_000_000; // bytes of a file; Python's limits are lower

/** @type {(query: Query) => Promise<unknown>} */
let openLesson;

/** @param {typeof openLesson} open */
export function startWorkFiles(open) {
  openLesson = open;
  offerOwnTab(byId("own-tab"), addressWithWork);
}

const listedLessons = () => outline().courses.flatMap(({ lessons }) => lessons);
const courseFileName = () => `${outline().course.id}.work.json`;

/** The program in the editor, which may be a hand-in that the teacher is looking at. */
export function downloadProgram() {
  const { id } = outline().lesson;
  download(currentCode(), reviewed ? reviewed.pupil : pupilName(), `${id}.py`);
  if (!reviewed) markDownloaded([id]);
}

export function downloadCourse() {
  download(ask("files.course_file", pupilName()), pupilName(), courseFileName());
  markDownloaded(listedLessons().map(({ id }) => id));
}

/** The name tells one pupil's file from the others'. @param {string} text @param {string} pupil @param {string} name */
function download(text, pupil, name) {
  const words = pupil.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  saveFile(new Blob([text], { type: "application/octet-stream" }), [...words, name].join("-"));
}

/** A program, or a course's worth. @param {File} file */
export async function openWork(file, isCarried = false) {
  const bytes = await file.slice(0, MOST_READ).arrayBuffer();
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
  asOwner(file.name, found, (note) => open(note).catch(complain));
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

/** @param {string} address */
export function replaceAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // A page in a sandbox may not change its address.
  }
}
