// Fingers, and a mouse that is not locked: taps, swipes, a stick, dragging to look, and buttons.
/** @import { Input } from "./input.js" */

import { byId, isPlaying, make } from "../../ui/dom.js";
import { say } from "../../ui/words.js";

const STICK_SIDE = 0.45; // of the window's width
const STICK_REACH = 44; // px
const SWIPE = 24; // px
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

  let steering = false;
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
      !steering &&
      down.clientX < innerWidth * STICK_SIDE
    ) {
      steering = true;
      await steer(input, down);
      steering = false;
    } else {
      await dragToLook(input, down);
    }
  });
}

/** One on-screen button for each action that the game names. @param {Input} input */
export function showButtons(input) {
  const buttons = input.wanted.buttons.map((name) => {
    const ariaLabel = say(`action.${name}`);
    const button = make("button", { className: `round ${name}`, tabIndex: -1, ariaLabel });
    button.onpointerdown = async (down) => {
      down.preventDefault();
      input.press(`Touch:${name}`);
      await follow(down, () => {});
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
  return follow(down, (move) => {
    const [x, y] = [move.clientX - from.clientX, move.clientY - from.clientY];
    if (Math.hypot(x, y) < SWIPE) return;
    const [across, along] = [x > 0 ? "Right" : "Left", y > 0 ? "Down" : "Up"];
    const way = Math.abs(x) > Math.abs(y) ? across : along;
    if (way !== last) input.pressed.push(`Swipe${way}`);
    [from, last] = [move, way];
  });
}

/** The stick appears under the thumb. @param {Input} input @param {PointerEvent} down */
async function steer(input, down) {
  const [stick, knob] = [byId("stick").style, byId("knob").style];
  Object.assign(stick, { left: `${down.clientX}px`, top: `${down.clientY}px` });
  await follow(down, ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    const reach = Math.max(STICK_REACH, Math.hypot(x, y));
    input.stick = [x / reach, y / reach];
    knob.translate = input.stick.map((share) => `${share * STICK_REACH}px`).join(" ");
  });
  input.stick = [0, 0];
  stick.left = stick.top = knob.translate = "";
}

/** @param {Input} input @param {PointerEvent} down */
function dragToLook(input, down) {
  let last = down;
  return follow(down, (move) => {
    if (move.pointerType === "mouse" && document.pointerLockElement) return;
    input.drag[0] += move.clientX - last.clientX;
    input.drag[1] += move.clientY - last.clientY;
    last = move;
  });
}

/**
 * Follow one pointer until it is lifted, or the system takes it away.
 * @param {PointerEvent} down @param {(move: PointerEvent) => void} moved
 * @returns {Promise<void>}
 */
function follow(down, moved) {
  const over = new AbortController();
  const { signal } = over;
  /** @param {PointerEvent} event */
  const same = (event) => event.pointerId === down.pointerId;
  addEventListener("pointermove", (event) => same(event) && moved(event), { signal });
  addEventListener("pointerup", (event) => same(event) && over.abort(), { signal });
  addEventListener("pointercancel", (event) => same(event) && over.abort(), { signal });
  addEventListener("blur", () => over.abort(), { signal });
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
}
