// Gamepads send no events, so while one is plugged in we look at it every frame.
/** @import { Command } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { isDialogOpen } from "../../ui/dialog.js";
import { flags, isPlaying } from "../../ui/dom.js";

const DEAD_ZONE = 0.2; // a stick at rest is never quite in the middle
const START = "Pad9";
/** The keys that buttons stand for in a menu. @type {Record<string, string>} */
const MENU_KEYS = {
  Pad0: "Space",
  Pad1: "Escape",
  Pad9: "Enter",
  Pad12: "ArrowUp",
  Pad13: "ArrowDown",
  Pad14: "ArrowLeft",
  Pad15: "ArrowRight",
  StickUp: "ArrowUp",
  StickDown: "ArrowDown",
  StickLeft: "ArrowLeft",
  StickRight: "ArrowRight",
};

/**
 * @param {Input} input @param {{press(key: string): unknown}} menu @param {Command} command
 * @param {AbortSignal} [signal] to stop listening
 */
export function listenToGamepads(input, menu, command, signal) {
  /** What was down at the last look. At the first, nothing counts as newly pressed. */
  let before = new Set(Object.keys(MENU_KEYS));
  let request = 0;

  /** @param {string} code */
  function pressed(code) {
    if (isDialogOpen() || !isChosen()) return;
    input.use("pad");
    if (!isPlaying()) menu.press(MENU_KEYS[code]);
    else if (code === START) command("pause");
    else input.press(code);
  }

  function poll() {
    cancelAnimationFrame(request);
    if (signal?.aborted) return;
    const pads = connectedPads();
    const [x, y, aimX, aimY] = [0, 1, 2, 3].map((axis) =>
      pads.reduce((sum, pad) => sum + live(pad.axes[axis] ?? 0), 0),
    );
    const leans = { StickLeft: -x, StickRight: x, StickUp: -y, StickDown: y };
    const down = new Set([
      ...pads.flatMap((pad) => pad.buttons.flatMap((b, n) => (b.pressed ? [`Pad${n}`] : []))),
      ...Object.entries(leans).flatMap(([code, lean]) => (lean > 0.5 ? [code] : [])),
    ]);
    for (const code of down) if (!before.has(code)) pressed(code);
    for (const code of before) if (!down.has(code)) input.held.delete(code);
    before = down;

    // A pad that lies idle must not undo what a thumb on the screen is doing.
    if (x || y || flags.device !== "touch") input.stick = isChosen() ? [x, y] : [0, 0];
    input.aim = isChosen() ? [aimX, aimY] : [0, 0];
    if (pads.length) request = requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", poll);
  poll();
}

/** Of several games on a page, the pads work the one that has the focus. */
const isChosen = () => parent === window || document.hasFocus();

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    return []; // a frame may be forbidden them
  }
}

/** @param {number} lean */
const live = (lean) =>
  (Math.sign(lean) * Math.max(0, Math.abs(lean) - DEAD_ZONE)) / (1 - DEAD_ZONE);
