// The "My work" dialog, and a program's earlier versions.

import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { language, say } from "../ui/words.js";
import { outline } from "./course.js";
import { afterChange, showOwn } from "./program.js";
import { nameField, pupilActions } from "./pupils.js";
import { ask } from "./python.js";
import { showNote } from "./verdict.js";
import { downloadCourse, downloadProgram } from "./work-files.js";

const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

export function startWork() {
  byId("show-work").onclick = showWork;
  byId("new-starter").onclick = startAgain;
  byId("rescue").onclick = () => (isCourse() ? downloadCourse() : downloadProgram());
  addEventListener("keydown", (event) => {
    if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    downloadProgram();
  });
}

const isCourse = () => outline().course.lessons.length > 1;

function showWork() {
  showDialog(
    "work",
    say("work.title"),
    nameField(),
    actionButton("download", say("work.program"), downloadProgram),
    ...(isCourse() ? [courseAction()] : []),
    actionButton("folder", say("work.open"), () => byId("one-file").click()),
    actionButton("undo", say("work.starter"), startAgain),
    actionButton("clock", say("work.versions"), showVersions),
    ...pupilActions(showWork),
  );
}

function courseAction() {
  const count = ask("files.program_count");
  const about = count ? say("work.course.about", { count }) : say("work.course.empty");
  const button = actionButton("download", say("work.course"), downloadCourse, about);
  button.disabled = !count;
  return button;
}

function showVersions() {
  /** @type {[number | null, string][]} */
  const versions = ask("desk.versions");
  const cards = versions.map(([time, code]) => {
    const when = time === null ? say("work.passing") : dates.format(time * 1000);
    const restore = actionButton("undo", say("work.restore"), () => bringBack(code), when);
    return make("div", {}, restore, make("pre", { dir: "ltr", tabIndex: 0 }, code));
  });
  const about = make("p", {}, say(cards.length ? "work.versions.about" : "work.no-versions"));
  showDialog("versions", say("work.versions"), about, ...cards);
}

function startAgain() {
  ask("desk.start_again");
  showReplaced();
}

/** @param {string} code */
function bringBack(code) {
  ask("desk.put", code);
  showReplaced();
}

function showReplaced() {
  showOwn();
  afterChange();
  showNote(say("work.replaced"));
}
