// Looking around with a locked mouse. Where the lock is refused, touch.js lets it drag instead.
/** @import { Command } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { byId, flags, isPlaying } from "../../ui/dom.js";

const WILD = 400; // px; browsers now and then report one false jump like this amid gentle moves
const container = byId("container");

export class PointerLock {
  #input;
  #lettingGo = false;

  /** @param {Input} input @param {Command} command */
  constructor(input, command) {
    this.#input = input;
    let previous = 0;
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (!document.pointerLockElement) return;
      const size = Math.hypot(movementX, movementY);
      if (size < WILD || previous > size / 5) {
        input.mouse[0] += movementX;
        input.mouse[1] += movementY;
      }
      previous = size;
    });
    container.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType === "mouse") this.follow();
    });
    container.addEventListener(
      "wheel",
      (event) => document.pointerLockElement && event.preventDefault(), // or the lesson scrolls
      { passive: false },
    );
    addEventListener("blur", () => document.pointerLockElement && document.exitPointerLock());
    document.addEventListener("pointerlockchange", () => {
      flags.locked = String(Boolean(document.pointerLockElement));
      if (document.pointerLockElement) this.follow();
      else if (this.#lettingGo) this.#lettingGo = false;
      else command("pause"); // the player pressed Esc, or left the window
    });
  }

  /** Hold the mouse during play, and let it go in the menus. */
  follow() {
    const wanted = isPlaying() && this.#input.wanted.pointer === "look";
    if (!document.pointerLockElement) {
      if (wanted && flags.device === "keys") ask();
    } else if (!wanted) {
      this.#lettingGo = true;
      document.exitPointerLock();
    }
  }
}

/** A refusal is normal: in a sandbox, on iOS, and for a moment after Esc. The next click asks again. */
async function ask() {
  try {
    await container.requestPointerLock({ unadjustedMovement: true });
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotSupportedError") {
      container.requestPointerLock()?.catch(() => {});
    }
  }
}
