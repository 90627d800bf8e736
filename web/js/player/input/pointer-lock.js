// Mouse look, with the Pointer Lock API. Where the lock is refused, touch.js lets it drag instead.
/** @import { Command } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { flags, isPlaying } from "../../ui/dom.js";
import { hasKeys } from "../focus.js";
import { container } from "./pointers.js";

const FALSE_JUMP = 400; // px; browsers sometimes report one false jump like this among small moves

export class PointerLock {
  #input;
  #releasing = false;

  /** @param {Input} input @param {Command} command */
  constructor(input, command) {
    this.#input = input;
    let previous = 0;
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (!document.pointerLockElement) return;
      const size = Math.hypot(movementX, movementY);
      if (size < FALSE_JUMP || previous > size / 5) {
        input.mouse[0] += movementX;
        input.mouse[1] += movementY;
      }
      previous = size;
    });
    container.addEventListener(
      "wheel",
      (event) => document.pointerLockElement && event.preventDefault(), // or the host page scrolls
      { passive: false },
    );
    addEventListener("blur", () => document.pointerLockElement && document.exitPointerLock());
    document.addEventListener("pointerlockchange", () => {
      flags.locked = String(Boolean(document.pointerLockElement));
      if (document.pointerLockElement) this.update();
      else if (this.#releasing) this.#releasing = false;
      else command("pause"); // the player pressed Esc, or left the window
    });
  }

  /** Lock the pointer in play. Release it for a menu or a finger. True if it has taken the lock. */
  async update() {
    const wanted = isPlaying() && this.#input.wanted.pointer === "look";
    if (!document.pointerLockElement) {
      return wanted && flags.device === "keys" && hasKeys() && requestLock();
    }
    if (!wanted || flags.device === "touch") {
      this.#releasing = true;
      document.exitPointerLock();
    }
    return false;
  }
}

/** A refusal is normal: in a sandbox, on iOS, and for a moment after Esc. The next click asks again. */
async function requestLock() {
  try {
    await (container.requestPointerLock({ unadjustedMovement: true }) ?? answerByEvent());
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotSupportedError") {
      await container.requestPointerLock()?.catch(() => {});
    }
  }
  return Boolean(document.pointerLockElement);
}

/** Older browsers give no promise. */
const answerByEvent = () =>
  new Promise((resolve) => {
    document.onpointerlockchange = document.onpointerlockerror = resolve;
  });
