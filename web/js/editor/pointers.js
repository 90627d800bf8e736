// The mouse and fingers. One works the tool; two, the wheel or another button move the plan.

import { byId } from "../ui/dom.js";
import { hideCursor, showCursor } from "./cursor.js";
import { facts, isEditing, send } from "./desk.js";
import { showHint } from "./hint.js";
import { lens } from "./lens.js";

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
function grip() {
  const [a, b = a] = down.values();
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

/** @param {PointerEvent} event */
function press(event) {
  plan.focus({ preventScroll: true }); // first, so that what was being typed is handed in
  plan.setPointerCapture(event.pointerId);
  showHint(false);
  down.set(event.pointerId, pixelOf(event));
  panning = down.size > 1 || event.button !== 0 || facts.tool === "pan";
  const [x, z] = lens.toLevel(pixelOf(event));
  const reach = REACH[event.pointerType === "touch" ? "finger" : "mouse"] / lens.zoom;
  if (!panning) send(["press", x, z, reach, event.shiftKey || event.ctrlKey || event.metaKey]);
  else if (facts.dragging) send(["cancel"]);
}

/** @param {PointerEvent} event */
function move(event) {
  const pixel = pixelOf(event);
  const cursor = lens.toLevel(pixel);
  showCursor(cursor);
  if (!down.has(event.pointerId)) return;
  const before = grip();
  down.set(event.pointerId, pixel);
  if (panning) lens.pull(before.middle, grip().middle, grip().spread / before.spread);
  else send(["move", cursor[0], cursor[1]]);
}

/** @param {PointerEvent} event */
function lift(event) {
  if (!down.delete(event.pointerId) || !facts.dragging) return;
  send([event.type === "pointerup" ? "release" : "cancel"]);
}

/** A touchpad's pinch comes as a wheel with Ctrl. @param {WheelEvent} event @param {number[]} pixel */
function wheel(event, pixel) {
  if (!isEditing()) return;
  event.preventDefault();
  const px = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  const factor = Math.exp(-Math.max(-120, Math.min(px, 120)) / 500);
  lens.pull(pixel, [pixel[0] - event.deltaX, pixel[1]], factor);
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
  plan.onpointerdown = press;
  plan.onpointermove = move;
  plan.onpointerup = plan.onpointercancel = lift;
  plan.onpointerleave = hideCursor;
  plan.oncontextmenu = (event) => event.preventDefault();
  plan.onwheel = (event) => wheel(event, pixelOf(event));
  view.onwheel = (event) => wheel(event, [lens.width / 2, lens.height / 2]);
  view.addEventListener("pointerdown", orbit);
  // Or Chromium takes a quick stroke for a fling, and the next tap on a button only stops it.
  for (const surface of [plan, view]) {
    surface.addEventListener("touchmove", (event) => isEditing() && event.preventDefault());
  }
}
