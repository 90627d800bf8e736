// The dialog of a program's earlier versions.

import { actionButton, showDialog } from "./dialog.js";
import { make } from "./dom.js";
import { say, sayTime } from "./words.js";

/**
 * @param {[time: number | null, code: string][]} versions the one that passed a lesson has no time
 * @param {(code: string) => void} restore @param {string} none what to say if there are none
 */
export function showVersionsDialog(versions, restore, none) {
  const cards = versions.map(([time, code]) => {
    const when = time === null ? say("work.passing") : sayTime(time * 1000);
    const button = actionButton("undo", say("work.restore"), () => restore(code), when);
    return make("div", {}, button, make("pre", { dir: "ltr", tabIndex: 0 }, code));
  });
  const about = make("p", {}, cards.length ? say("work.versions.about") : none);
  showDialog("versions", say("work.versions"), about, ...cards);
}
