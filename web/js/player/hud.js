// The HUD (heads-up display): the counters, clock, notice and tip that show during play, and what a
// screen reader says about them.
/** @import { Tip, Words } from "../runtime/types.js" */

import { announce, announceChanges } from "../ui/announcer.js";
import { byId, flags, isPlaying, make } from "../ui/dom.js";
import { language, say, spell, write } from "../ui/words.js";

const ANNOUNCE_DELAY = 2500; // ms that a score must stay the same before it is announced

/** False for an autopilot or a replay, whose play is not announced. */
export const isHumanPlaying = () => flags.pointer !== "none";
const shouldAnnounce = () => isPlaying() && isHumanPlaying();

/** @type {Map<string, HTMLElement>} */
let chips = new Map();

/**
 * A counter that changes gets a new chip, which css/hud.css animates.
 * @param {[string | null, Words][]} counters
 */
export function showCounters(counters) {
  const before = chips;
  chips = new Map();
  for (const [name, words] of counters) {
    const key = `${language} ${name} ${spell(words)}`;
    chips.set(key, before.get(key) ?? newChip(name, words));
  }
  for (const [key, chip] of before) if (!chips.has(key)) chip.remove();
  [...chips].forEach(([key, chip], place) => {
    const row = byId("counters");
    if (!before.has(key)) row.insertBefore(chip, row.children[place] ?? null);
  });
}

/**
 * A pickup is announced at once. A score may change all the time, so it waits until it stops.
 * @param {string | null} name @param {Words} words
 */
function newChip(name, words) {
  const label = name ? say(`counter.${name}`) : "";
  const hiddenLabel = make("span", { className: "visually-hidden" }, `${label} `);
  const chip = make("div", { className: `chip ${name ?? ""}` }, hiddenLabel, write(words));
  if (!shouldAnnounce()) return chip;
  if (typeof words === "object") {
    if (words.values.value) announce(say("counter.taken", { label, ...words.values }));
  } else if (words !== "0") {
    setTimeout(
      () => chip.isConnected && shouldAnnounce() && announce(`${label} ${words}`),
      ANNOUNCE_DELAY,
    );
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

announceChanges(byId("notice"), shouldAnnounce);

const tipLine = make("p", { id: "tip" });
byId("notice").after(tipLine);

/** @param {Tip | null} tip */
export function showTip(tip) {
  flags.tip = tip?.topic ?? "";
  tipLine.replaceChildren();
  if (!tip) return;
  tipLine.append(spell(tip.what), " ", make("kbd", {}, spell(tip.how)));
  if (tip.note) tipLine.append(make("small", {}, spell(tip.note)));
}

announceChanges(tipLine, shouldAnnounce);

// The game has the focus all through play, so it gets a focus ring only after Tab.
const container = byId("container");
container.addEventListener(
  "keyup",
  ({ key }) => key === "Tab" && container.classList.add("tabbed"),
);
container.addEventListener("blur", () => container.classList.remove("tabbed"));
