// The grid of levels in the Levels menu, and the medals that it shares with the screen after a win.
/** @import { Medal, Tile } from "../runtime/types.js" */

import { mayCache } from "../runtime/cache.js";
import { make } from "../ui/dom.js";
import { say, spell, write } from "../ui/words.js";

const CACHE_DELAY = 3000; // ms after a game has opened, so that the pictures do not slow its start

/** @param {Tile[]} tiles @param {(command: string) => void} onClick */
export function levelGrid(tiles, onClick) {
  const buttons = tiles.map(({ command, level, title, note, medals, is_next }, n) =>
    make(
      "button",
      { name: command, ariaCurrent: String(is_next), onclick: () => onClick(command) },
      picture(level, make("span", { ariaHidden: "true" }, String(n + 1))),
      make("b", {}, write(title)),
      make("span", { className: "record" }, ...medals.map(medalIcon), write(note)),
    ),
  );
  return make("div", { className: "tiles" }, ...buttons);
}

/** css/levels.css finds it by the level's name. @param {string} level @param {Node[]} children */
function picture(level, ...children) {
  const element = make("span", { className: "picture" }, ...children);
  element.dataset.level = level;
  return element;
}

/** Have the browser fetch the pictures, so that Levels has them offline too. @param {string[]} levels */
export function cachePictures(levels) {
  if (!mayCache || levels.length < 2) return;
  const hidden = make("div", { className: "visually-hidden" }, ...levels.map((n) => picture(n)));
  setTimeout(() => document.body.append(hidden), CACHE_DELAY);
}

/** @param {Medal} medal */
export const describeMedal = ({ label, status }) => say(`medal.${status}`, { medal: label });

/** @param {Medal} medal */
function medalIcon(medal) {
  const className = `medal medal-${medal.name} ${medal.status}`;
  return make("span", { className, role: "img", ariaLabel: describeMedal(medal) });
}

/** Large, each with its label. @param {Medal[]} medals */
export function medalRow(medals) {
  const items = medals.map((medal) => {
    const label = make("span", { ariaHidden: "true" }, spell(medal.label));
    const item = make("li", { className: medal.status }, medalIcon(medal), label);
    if (medal.status === "new") item.append(make("em", { ariaHidden: "true" }, say("medal.badge")));
    return item;
  });
  return make("ul", { className: "medals" }, ...items);
}

/**
 * The control in the next row up or down that is nearest to this one, if there is such a row.
 * @param {HTMLElement} from @param {HTMLElement[]} controls @param {number} step -1 for up, or 1
 */
export function inNextRow(from, controls, step) {
  const start = from.getBoundingClientRect();
  const beyond = controls
    .map((control) => {
      const { top, left, width } = control.getBoundingClientRect();
      const across = Math.abs(left + width / 2 - (start.left + start.width / 2));
      return { control, along: Math.round((top - start.top) * step), across };
    })
    .filter(({ along }) => along > 0);
  return beyond.sort((a, b) => a.along - b.along || a.across - b.across)[0]?.control;
}
