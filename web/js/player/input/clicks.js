// Clicks and taps for an author's game, and the place that a free mouse or a finger points at.
/** @import { Input } from "./input.js" */

import { byId, flags, isPlaying } from "../../ui/dom.js";
import { container, placeOf, trackPointer } from "./pointers.js";

const MIN_DRAG = 10; // px; no hand is quite still during a click
const LONG_PRESS = 450; // ms
/** By `event.button`. @type {Record<number, string | undefined>} */
const MOUSE_CODES = { 0: "Tap", 2: "RightClick" };

/** @param {Input} input */
export function listenToMouseButtons(input) {
  // A browser follows a tap with a mouse's events, which must not click a second time.
  let isMouse = true;
  container.addEventListener("pointerdown", ({ pointerType }) => {
    isMouse = pointerType === "mouse";
  });
  // There is no `pointerdown` for a second button while the first is held.
  container.addEventListener("mousedown", (down) => {
    const code = MOUSE_CODES[down.button];
    if (!code || !isPlaying() || !isMouse || input.wanted.pointer === "tap") return;
    if (code === "RightClick" || !dragLooks(input)) click(input, code, down);
  });
  addEventListener("mouseup", ({ button }) => {
    if (isMouse) input.held.delete(MOUSE_CODES[button] ?? "");
  });
  container.addEventListener("pointermove", (move) => {
    if (move.pointerType === "mouse") point(input, move);
  });
  // On Windows the menu opens as the button goes up, and by then the click may have ended the game.
  byId("player").addEventListener("contextmenu", (event) => {
    const isOurs = flags.device === "touch" || input.wants("RightClick") || input.wants("Tap");
    if (isOurs && (isPlaying() || flags.state === "over")) event.preventDefault();
  });
}

/** @param {Input} input */
export const dragLooks = (input) => input.wanted.looks && !document.pointerLockElement;

/**
 * A finger clicks as it lands. If it might yet become a drag or a long press, we wait and see.
 * @param {Input} input @param {PointerEvent} down of a finger, or of a mouse whose drag looks
 * @param {Promise<boolean>} takesLock a click that locks the mouse does nothing else
 */
export async function clickWith(input, down, takesLock) {
  const isFinger = down.pointerType !== "mouse";
  const hasLongPress = isFinger && input.wanted.pointer === "point" && input.wants("RightClick");
  point(input, down);
  const lifted = trackPointer(down, (move) => point(input, move));
  let code = "Tap";
  if (hasLongPress || input.wanted.looks) {
    const gesture = await recognise(down);
    if (gesture === "long press" && hasLongPress) code = "RightClick";
    else if (gesture !== "tap" && (gesture !== "drag" || input.wanted.looks)) return;
    if ((await takesLock) || !isPlaying()) return;
  }
  click(input, code, down);
  await lifted;
  input.held.delete(code);
}

/** @param {PointerEvent} down @returns {Promise<"tap" | "drag" | "long press" | "cancelled">} */
function recognise(down) {
  return new Promise((resolve) => {
    if (down.pointerType !== "mouse") setTimeout(() => resolve("long press"), LONG_PRESS);
    trackPointer(down, ({ clientX, clientY }) => {
      if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > MIN_DRAG) resolve("drag");
    }).then((lifted) => resolve(lifted ? "tap" : "cancelled"));
  });
}

/** @param {Input} input @param {string} code @param {MouseEvent} event */
function click(input, code, event) {
  if (!input.wants(code)) return;
  point(input, event);
  const [x, y] = placeOf(event);
  input.held.add(code);
  input.clicks.push([code, x, y]);
}

/** @param {Input} input @param {MouseEvent} event */
function point(input, event) {
  const { aims, pointer } = input.wanted;
  if (isPlaying() && aims && pointer === "point") input.pointer = placeOf(event);
}
