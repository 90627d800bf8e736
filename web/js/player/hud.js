// The counters, clock and notice that show during play, and what a screen reader hears of them.
/** @import { Words } from "../runtime/types.js" */

import { announce, announceChanges } from "../ui/announcer.js";
import { byId, flags, isPlaying, make } from "../ui/dom.js";
import { say, spell, write } from "../ui/words.js";

const SETTLED = 2500; // ms for which a score must stand still to be worth hearing

/** Nobody wants a commentary on an autopilot. */
export const isPlayedByHand = () => flags.pointer !== "none";
const isHeard = () => isPlaying() && isPlayedByHand();

/** @type {Map<string, HTMLElement>} */
let chips = new Map();

/** A counter that changes gets a new chip, and a new chip hops. @param {[string | null, Words][]} counters */
export function showCounters(counters) {
  const before = chips;
  chips = new Map();
  for (const [name, figure] of counters) {
    const key = `${name} ${spell(figure)}`;
    chips.set(key, before.get(key) ?? newChip(name, figure));
  }
  for (const [key, chip] of before) if (!chips.has(key)) chip.remove();
  [...chips].forEach(([key, chip], place) => {
    const row = byId("counters");
    if (!before.has(key)) row.insertBefore(chip, row.children[place] ?? null);
  });
}

/**
 * A pickup is announced at once. A score may run like a clock, so it waits until it has settled.
 * @param {string | null} name @param {Words} figure
 */
function newChip(name, figure) {
  const label = name ? say(`counter.${name}`) : "";
  const unseen = make("span", { className: "unseen" }, `${label} `);
  const chip = make("div", { className: `chip ${name ?? ""}` }, unseen, write(figure));
  if (!isHeard()) return chip;
  if (typeof figure === "object") {
    if (figure.values.value) announce(say("counter.taken", { label, ...figure.values }));
  } else if (figure !== "0") {
    setTimeout(() => chip.isConnected && isHeard() && announce(`${label} ${figure}`), SETTLED);
  }
  return chip;
}

/** @param {string | null} time */
export function showClock(time) {
  byId("clock").textContent = time;
}

/** @param {Words | null} notice */
export function showNotice(notice) {
  byId("notice").replaceChildren(...(notice ? [write(notice)] : []));
}

announceChanges(byId("notice"), isHeard);

// The game has the focus all through play, so it gets a ring only from someone who tabs to it.
const container = byId("container");
container.addEventListener(
  "keyup",
  ({ key }) => key === "Tab" && container.classList.add("tabbed"),
);
container.addEventListener("blur", () => container.classList.remove("tabbed"));
