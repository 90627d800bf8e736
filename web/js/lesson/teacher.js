// The teacher's menu.

import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, flags, make } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { linkTo, MAX_ADDRESS, share } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { outline } from "./course.js";
import { showTable } from "./grading.js";
import { ask, isTrial } from "./python.js";
import { showProblem } from "./verdict.js";

export function startTeacher() {
  byId("show-teacher").onclick = showMenu;
  byId("show-teacher").hidden = isTrial;
  byId("back-to-class").onclick = () => showTable?.();
}

function showMenu() {
  /** @param {string} icon @param {string} name @param {() => unknown} act */
  const item = (icon, name, act) =>
    actionButton(icon, say(`teacher.${name}`), act, say(`teacher.${name}.about`));
  const isOwn = /\.json$/i.test(outline().lesson.query.lesson);
  const publishing = [
    item("share", "share", () => shareLessons().catch(showProblem)),
    item("plus", "write", () => location.assign(keepLanguage("lesson-editor.html"))),
    item("copy", "copy", () => editLessons(true).catch(showProblem)),
    ...(isOwn ? [item("list", "change", () => editLessons(false).catch(showProblem))] : []),
    item("folder", "open", () => byId("one-file").click()),
    make("small", {}, say("teacher.plan")),
  ];
  showDialog(
    "teacher",
    say("teacher.title"),
    item("cap", "grade", () => byId("hand-ins").click()),
    ...(showTable ? [actionButton("list", say("class.back"), showTable)] : []),
    ...(flags.export ? [] : publishing),
  );
}

/** Go to the lesson editor. @param {boolean} isCopy of the open lesson. Or else all of its file goes */
async function editLessons(isCopy) {
  const { query, files } = (await ask("offers")).at(isCopy ? 0 : -1);
  const address = await linkTo(
    "lesson-editor.html",
    isCopy ? { ...query, copy: "1" } : query,
    files,
  );
  if (address.length > MAX_ADDRESS) throw new Problem(say("share.too-large"));
  location.assign(address);
}

async function shareLessons() {
  const offers = await ask("offers");
  share(...offers.map((/** @type {any} */ offer) => ({ page: "lesson.html", ...offer })));
}
