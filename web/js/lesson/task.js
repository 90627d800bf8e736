// The task, and its hints, which come one at a time.

import { showKeys } from "../ui/code-editor.js";
import { byId, make } from "../ui/dom.js";
import { prose, say } from "../ui/words.js";
import { ask } from "./python.js";

const [reading, unfold] = ["reading", "unfold"].map(byId);
const isUnfolded = () => unfold.ariaExpanded === "true";

unfold.onclick = () => setUnfolded(!isUnfolded());
new ResizeObserver(updateUnfoldButton).observe(reading);

export function showTask() {
  /** @type {{title: string, text: string, hints: string[], shown: number, names: string[]}} */
  const { title, text, hints, shown, names } = ask("workspace.task");
  const [list, button] = ["hints", "next-hint"].map(byId);
  document.title = byId("title").textContent = title;
  byId("text").replaceChildren(...prose(text));
  list.replaceChildren(...hints.slice(0, shown).map(hint));
  reading.scrollTop = byId("lesson").scrollTop = 0;
  showKeys(names.map((name) => `${name}()`));
  setUnfolded(false);

  function updateHintButton() {
    const number = list.children.length + 1;
    button.textContent = say("lesson.hint", { number, total: hints.length });
    button.hidden = number > hints.length;
  }
  updateHintButton();
  button.onclick = () => {
    list.append(hint(hints[list.children.length]));
    ask("workspace.show_hints", list.children.length);
    updateHintButton();
    if (button.hidden) reading.focus({ preventScroll: true });
    reading.scrollTop = reading.scrollHeight;
    updateUnfoldButton();
  };
}

/** A long task can use the editor's space. @param {boolean} open */
function setUnfolded(open) {
  unfold.ariaExpanded = String(open);
  unfold.textContent = say(open ? "lesson.less" : "lesson.more");
  updateUnfoldButton();
}

function updateUnfoldButton() {
  unfold.hidden = !isUnfolded() && reading.scrollHeight <= reading.clientHeight + 8;
}

/** @param {string} text */
const hint = (text) => make("div", { className: "hint" }, ...prose(text));
