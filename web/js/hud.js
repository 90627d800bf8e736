// The counters, clock and notice that show during play.
/** @import { Words } from "./types.js" */

import { byId, make } from "./dom.js";
import { say, spell } from "./words.js";

/** @type {Map<string, HTMLElement>} */
let chips = new Map();

/** A counter that changes gets a new chip, and a new chip hops. @param {[string | null, Words][]} counters */
export function showCounters(counters) {
  const before = chips;
  chips = new Map();
  for (const [name, figure] of counters) {
    const key = `${name} ${spell(figure)}`;
    const label = make("span", { className: "unseen" }, name ? `${say(`counter.${name}`)} ` : "");
    const className = `chip ${name ?? ""}`;
    chips.set(key, before.get(key) ?? make("div", { className }, label, spell(figure)));
  }
  for (const [key, chip] of before) if (!chips.has(key)) chip.remove();
  [...chips].forEach(([key, chip], place) => {
    const row = byId("counters");
    if (!before.has(key)) row.insertBefore(chip, row.children[place] ?? null);
  });
}

/** @param {string | null} time */
export function showClock(time) {
  byId("clock").textContent = time;
}

/** @param {Words | null} notice */
export function showNotice(notice) {
  byId("notice").textContent = notice && spell(notice);
}
