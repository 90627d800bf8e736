// The author's input: the keyboard, the mouse and fingers, and the cursor and hint that follow them.
/** @import { Point } from "./types.js" */

import ITEM_KINDS from "items:table";
import { isDialogOpen } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { stopPlaying } from "./playtest.js";
import { isEditing, listen, selection, send, state } from "./state.js";
import { ACTIONS } from "./toolbar.js";
import { viewport } from "./viewport.js";

// The cursor: a ring where the tool would act, and its coordinates.

const FINE = ["start", "platform", ...ITEM_KINDS.map(({ field }) => field)]; // tools that snap to half squares
const FREE = ["select", "erase", "pan", "opening"]; // and those that do not snap
const [ring, place] = [byId("cursor"), byId("place")];

/** The keyboard's cursor is always shown, just where it is, and read out. @param {Point} point */
function showCursor(point, keyboard = false) {
  const free = keyboard || FREE.includes(state.tool);
  const step = free ? 1 : state.grid / (FINE.includes(state.tool) ? 2 : 1);
  const [x, z] = point.map((px) => Math.round(px / step) * step);
  const [left, top] = viewport.toScreen([x, z]);
  const text = `x ${x}  z ${z}`;
  place.ariaLive = keyboard ? "polite" : "off";
  if (place.textContent !== text) place.textContent = text;
  ring.hidden = free && !keyboard;
  ring.style.translate = `${left}px ${top}px`;
}

function hideCursor() {
  ring.hidden = true;
  place.textContent = "";
}

viewport.onMove(hideCursor);

// The hint: a line above the plan that says how to use the tool.

let usingKeyboard = false;

/** @param {boolean} byKeyboard whether to say which keys to press */
function showHint(byKeyboard) {
  usingKeyboard = byKeyboard;
  const topic = selection.length && state.tool === "select" ? "selection" : state.tool;
  const keys = state.dragging ? "dragging" : topic === "selection" ? topic : "cursor";
  const byPointer = topic === "selection" && state.path ? "path" : topic;
  const text = say(usingKeyboard ? `editor.hint.keys.${keys}` : `editor.hint.${byPointer}`);
  if (byId("tool-hint").textContent !== text) byId("tool-hint").textContent = text;
}

// A tool that has just been chosen says what it does, also to someone on the keyboard.
listen((batch) => showHint(usingKeyboard && !batch.state.tool));

// The keyboard: shortcuts, and a cursor that does whatever a mouse can.

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WHILE_TYPING = ["save", "levels"];
const REPEATING = ["undo", "redo", "plus", "minus", "turn15"];
const EDGE = 30; // px of the screen; the plan scrolls when the cursor comes nearer to its edge
const ORBIT_STEP = 10; // degrees

let keyCursor = [0, 0];

/** Such as Ctrl+Shift+Z. On a Russian or Arabic layout, a letter goes by its place. @param {KeyboardEvent} event */
function shortcut({ key, code, ctrlKey, metaKey, shiftKey }) {
  const name = /^[ -~]+$/.test(key) ? key : code.replace(/^Key|^Digit/, "");
  const shifted = shiftKey && /^[a-z]/i.test(name); // some layouts need Shift for + or 0
  const plain = name.length === 1 ? name.toUpperCase() : name;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${plain}`;
}

/** @param {number[]} direction @param {number} step */
function moveCursor(direction, step) {
  const [left, top] = viewport.toScreen(keyCursor);
  const lost = left < 0 || top < 0 || left > viewport.width || top > viewport.height;
  keyCursor = (lost ? [viewport.x, viewport.z] : keyCursor).map(
    (px, n) => (Math.round(px / step) + direction[n]) * step,
  );
  const pixel = viewport.toScreen(keyCursor);
  const sizes = [viewport.width, viewport.height];
  const inside = pixel.map((px, n) => Math.max(EDGE, Math.min(px, sizes[n] - EDGE)));
  if (inside.some((px, n) => px !== pixel[n])) viewport.drag(pixel, inside);
  showCursor(keyCursor, true);
}

/** False if the key means nothing there. @param {KeyboardEvent} event */
function pressOnPlan({ key, shiftKey, repeat }) {
  const direction = ARROWS[key];
  const step = state.grid / (shiftKey ? 2 : 1);
  if (direction && selection.length && !state.dragging && !shiftKey) {
    send(["nudge", direction[0] * step, direction[1] * step]);
  } else if (direction) {
    moveCursor(direction, step);
    send(["move", keyCursor[0], keyCursor[1]]);
  } else if (key === "Enter" || key === " ") {
    moveCursor([0, 0], state.grid / 2);
    if (!repeat) send(["tap", keyCursor[0], keyCursor[1], state.grid * 0.4, shiftKey]);
  } else {
    return false;
  }
  showHint(true);
  return true;
}

/** @param {KeyboardEvent} event @returns {boolean} whether the key was ours */
function keyDown(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const keys = shortcut(event);
  const name = Object.keys(ACTIONS).find((each) => ACTIONS[each].includes(keys)) ?? "";
  const elsewhere = isDialogOpen() || target.matches("input[type=text], select");
  if (name === "paste") return false; // the browser then sends a paste event, with the clipboard
  if (name && (!elsewhere || WHILE_TYPING.includes(name))) {
    if (!event.repeat || REPEATING.includes(name)) ACTIONS[name][0]();
    return true;
  }
  if (event.ctrlKey || event.metaKey) return false;
  // A button has no use for the arrows, so they still work after a click on one.
  if (!elsewhere && ARROWS[event.key] && target.matches("button")) byId("plan").focus();
  if (document.activeElement?.matches("#plan, body")) return pressOnPlan(event);
  const direction = target === byId("container") && ARROWS[event.key];
  if (direction) send(["orbit", -direction[0] * ORBIT_STEP, direction[1] * ORBIT_STEP]);
  return Boolean(direction);
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (!event.key || event.altKey) return; // a form being filled in sends keys with no name
    const keys = shortcut(event);
    if (isEditing()) {
      event.stopPropagation(); // the game listens on the window
      if (keyDown(event)) event.preventDefault();
    } else if (keys === "Ctrl+S" && state.tool) {
      event.preventDefault();
      ACTIONS.save[0]();
    } else if (keys === "P" && flags.state === "over") {
      stopPlaying();
    }
  });
}

// The mouse and fingers. One uses the tool; two, the wheel or another button move the plan.

const REACH = { mouse: 10, finger: 18 }; // px of the screen
const ORBIT_SPEED = 0.45; // degrees a px
const plan = byId("plan");
const view = byId("container");

/** Where each pointer that is down is now. @type {Map<number, number[]>} */
const down = new Map();
let panning = false;

/** @param {MouseEvent} event */
function pixelOf({ clientX, clientY }) {
  const { left, top } = plan.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** The middle of the pointers, and how far apart they are. */
function pinch() {
  const [a, b = a] = down.values();
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

/** @param {PointerEvent} event */
function pointerDown(event) {
  plan.focus({ preventScroll: true }); // first, so that what was being typed is sent
  plan.setPointerCapture(event.pointerId);
  showHint(false);
  down.set(event.pointerId, pixelOf(event));
  panning = down.size > 1 || event.button !== 0 || state.tool === "pan";
  const [x, z] = viewport.toLevel(pixelOf(event));
  const reach = REACH[event.pointerType === "touch" ? "finger" : "mouse"] / viewport.zoom;
  if (!panning) send(["press", x, z, reach, event.shiftKey || event.ctrlKey || event.metaKey]);
  else if (state.dragging) send(["cancel"]);
}

/** @param {PointerEvent} event */
function pointerMove(event) {
  const pixel = pixelOf(event);
  const cursor = viewport.toLevel(pixel);
  showCursor(cursor);
  if (!down.has(event.pointerId)) return;
  const before = pinch();
  down.set(event.pointerId, pixel);
  if (panning) viewport.drag(before.middle, pinch().middle, pinch().spread / before.spread);
  else send(["move", cursor[0], cursor[1]]);
}

/** @param {PointerEvent} event */
function pointerUp(event) {
  if (!down.delete(event.pointerId) || !state.dragging) return;
  send([event.type === "pointerup" ? "release" : "cancel"]);
}

/** A touchpad's pinch comes as a wheel with Ctrl. @param {WheelEvent} event @param {number[]} pixel */
function wheel(event, pixel) {
  // In a frame that nobody has clicked, the wheel is for the page around it.
  if (!isEditing() || (parent !== window && !document.hasFocus())) return;
  event.preventDefault();
  const px = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  const factor = Math.exp(-Math.max(-120, Math.min(px, 120)) / 500);
  viewport.drag(pixel, [pixel[0] - event.deltaX, pixel[1]], factor);
}

/** @param {PointerEvent} first */
function orbit(first) {
  if (!isEditing() || !first.isPrimary) return;
  let last = first;
  view.setPointerCapture(first.pointerId);
  view.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const [right, below] = [event.clientX - last.clientX, event.clientY - last.clientY];
    last = event;
    send(["orbit", -right * ORBIT_SPEED, below * ORBIT_SPEED]);
  };
  view.onlostpointercapture = () => {
    view.onpointermove = null;
  };
}

export function listenToPointers() {
  plan.onpointerdown = pointerDown;
  plan.onpointermove = pointerMove;
  plan.onpointerup = plan.onpointercancel = pointerUp;
  plan.onpointerleave = hideCursor;
  plan.oncontextmenu = (event) => event.preventDefault();
  plan.onwheel = (event) => wheel(event, pixelOf(event));
  view.onwheel = (event) => wheel(event, [viewport.width / 2, viewport.height / 2]);
  view.addEventListener("pointerdown", orbit);
  // Or Chromium takes a quick stroke for a fling, and the next tap on a button only stops it.
  for (const surface of [plan, view]) {
    surface.addEventListener("touchmove", (event) => isEditing() && event.preventDefault());
  }
}
