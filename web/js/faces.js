// Shows the flat faces that Python's Painter packs, with a pool of divs that are drawn in order.

import { make } from "./dom.js";

const SIDE = 64; // px, as in .face
const OVERLAP = 0.5; // px that an opaque face grows on every side, so that no crack shows
const SHARPEST = 3; // px that a sharp corner may grow
const SPARES = 100; // unused divs to keep

/** @type {{div: HTMLElement, colour: number, opacity: number}[]} */
const pool = [];
let shown = 0;

/** @param {HTMLElement} parent @param {string} packed */
export function showFaces(parent, packed) {
  if (!parent.firstChild) pool.length = 0; // a new game has a new world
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
    const at = 8 * n;
    const [x, y, colour, opacity] = [
      numbers[at],
      numbers[at + 1],
      numbers[at + 6],
      numbers[at + 7],
    ];
    const face = pool[n];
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
  const whole = opacity < 0;
  const a = Math.sqrt(ax * ax + ay * ay);
  const b = Math.sqrt(bx * bx + by * by);
  const c = whole ? 0 : Math.sqrt((ax - bx) ** 2 + (ay - by) ** 2);
  // Moving an edge out by a pixel moves it by (its length / twice the area) of the way across.
  const most = SHARPEST / (whole ? a * b : Math.max(a, b, c) * (a + b + c));
  const step = Math.abs(opacity) < 1 ? 0 : Math.min(OVERLAP / Math.abs(ax * by - ay * bx), most, 1);
  const alongA = (1 + step * (whole ? 2 * b : a + b + c)) / SIDE;
  const alongB = (1 + step * (whole ? 2 * a : a + b + c)) / SIDE;
  const left = short(x - (ax * b + bx * a) * step);
  const top = short(y - (ay * b + by * a) * step);
  const sides = `${short(ax * alongA)},${short(ay * alongA)},${short(bx * alongB)},${short(by * alongB)}`;
  return `matrix(${sides},${left},${top})`;
}

/** @param {number} number */
const short = (number) => Math.round(number * 1000) / 1000;
