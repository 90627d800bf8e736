// The teacher's menu.

import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { share } from "../ui/share.js";
import { say } from "../ui/words.js";
import { showTable } from "./grading.js";
import { ask } from "./python.js";
import { showProblem } from "./verdict.js";

export function startTeacher() {
  byId("show-teacher").onclick = showMenu;
  byId("back-to-class").onclick = () => showTable?.();
}

function showMenu() {
  /** @param {string} icon @param {string} name @param {() => unknown} act */
  const item = (icon, name, act) =>
    actionButton(icon, say(`teacher.${name}`), act, say(`teacher.${name}.about`));
  const publishing = [
    item("share", "share", () => shareLessons().catch(showProblem)),
    item("folder", "open", () => byId("one-file").click()),
  ];
  showDialog(
    "teacher",
    say("teacher.title"),
    item("cap", "grade", () => byId("hand-ins").click()),
    ...(showTable ? [actionButton("list", say("class.back"), showTable)] : []),
    ...(flags.export ? [] : publishing),
  );
}

async function shareLessons() {
  const offers = await ask("offers");
  share(...offers.map((/** @type {any} */ offer) => ({ page: "lesson.html", ...offer })));
}
