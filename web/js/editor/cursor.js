// A ring where the tool would act, and its coordinates.
/** @import { Point } from "./types.js" */

import { byId } from "../ui/dom.js";
import { facts } from "./desk.js";
import { lens } from "./lens.js";

const FINE = ["coins", "keys", "finish", "start"]; // tools that snap to half squares
const FREE = ["select", "erase", "pan"]; // and those that do not snap
const [ring, place] = [byId("cursor"), byId("place")];

/** The keyboard's is always shown, just where it is, and read out. @param {Point} point */
export function showCursor(point, keyboard = false) {
  const free = keyboard || FREE.includes(facts.tool);
  const step = free ? 1 : facts.grid / (FINE.includes(facts.tool) ? 2 : 1);
  const [x, z] = point.map((px) => Math.round(px / step) * step);
  const [left, top] = lens.toScreen([x, z]);
  const text = `x ${x}  z ${z}`;
  place.ariaLive = keyboard ? "polite" : "off";
  if (place.textContent !== text) place.textContent = text;
  ring.hidden = free && !keyboard;
  ring.style.translate = `${left}px ${top}px`;
}

export function hideCursor() {
  ring.hidden = true;
  place.textContent = "";
}

lens.onMove(hideCursor);
