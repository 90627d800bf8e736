// The dialog of a program's earlier versions.

import { currentCode } from "./code-editor.js";
import { actionButton, showDialog } from "./dialog.js";
import { make } from "./dom.js";
import { say, sayTime } from "./words.js";

/**
 * @param {[time: number | null, code: string][]} versions the one that passed a lesson has no time
 * @param {(code: string) => void} restore @param {string} none what to say if there are none
 */
export function showVersionsDialog(versions, restore, none) {
  const now = new Set(currentCode().split("\n"));
  const cards = versions.map(([time, code]) => {
    const when = time === null ? say("work.passing") : sayTime(time * 1000);
    const button = actionButton("undo", say("work.restore"), () => restore(code), when);
    return make("div", {}, button, listing(code, now));
  });
  const about = make("p", {}, cards.length ? say("work.versions.about") : none);
  showDialog("versions", say("work.versions"), about, ...cards);
  // Versions mostly begin alike, so each shows its first marked line, or else its end.
  for (const box of cards.flatMap((card) => card.querySelector("pre") ?? [])) {
    const first = box.querySelector("mark");
    box.scrollTop = first ? first.offsetTop - box.clientHeight / 3 : box.scrollHeight;
  }
}

/** Lines that the code no longer has are marked. @param {string} code @param {Set<string>} now */
function listing(code, now) {
  const box = make("pre", { dir: "ltr", tabIndex: 0 });
  // Unmarked lines stay together, since a long program may have 200 versions.
  const parts = [""];
  for (const line of code.split("\n")) {
    if (now.has(line) === (parts.length % 2 === 0)) parts.push("");
    parts[parts.length - 1] += `${line}\n`;
  }
  for (const [n, part] of parts.entries()) box.append(n % 2 ? make("mark", {}, part) : part);
  return box;
}
