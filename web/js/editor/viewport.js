// Which part of the level the plan shows, and conversions between its pixels and the level's.
/** @import { Point } from "./types.js" */

import { byId } from "../ui/dom.js";
import { listen, send } from "./state.js";

const [MIN_ZOOM, MAX_ZOOM] = [0.005, 4]; // px of the screen to a px of the level
const WIDEST_OPENING = 5000; // px of the level; a larger one opens round its start
const MARGIN = 0.84; // of the plan that a fitted level fills

/** @type {(() => void)[]} */
const listeners = [];
/** What was last fitted, until the author moves the plan. @type {(() => void) | undefined} */
let refit;

export const viewport = {
  x: 0,
  z: 0,
  zoom: 0.4,
  width: byId("plan").clientWidth,
  height: byId("plan").clientHeight,

  /** @param {Point} point */
  toScreen: ([x, z]) => [
    (x - viewport.x) * viewport.zoom + viewport.width / 2,
    (z - viewport.z) * viewport.zoom + viewport.height / 2,
  ],

  /** @param {number[]} pixel */
  toLevel: ([left, top]) => [
    (left - viewport.width / 2) / viewport.zoom + viewport.x,
    (top - viewport.height / 2) / viewport.zoom + viewport.z,
  ],

  /** Bring what is at one pixel to another, zoomed. @param {number[]} from @param {number[]} to */
  drag(from, to, factor = 1) {
    const [x, z] = viewport.toLevel(from);
    const zoom = limited(viewport.zoom * factor);
    refit = undefined;
    set(x - (to[0] - viewport.width / 2) / zoom, z - (to[1] - viewport.height / 2) / zoom, zoom);
  },

  /** @param {number} factor */
  zoomBy(factor) {
    const middle = [viewport.width / 2, viewport.height / 2];
    viewport.drag(middle, middle, factor);
  },

  /** @param {() => void} listener */
  onMove: (listener) => listeners.push(listener),
};

/** @param {number} zoom */
const limited = (zoom) => Math.max(MIN_ZOOM, Math.min(zoom, MAX_ZOOM));

/** @param {number} x @param {number} z @param {number} zoom */
function set(x, z, zoom) {
  Object.assign(viewport, { x, z, zoom: limited(zoom) });
  for (const listener of listeners) listener();
  const radius = Math.min(viewport.width, viewport.height) / 2 / viewport.zoom;
  queueMicrotask(() => send(["look_at", x, z, radius])); // once this batch has reached every listener
}

listen(({ fit }, isNewDraft) => {
  if (!fit) return;
  const [left, top, right, bottom, startX, startZ] = fit;
  const [width, depth] = [right - left, bottom - top].map((size) => Math.max(size, 600));
  refit = () => {
    if (isNewDraft && Math.max(width, depth) > WIDEST_OPENING) {
      const half = WIDEST_OPENING / 4;
      const x = Math.min(Math.max(startX, left + half * MARGIN), right - half * MARGIN);
      const z = Math.min(Math.max(startZ, top + half * MARGIN), bottom - half * MARGIN);
      return set(x, z, Math.min(viewport.width, viewport.height) / 2 / half);
    }
    const zoom = MARGIN * Math.min(viewport.width / width, viewport.height / depth);
    set((left + right) / 2, (top + bottom) / 2, zoom);
  };
  refit();
});

new ResizeObserver(([{ contentRect }]) => {
  Object.assign(viewport, { width: contentRect.width || 1, height: contentRect.height || 1 });
  if (refit) refit();
  else set(viewport.x, viewport.z, viewport.zoom);
}).observe(byId("plan"));
