// Fingers, and a mouse that is not locked: taps, swipes, a stick, dragging to look, and buttons.
/** @import { Input } from "./input.js" */

import { byId, isPlaying, make } from "../../ui/dom.js";
import { say } from "../../ui/words.js";

const STICK_AREA = 0.45; // of the window's width
const STICK_RADIUS = 44; // px
const MIN_SWIPE = 24; // px
const container = byId("container");

/** @param {Input} input */
export function listenToPointers(input) {
  if (matchMedia("(pointer: coarse)").matches) input.use("touch");
  addEventListener(
    "pointerdown",
    ({ pointerType }) => input.use(pointerType === "mouse" ? "keys" : "touch"),
    { capture: true },
  );
  container.addEventListener("contextmenu", (event) => {
    if (event instanceof PointerEvent && event.pointerType === "touch") event.preventDefault();
  });

  let stickInUse = false;
  container.addEventListener("pointerdown", async (down) => {
    container.focus({ preventScroll: true });
    const { pointer } = input.wanted;
    if (!isPlaying() || !pointer || down.button !== 0) return;
    if (pointer === "tap") {
      input.pressed.push("Tap");
    } else if (pointer === "swipe") {
      await swipe(input, down);
    } else if (
      down.pointerType !== "mouse" &&
      !stickInUse &&
      down.clientX < innerWidth * STICK_AREA
    ) {
      stickInUse = true;
      await moveStick(input, down);
      stickInUse = false;
    } else {
      await dragToLook(input, down);
    }
  });
}

/** One on-screen button for each action that the game names. @param {Input} input */
export function showButtons(input) {
  const buttons = input.wanted.buttons.map((name) => {
    const textContent = say(`action.${name}`);
    const button = make("button", { className: `round ${name}`, tabIndex: -1, textContent });
    button.onpointerdown = async (down) => {
      down.preventDefault();
      input.press(`Touch:${name}`);
      await trackPointer(down, () => {});
      input.held.delete(`Touch:${name}`);
    };
    return button;
  });
  byId("buttons").replaceChildren(...buttons);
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
  Object.assign(stick, { left: `${down.clientX}px`, top: `${down.clientY}px` });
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

/**
 * Track one pointer until it is lifted or cancelled.
 * @param {PointerEvent} down @param {(move: PointerEvent) => void} onMove
 * @returns {Promise<void>}
 */
function trackPointer(down, onMove) {
  const tracking = new AbortController();
  const { signal } = tracking;
  /** @param {PointerEvent} event */
  const same = (event) => event.pointerId === down.pointerId;
  addEventListener("pointermove", (event) => same(event) && onMove(event), { signal });
  addEventListener("pointerup", (event) => same(event) && tracking.abort(), { signal });
  addEventListener("pointercancel", (event) => same(event) && tracking.abort(), { signal });
  addEventListener("blur", () => tracking.abort(), { signal });
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
}
