// Gathers what the keyboard, mouse, fingers and gamepad do between two frames.
/** @import { Device, Wanted } from "../../runtime/types.js" */

import { flags } from "../../ui/dom.js";

export class Input {
  /** What the game listens to. @type {Wanted} */
  wanted = {
    pointer: null,
    stick: false,
    looks: false,
    aims: false,
    restart: false,
    keys: [],
    buttons: [],
  };
  /** @type {Set<string>} */
  held = new Set();
  /** @type {string[]} */
  pressed = [];
  /** @type {[code: string, x: number, y: number][]} */
  clicks = [];
  /** @type {number[] | undefined} */
  pointer;
  mouse = [0, 0];
  drag = [0, 0];
  stick = [0, 0];
  aim = [0, 0];

  /** Whether the game listens to it. @param {string} code */
  wants(code) {
    return this.wanted.keys.includes(code);
  }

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
    const { pressed, clicks, pointer, mouse, drag, stick, aim } = this;
    Object.assign(this, {
      pressed: [],
      clicks: [],
      pointer: undefined,
      mouse: [0, 0],
      drag: [0, 0],
    });
    const device = /** @type {Device} */ (flags.device);
    return { held: [...this.held], pressed, clicks, pointer, mouse, drag, stick, aim, device };
  }
}
