// Which part of the level the plan shows, and the way between its pixels and the level's.
/** @import { Point } from "./types.js" */

import { byId } from "../ui/dom.js";
import { listen, send } from "./desk.js";

const [LEAST, MOST] = [0.005, 4]; // px of the screen to a px of the level
const WIDEST_OPENING = 5000; // px of the level; a larger one opens round its start
const MARGIN = 0.84; // of the plan that a fitted level fills

/** @type {(() => void)[]} */
const listeners = [];
/** What was last fitted, until the author moves the plan. @type {(() => void) | undefined} */
let refit;

export const lens = {
  x: 0,
  z: 0,
  zoom: 0.4,
  width: byId("plan").clientWidth,
  height: byId("plan").clientHeight,

  /** @param {Point} point */
  toScreen: ([x, z]) => [
    (x - lens.x) * lens.zoom + lens.width / 2,
    (z - lens.z) * lens.zoom + lens.height / 2,
  ],

  /** @param {number[]} pixel */
  toLevel: ([left, top]) => [
    (left - lens.width / 2) / lens.zoom + lens.x,
    (top - lens.height / 2) / lens.zoom + lens.z,
  ],

  /** Bring what is at one pixel to another, zoomed. @param {number[]} from @param {number[]} to */
  pull(from, to, factor = 1) {
    const [x, z] = lens.toLevel(from);
    const zoom = limited(lens.zoom * factor);
    refit = undefined;
    set(x - (to[0] - lens.width / 2) / zoom, z - (to[1] - lens.height / 2) / zoom, zoom);
  },

  /** @param {number} factor */
  zoomBy(factor) {
    const middle = [lens.width / 2, lens.height / 2];
    lens.pull(middle, middle, factor);
  },

  /** @param {() => void} listener */
  onMove: (listener) => listeners.push(listener),
};

/** @param {number} zoom */
const limited = (zoom) => Math.max(LEAST, Math.min(zoom, MOST));

/** @param {number} x @param {number} z @param {number} zoom */
function set(x, z, zoom) {
  Object.assign(lens, { x, z, zoom: limited(zoom) });
  for (const listener of listeners) listener();
  const radius = Math.min(lens.width, lens.height) / 2 / lens.zoom;
  queueMicrotask(() => send(["look_at", x, z, radius])); // once this batch has been heard by all
}

listen(({ fit }, afresh) => {
  if (!fit) return;
  const [left, top, right, bottom, startX, startZ] = fit;
  const [width, depth] = [right - left, bottom - top].map((size) => Math.max(size, 600));
  refit = () => {
    if (afresh && Math.max(width, depth) > WIDEST_OPENING) {
      const half = WIDEST_OPENING / 4;
      const x = Math.min(Math.max(startX, left + half * MARGIN), right - half * MARGIN);
      const z = Math.min(Math.max(startZ, top + half * MARGIN), bottom - half * MARGIN);
      return set(x, z, Math.min(lens.width, lens.height) / 2 / half);
    }
    const zoom = MARGIN * Math.min(lens.width / width, lens.height / depth);
    set((left + right) / 2, (top + bottom) / 2, zoom);
  };
  refit();
});

new ResizeObserver(([{ contentRect }]) => {
  Object.assign(lens, { width: contentRect.width || 1, height: contentRect.height || 1 });
  if (refit) refit();
  else set(lens.x, lens.z, lens.zoom);
}).observe(byId("plan"));
