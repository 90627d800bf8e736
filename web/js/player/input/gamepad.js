// Gamepads send no events, so while one is plugged in we poll it every frame.
/** @import { Command } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { isDialogOpen } from "../../ui/dialog.js";
import { flags, isPlaying } from "../../ui/dom.js";
import { hasKeys } from "../focus.js";

/** @typedef {Pick<Gamepad, "axes" | "buttons">} Pad */

const DEAD_ZONE = 0.2; // a stick at rest is never quite in the middle
const START = "Pad9";
const SECOND = "Second";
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
 * @param {() => boolean} [isInUse] whether the pads are meant for this part of the page
 */
export function listenToGamepads(input, menu, command, signal, isInUse = hasKeys) {
  // Of several games on a page, the pads control the one that has the focus.
  const hasGamepads = () => (parent === window || document.hasFocus()) && isInUse();
  /** What was down at the last poll. At the first, nothing counts as newly pressed. */
  let wasDown = new Set(Object.keys(MENU_KEYS));
  let request = 0;

  /** @param {string} code */
  function onPress(code) {
    if (isDialogOpen() || !hasGamepads()) return;
    input.use("pad");
    if (!isPlaying()) menu.press(MENU_KEYS[code.replace(SECOND, "")]);
    else if (code === START) command("pause");
    else input.press(code);
  }

  function poll() {
    cancelAnimationFrame(request);
    if (signal?.aborted) return;
    const pads = connectedPads().map((pad) => inStandardLayout(pad, input.wanted.looks));
    const [x, y, aimX, aimY] = [0, 1, 2, 3].map((axis) =>
      pads.reduce((sum, pad) => sum + applyDeadZone(pad.axes[axis] ?? 0), 0),
    );
    // In a game for two, the second pad steers the second player.
    const down = new Set(
      pads.flatMap((pad, n) =>
        codesDown(pad).map((code) => (n && input.wants(SECOND + code) ? SECOND + code : code)),
      ),
    );
    for (const code of down) if (!wasDown.has(code)) onPress(code);
    for (const code of wasDown) if (!down.has(code)) input.held.delete(code);
    wasDown = down;

    // An idle pad must not overwrite the touch screen's stick.
    if (x || y || flags.device !== "touch") input.stick = hasGamepads() ? [x, y] : [0, 0];
    input.aim = hasGamepads() ? [aimX, aimY] : [0, 0];
    if (pads.length) request = requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", poll);
  poll();
}

/** The ids of the pads whose first stick has been seen in the middle. @type {Set<string>} */
const seenCentred = new Set();

/**
 * If the browser does not know a pad, any of its axes may be a trigger or a pedal that rests at
 * one end. So we use only the first two, once they have been in the middle, to walk and to turn.
 * @param {Gamepad} pad @param {boolean} looks whether the player can turn @returns {Pad}
 */
function inStandardLayout(pad, looks) {
  if (pad.mapping !== "") return pad;
  const [x = 0, y = 0] = pad.axes;
  if (!(applyDeadZone(x) || applyDeadZone(y))) seenCentred.add(pad.id);
  const axes = looks && isPlaying() ? [0, y, x] : [x, y];
  return { buttons: pad.buttons, axes: seenCentred.has(pad.id) ? axes : [] };
}

/** Its buttons that are down, and the ways in which its sticks are pushed. @param {Pad} pad */
function codesDown({ buttons, axes }) {
  const ways = [
    ["StickLeft", "StickRight"],
    ["StickUp", "StickDown"],
    ["AimLeft", "AimRight"],
    ["AimUp", "AimDown"],
  ];
  return [
    ...buttons.flatMap(({ pressed }, n) => (pressed ? [`Pad${n}`] : [])),
    ...ways.flatMap(([less, more], axis) => {
      const tilt = applyDeadZone(axes[axis] ?? 0);
      return Math.abs(tilt) > 0.5 ? [tilt < 0 ? less : more] : [];
    }),
  ];
}

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    return []; // a frame's permissions policy may forbid them
  }
}

/** @param {number} tilt */
const applyDeadZone = (tilt) =>
  (Math.sign(tilt) * Math.max(0, Math.abs(tilt) - DEAD_ZONE)) / (1 - DEAD_ZONE);
