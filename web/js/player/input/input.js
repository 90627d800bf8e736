// Gathers what the keyboard, mouse, fingers and gamepad do between two frames.
/** @import { Device, Wanted } from "../../runtime/types.js" */

import { flags } from "../../ui/dom.js";

export class Input {
  /** What the game listens to. @type {Wanted} */
  wanted = { pointer: null, restart: false, keys: [], buttons: [] };
  /** @type {Set<string>} */
  held = new Set();
  /** @type {string[]} */
  pressed = [];
  mouse = [0, 0];
  drag = [0, 0];
  stick = [0, 0];
  aim = [0, 0];

  /** @param {string} code */
  press(code) {
    this.held.add(code);
    this.pressed.push(code);
  }

  /** @param {Device} device */
  use(device) {
    if (flags.device !== device) flags.device = device;
  }

  /** This frame's part of the report. Movements start again from nothing. */
  take() {
    const { pressed, mouse, drag, stick, aim } = this;
    Object.assign(this, { pressed: [], mouse: [0, 0], drag: [0, 0] });
    const device = /** @type {Device} */ (flags.device);
    return { held: [...this.held], pressed, mouse, drag, stick, aim, device };
  }
}
