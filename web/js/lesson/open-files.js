// Files that are dropped or picked: a teacher's lesson, a pupil's own work, or a class's.
/** @import { Query } from "../runtime/types.js" */
/** @import { HandIn } from "./grading.js" */

import { addDroppedFile } from "../runtime/dropped.js";
import { actionButton, showDialog } from "../ui/dialog.js";
import { flags } from "../ui/dom.js";
import { hasGame, onDrop, onPick, openInStudio } from "../ui/drops.js";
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
  async function openByKind(files, otherwise) {
    if (await isForStudio(files)) return openInStudio(files);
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
    onPick(id, (files) => ready.then(() => onFiles(files)).catch(showProblem));
  }
  listen("hand-ins", grade);
  listen("one-file", (files) => openByKind(files, ([{ file }]) => openWork(file)));

  onDrop((dropping) =>
    Promise.all([dropping, ready])
      .then(([files]) => files.length && openByKind(files, gradeOrAsk))
      .catch(showProblem),
  );
}

/** One game, which may come with its levels and pictures. @param {HandIn[]} files */
async function isForStudio(files) {
  if (files.some(({ name }) => /\.work\b.*\.json$/i.test(name))) return false; // a class's courses
  const [game, ...others] = files.filter((each) => hasGame([each]));
  if (!game || others.length || game.file.size > 2 * MAX_READ) return false;
  return ask("holds_games", game.name, await game.file.arrayBuffer());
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
