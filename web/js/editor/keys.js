// Shortcuts, and a cursor on the plan that lets the keyboard do whatever a mouse can.

import { isDialogOpen } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { ACTIONS } from "./actions.js";
import { showCursor } from "./cursor.js";
import { facts, isEditing, selection, send } from "./desk.js";
import { showHint } from "./hint.js";
import { lens } from "./lens.js";
import { stopPlaying } from "./trial.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WHILE_TYPING = ["save", "levels"];
const REPEATING = ["undo", "redo", "plus", "minus", "swivel"];
const EDGE = 30; // px of the screen; the plan scrolls when the cursor comes nearer to its edge
const ORBIT_STEP = 10; // degrees

let cursor = [0, 0];

/** Such as Ctrl+Shift+Z. On a Russian or Arabic layout, a letter goes by its place. @param {KeyboardEvent} event */
function shortcut({ key, code, ctrlKey, metaKey, shiftKey }) {
  const name = /^[ -~]+$/.test(key) ? key : code.replace(/^Key|^Digit/, "");
  const shifted = shiftKey && /^[a-z]/i.test(name); // some layouts need Shift for + or 0
  const plain = name.length === 1 ? name.toUpperCase() : name;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${plain}`;
}

/** @param {number[]} way @param {number} step */
function moveCursor(way, step) {
  const [left, top] = lens.toScreen(cursor);
  const lost = left < 0 || top < 0 || left > lens.width || top > lens.height;
  cursor = (lost ? [lens.x, lens.z] : cursor).map(
    (px, n) => (Math.round(px / step) + way[n]) * step,
  );
  const pixel = lens.toScreen(cursor);
  const sizes = [lens.width, lens.height];
  const inside = pixel.map((px, n) => Math.max(EDGE, Math.min(px, sizes[n] - EDGE)));
  if (inside.some((px, n) => px !== pixel[n])) lens.pull(pixel, inside);
  showCursor(cursor, true);
}

/** False if the key means nothing there. @param {KeyboardEvent} event */
function pressOnPlan({ key, shiftKey, repeat }) {
  const way = ARROWS[key];
  const step = facts.grid / (shiftKey ? 2 : 1);
  if (way && selection.length && !facts.dragging && !shiftKey) {
    send(["nudge", way[0] * step, way[1] * step]);
  } else if (way) {
    moveCursor(way, step);
    send(["move", cursor[0], cursor[1]]);
  } else if (key === "Enter" || key === " ") {
    moveCursor([0, 0], facts.grid / 2);
    if (!repeat) send(["tap", cursor[0], cursor[1], facts.grid * 0.4, shiftKey]);
  } else {
    return false;
  }
  showHint(true);
  return true;
}

/** @param {KeyboardEvent} event @returns {boolean} whether the key was ours */
function press(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const keys = shortcut(event);
  const name = Object.keys(ACTIONS).find((each) => ACTIONS[each].includes(keys)) ?? "";
  const elsewhere = isDialogOpen() || target.matches("input[type=text]");
  if (name && (!elsewhere || WHILE_TYPING.includes(name))) {
    if (!event.repeat || REPEATING.includes(name)) ACTIONS[name][0]();
    return true;
  }
  if (event.ctrlKey || event.metaKey) return false;
  // A button has no use for the arrows, so they still work after a click on one.
  if (!elsewhere && ARROWS[event.key] && target.matches("button")) byId("plan").focus();
  if (document.activeElement?.matches("#plan, body")) return pressOnPlan(event);
  const way = target === byId("container") && ARROWS[event.key];
  if (way) send(["orbit", -way[0] * ORBIT_STEP, way[1] * ORBIT_STEP]);
  return Boolean(way);
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (!event.key || event.altKey) return; // a form being filled in sends keys with no name
    const keys = shortcut(event);
    if (isEditing()) {
      event.stopPropagation(); // the game listens on the window
      if (press(event)) event.preventDefault();
    } else if (keys === "Ctrl+S" && facts.tool) {
      event.preventDefault();
      ACTIONS.save[0]();
    } else if (keys === "P" && flags.state === "over") {
      stopPlaying();
    }
  });
}
