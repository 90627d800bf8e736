// Files that are dropped or picked: a teacher's lesson, a pupil's own work, or a class's.
/** @import { Query } from "../runtime/types.js" */
/** @import { HandIn } from "./grading.js" */

import { addDroppedFile } from "../runtime/dropped.js";
import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { gradeClass } from "./grading.js";
import { ask } from "./python.js";
import { showProblem } from "./verdict.js";
import { MAX_READ, openWork } from "./work.js";

/** @param {Promise<unknown>} ready @param {(query: Query) => Promise<unknown>} openLesson */
export function acceptFiles(ready, openLesson) {
  /** @param {HandIn[]} files */
  const grade = (files) => gradeClass(files, openLesson).catch(showProblem);

  /** @param {HandIn[]} files @param {(files: HandIn[]) => unknown} otherwise */
  async function openIfLessons(files, otherwise) {
    const lessons = flags.export ? undefined : await lessonAmong(files);
    if (!lessons) return otherwise(files);
    for (const { file } of files) addDroppedFile(file);
    await openLesson({ lesson: addDroppedFile(lessons) });
  }

  /** One file might be the pupil's own, or the last of a class's. @param {HandIn[]} files */
  function gradeOrAsk(files) {
    const [{ name, file }] = files;
    if (files.length > 1 || name !== file.name || /\.zip$/i.test(name)) return grade(files);
    const mine = actionButton("folder", say("file.mine"), () => openWork(file).catch(showProblem));
    showDialog(
      "choice",
      name,
      mine,
      actionButton("cap", say("file.grade"), () => grade(files)),
    );
  }

  /** @param {string} id @param {(files: HandIn[]) => unknown} onFiles */
  function listen(id, onFiles) {
    const input = /** @type {HTMLInputElement} */ (byId(id));
    input.onchange = () => {
      const files = [...(input.files ?? [])].map((file) => ({ name: file.name, file }));
      input.value = ""; // or the same file could not be picked again
      if (files.length) ready.then(() => onFiles(files)).catch(showProblem);
    };
  }
  listen("hand-ins", grade);
  listen("one-file", (files) => openIfLessons(files, ([{ file }]) => openWork(file)));

  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    Promise.all([Promise.all(items.map(filesIn)), ready])
      .then(([found]) => found.flat())
      .then((files) => files.length && openIfLessons(files, gradeOrAsk))
      .catch(showProblem);
  });
}

/** A course comes before the lessons that it lists. Among programs there is none. @param {HandIn[]} files */
async function lessonAmong(files) {
  if (!files.every(({ name }) => /\.json$/i.test(name))) return undefined;
  let best = { rank: 0, file: files[0].file };
  for (const { file } of files) {
    const rank = ask("lesson_file_rank", await file.slice(0, MAX_READ).arrayBuffer());
    if (rank > best.rank) best = { rank, file };
  }
  return best.rank ? best.file : undefined;
}

/** @param {DataTransferItem} item */
async function filesIn(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return filesUnder(entry);
  return file ? [{ name: file.name, file }] : [];
}

/** @param {any} entry a file or a folder @returns {Promise<HandIn[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.sort((a, b) => a.name.localeCompare(b.name));
    for (const inner of batch) found.push(...(await filesUnder(inner)));
  }
}
