// The painter's algorithm, in the page: Python sorts flat faces from back to front, and a pool of
// divs shows them in that order.

import { make } from "./dom.js";
import { zIndexOfFace } from "./textures.js";

const SIDE = 64; // px, as in .face
const OVERLAP = 0.6; // px that an opaque face grows on every side, so that no crack shows
const MAX_GROWTH = 2; // px that a sharp corner may grow
const MAX_UNUSED = 100; // unused divs to keep
const MAX_FACES = 50_000; // a browser needs seconds for one frame of this many

/** @type {WeakMap<HTMLElement, {div: HTMLElement, colour: number, opacity: number, shown: boolean}[]>} */
const pools = new WeakMap();

/**
 * A face is 8 numbers: x and y of three corners, its colour, and its opacity. The opacity is
 * negative for a parallelogram, and positive for a triangle.
 * @param {HTMLElement} parent @param {string} packed 32-bit floats, in base64
 */
export function showFaces(parent, packed) {
  const pool = pools.get(parent) ?? [];
  pools.set(parent, pool);
  const numbers = unpack(packed);
  const count = Math.min(numbers.length / 8, MAX_FACES);
  for (let n = 0; n < count; n++) {
    pool[n] ??= { div: newFace(parent, n), colour: -1, opacity: 1, shown: true };
    const at = 8 * n;
    const [x, y, colour, opacity] = [
      numbers[at],
      numbers[at + 1],
      numbers[at + 6],
      numbers[at + 7],
    ];
    const face = pool[n];
    face.shown = true;
    if (opacity < 0 !== face.opacity < 0) face.div.className = opacity < 0 ? "face whole" : "face";
    if (colour !== face.colour || opacity !== face.opacity) {
      const alpha = Math.round(Math.abs(opacity) * 255);
      face.div.style.color = `#${(colour * 256 + alpha).toString(16).padStart(8, "0")}`;
      face.colour = colour;
      face.opacity = opacity;
    }
    face.div.style.transform = matrix(
      x,
      y,
      numbers[at + 2] - x,
      numbers[at + 3] - y,
      numbers[at + 4] - x,
      numbers[at + 5] - y,
      opacity,
    );
  }
  for (const { div } of pool.splice(count + MAX_UNUSED)) div.remove();
  for (const face of pool.slice(count)) {
    if (face.shown) face.div.style.transform = "scale(0)";
    face.shown = false;
  }
}

/** Whole faces only, and none if the text is not base64. @param {string} packed */
function unpack(packed) {
  let text = "";
  try {
    text = atob(packed);
  } catch {}
  const bytes = new Uint8Array(text.length - (text.length % 32));
  for (let n = 0; n < bytes.length; n++) bytes[n] = text.charCodeAt(n);
  return new Float32Array(bytes.buffer);
}

/** @param {HTMLElement} parent @param {number} number */
function newFace(parent, number) {
  const div = make("div", { className: "face" });
  div.style.zIndex = `${zIndexOfFace(number)}`;
  return parent.appendChild(div);
}

/**
 * An affine transform.
 * It takes a div's corner to (x, y), and its two sides along (ax, ay) and (bx, by), a little grown.
 * @param {number} x @param {number} y @param {number} ax @param {number} ay
 * @param {number} bx @param {number} by @param {number} opacity
 */
function matrix(x, y, ax, ay, bx, by, opacity) {
  const step = Math.abs(opacity) < 1 ? 0 : OVERLAP / (Math.abs(ax * by - ay * bx) + 1e-6);
  // The edge that leaves each far corner: a parallelogram's side, or a triangle's third.
  const [cx, cy, dx, dy] = opacity < 0 ? [bx, by, ax, ay] : [bx - ax, by - ay, ax - bx, ay - by];
  const [x0, y0] = cornerOffset(ax, ay, bx, by, step);
  const [x1, y1] = cornerOffset(-ax, -ay, cx, cy, step);
  const [x2, y2] = cornerOffset(-bx, -by, dx, dy, step);
  const across = `${rounded((ax + x1 - x0) / SIDE)},${rounded((ay + y1 - y0) / SIDE)}`;
  const down = `${rounded((bx + x2 - x0) / SIDE)},${rounded((by + y2 - y0) / SIDE)}`;
  if (!Number.isFinite(x0 + y0 + x1 + y1 + x2 + y2)) return "scale(0)";
  return `matrix(${across},${down},${rounded(x + x0)},${rounded(y + y0)})`;
}

/**
 * How far a corner moves when the two edges that leave it are both pushed out.
 * @param {number} ax @param {number} ay @param {number} bx @param {number} by @param {number} step
 */
function cornerOffset(ax, ay, bx, by, step) {
  const a = Math.sqrt(ax * ax + ay * ay);
  const b = Math.sqrt(bx * bx + by * by);
  const x = ax * b + bx * a;
  const y = ay * b + by * a;
  const amount = Math.min(step, MAX_GROWTH / (Math.sqrt(x * x + y * y) + 1e-6));
  return [-x * amount, -y * amount];
}

/** @param {number} number */
const rounded = (number) => Math.round(number * 1000) / 1000;
