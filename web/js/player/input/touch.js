// Fingers, and a mouse that is not locked: taps, swipes, a stick, and dragging to look.
/** @import { Input } from "./input.js" */
/** @import { PointerLock } from "./pointer-lock.js" */

import { byId, isPlaying } from "../../ui/dom.js";
import { clickWith, dragLooks, listenToMouseButtons } from "./clicks.js";
import { container, trackPointer } from "./pointers.js";

const STICK_AREA = 0.45; // of the game's width
const STICK_RADIUS = 44; // px
const MIN_SWIPE = 24; // px

/** @param {Input} input @param {PointerLock} lock */
export function listenToPointers(input, lock) {
  if (matchMedia("(pointer: coarse)").matches) input.use("touch");
  addEventListener(
    "pointerdown",
    ({ pointerType }) => input.use(pointerType === "mouse" ? "keys" : "touch"),
    { capture: true },
  );
  listenToMouseButtons(input);

  let stickInUse = false;
  container.addEventListener("pointerdown", async (down) => {
    container.focus({ preventScroll: true });
    const { pointer, looks } = input.wanted;
    if (!isPlaying() || !pointer || down.button !== 0) return;
    if (pointer === "tap") return input.pressed.push("Tap");
    if (pointer === "swipe") return swipe(input, down);

    const isFinger = down.pointerType !== "mouse";
    // While the mouse is locked, a finger has no position. So this touch only ends the lock.
    if (isFinger && document.pointerLockElement) return lock.update();
    const isStick = isFinger && !stickInUse && isInStickArea(input, down);
    const takesLock = lock.update();
    if (isFinger ? pointer === "look" || !isStick : dragLooks(input)) {
      clickWith(input, down, takesLock);
    }
    if (isStick) {
      stickInUse = true;
      await moveStick(input, down);
      stickInUse = false;
    } else if (looks) {
      await dragToLook(input, down);
    }
  });
}

/**
 * Where a finger also points or clicks, only the stick itself is the stick.
 * @param {Input} input @param {PointerEvent} down
 */
function isInStickArea(input, { clientX, clientY }) {
  const { stick, pointer, aims } = input.wanted;
  if (!stick) return false;
  if (pointer === "point" && (aims || input.wants("Tap") || input.wants("RightClick"))) {
    const { right, top } = byId("stick").getBoundingClientRect();
    return clientX < right && clientY > top;
  }
  const { left, width } = container.getBoundingClientRect();
  return clientX < left + width * STICK_AREA;
}

/**
 * A swipe counts as soon as it is long enough, and again if it then turns a corner.
 * @param {Input} input @param {PointerEvent} down
 */
function swipe(input, down) {
  let [from, last] = [down, ""];
  return trackPointer(down, (move) => {
    const [x, y] = [move.clientX - from.clientX, move.clientY - from.clientY];
    if (Math.hypot(x, y) < MIN_SWIPE) return;
    const [horizontal, vertical] = [x > 0 ? "Right" : "Left", y > 0 ? "Down" : "Up"];
    const direction = Math.abs(x) > Math.abs(y) ? horizontal : vertical;
    if (direction !== last) input.pressed.push(`Swipe${direction}`);
    [from, last] = [move, direction];
  });
}

/** The stick appears under the thumb. @param {Input} input @param {PointerEvent} down */
async function moveStick(input, down) {
  const [stick, knob] = [byId("stick").style, byId("knob").style];
  const { left, top } = container.getBoundingClientRect();
  Object.assign(stick, { left: `${down.clientX - left}px`, top: `${down.clientY - top}px` });
  await trackPointer(down, ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    const length = Math.max(STICK_RADIUS, Math.hypot(x, y));
    input.stick = [x / length, y / length];
    knob.translate = input.stick.map((fraction) => `${fraction * STICK_RADIUS}px`).join(" ");
  });
  input.stick = [0, 0];
  stick.left = stick.top = knob.translate = "";
}

/** @param {Input} input @param {PointerEvent} down */
function dragToLook(input, down) {
  let last = down;
  return trackPointer(down, (move) => {
    if (move.pointerType === "mouse" && document.pointerLockElement) return;
    input.drag[0] += move.clientX - last.clientX;
    input.drag[1] += move.clientY - last.clientY;
    last = move;
  });
}
