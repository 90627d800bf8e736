// Where lesson.html starts: load Python, let it open a lesson, and wait for the pupil.
/** @import { Query } from "../runtime/types.js" */

import { isDropped, linkFilesReady } from "../runtime/dropped.js";
import { postToHost } from "../runtime/embedding.js";
import { python } from "../runtime/python.js";
import { pageQuery, replaceAddress } from "../runtime/query.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { flags } from "../ui/dom.js";
import { linkTo } from "../ui/share.js";
import { showError, showProgress } from "../ui/status.js";
import { translatePage } from "../ui/words.js";
import { outline, showPath, startCourse } from "./course.js";
import { startCompletion } from "./functions.js";
import { acceptFiles } from "./open-files.js";
import { showLesson, startProgram } from "./program.js";
import { ask, startPython } from "./python.js";
import { warmUp } from "./sandbox.js";
import { startTeacher } from "./teacher.js";
import { openCarriedWork, startWork } from "./work.js";

async function start() {
  // The sandbox has a thread of its own, so it starts while the lesson opens.
  await Promise.all([python().then(warmUp), startPython(), linkFilesReady]);
  showProgress("loading.level", 0.95);
  await ask("open", pageQuery(), gradebook.resumes());
  flags.state = "editing";
  startCourse(open);
  startCompletion();
  startProgram();
  startWork(open);
  startTeacher();
  showLesson();
  if (pageQuery().path === "1") showPath();
  await openCarriedWork();
  postToHost({ type: "ready" });
}

/** Open another lesson, and let the address show it, so that a reload comes back to it. @param {Query} query */
async function open(query) {
  await ask("open", { ...query, export: flags.export });
  showLesson();
  const { lang } = pageQuery();
  const here = { ...outline().lesson.query, ...(lang && { lang }) };
  let address = `?${new URLSearchParams(here)}`;
  if (isDropped(query.lesson) && !flags.export) {
    address = await linkTo("lesson.html", here, (await ask("offers"))[0].files);
  }
  if (flags.export !== "scorm") replaceAddress(address);
}

translatePage();
const ready = start();
ready.catch((error) => showError(error));
acceptFiles(ready, open);
