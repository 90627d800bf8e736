// Shows the flat faces that Python's Painter packs, with a pool of divs that are drawn in order.

import { make } from "./dom.js";

const SIDE = 64; // px, as in .face
const OVERLAP = 0.5; // px that an opaque face grows on every side, so that no crack shows
const SHARPEST = 4; // px that a sharp corner may grow
const SPARES = 100; // unused divs to keep

/** @type {{div: HTMLElement, colour: number, opacity: number}[]} */
const pool = [];
let shown = 0;

/** @param {HTMLElement} parent @param {string} packed */
export function showFaces(parent, packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = text.charCodeAt(n);
  const numbers = new Float32Array(bytes.buffer);

  const count = numbers.length / 8;
  for (let n = 0; n < count; n++) {
    pool[n] ??= {
      div: parent.appendChild(make("div", { className: "face" })),
      colour: -1,
      opacity: 1,
    };
    const [x0, y0, x1, y1, x2, y2, colour, opacity] = numbers.subarray(8 * n, 8 * n + 8);
    const face = pool[n];
    if (opacity < 0 !== face.opacity < 0) face.div.className = opacity < 0 ? "face whole" : "face";
    if (colour !== face.colour || opacity !== face.opacity) {
      const alpha = Math.round(Math.abs(opacity) * 255);
      face.div.style.color = `#${(colour * 256 + alpha).toString(16).padStart(8, "0")}`;
      Object.assign(face, { colour, opacity });
    }
    face.div.style.transform = matrix(x0, y0, x1 - x0, y1 - y0, x2 - x0, y2 - y0, opacity);
  }
  for (const { div } of pool.slice(count, shown)) div.style.transform = "scale(0)";
  for (const { div } of pool.splice(count + SPARES)) div.remove();
  shown = count;
}

/**
 * Takes a div's corner to (x, y), and its two sides along (ax, ay) and (bx, by).
 * @param {number} x @param {number} y @param {number} ax @param {number} ay
 * @param {number} bx @param {number} by @param {number} opacity
 */
function matrix(x, y, ax, ay, bx, by, opacity) {
  // Moving an edge out by a pixel moves it by (its length / twice the area) of the way across.
  const [a, b] = [Math.hypot(ax, ay), Math.hypot(bx, by)];
  const most = SHARPEST / Math.max(a * b, 1e-6);
  const step = Math.abs(opacity) < 1 ? 0 : Math.min(OVERLAP / Math.abs(ax * by - ay * bx), most);
  const [backA, backB] = [b * step, a * step];
  const whole = opacity < 0;
  const growth = 1 + backA + backB + Math.hypot(ax - bx, ay - by) * step;
  const alongA = (whole ? 1 + 2 * backA : growth) / SIDE;
  const alongB = (whole ? 1 + 2 * backB : growth) / SIDE;
  const [left, top] = [x - ax * backA - bx * backB, y - ay * backA - by * backB];
  const sides = [ax * alongA, ay * alongA, bx * alongB, by * alongB, left, top];
  return `matrix(${sides.map((n) => Math.round(n * 1000) / 1000).join()})`;
}
