// Plays the motion of lifts and guards in the 3D view. While nothing there moves, nothing runs.

import { isEditing, listen, send, state } from "./state.js";

const TICK = 10; // ms
const FRAME = 30; // ms; half the frames of the game are enough here, and save the battery
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let request = 0;
let last = 0; // the time of the last frame, in ms
let ticks = 0;

const shouldPlay = () => state.motion && isEditing() && !reducedMotion.matches;

/** The browser calls for no frames while the page is hidden. */
function requestFrame() {
  if (!request && shouldPlay()) request = requestAnimationFrame(frame);
}

/** @param {number} time */
function frame(time) {
  request = 0;
  if (shouldPlay() && time - last >= FRAME) {
    ticks += Math.min(time - last, 4 * FRAME) / TICK;
    last = time;
    send(["set_time", ticks]);
  }
  requestFrame();
}

export function playMotion() {
  listen(requestFrame);
  reducedMotion.onchange = () => send(["set_time", 0]);
}
