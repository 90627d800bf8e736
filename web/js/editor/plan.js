// The level, seen from above. After an edit, only its dirty rectangle is drawn again.
/** @import { Context } from "./canvas.js" */
/** @import { Point, Shape } from "./types.js" */

import { contextOf, drawGround, drawWallsAndItems, line, OVERDRAW, stroke } from "./canvas.js";
import { listen, picturesAdded, state } from "./state.js";
import { viewport } from "./viewport.js";

const BACKGROUND = "#2b2a57";
const SCENERY_OPACITY = 0.4; // it is not solid
const STOREY = 200; // px
const MIN_GRID_GAP = 8; // px of the screen between grid lines

/** By number, so in the order of the level's rows. @type {((Shape & {box: number[]}) | null)[]} */
export let shapes = [];

/** @param {Shape} shape */
export const isOnStorey = ({ storeys }) => storeys[0] <= state.storey && state.storey <= storeys[1];

/** @param {number} y */
export const isAtThisStorey = (y) => y <= state.floor && y > state.floor - STOREY;

/** Left, top, right and bottom. @param {Point[]} points */
export function boxAround(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, z] of points) {
    [box[0], box[1]] = [Math.min(box[0], x), Math.min(box[1], z)];
    [box[2], box[3]] = [Math.max(box[2], x), Math.max(box[3], z)];
  }
  return box;
}

/** A part of the screen. @param {number[]} area left, top, right and bottom */
function draw([left, top, right, bottom] = [0, 0, viewport.width, viewport.height]) {
  const context = contextOf("drawing");
  const [x0, z0] = viewport.toLevel([left - OVERDRAW, top - OVERDRAW]);
  const [x1, z1] = viewport.toLevel([right + OVERDRAW, bottom + OVERDRAW]);
  /** @type {Shape[][]} */
  const [below, here, scenery] = [[], [], []];
  for (const shape of shapes) {
    if (!shape || shape.storeys[0] > state.storey) continue;
    const { box } = shape;
    if (box[0] > x1 || box[2] < x0 || box[1] > z1 || box[3] < z0) continue;
    (isOnStorey(shape) ? (shape.scenery ? scenery : here) : below).push(shape);
  }

  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  context.fillStyle = BACKGROUND;
  context.fill();
  if (below.length) {
    drawGround(context, below);
    drawWallsAndItems(context, below);
    context.fillStyle = `${BACKGROUND}bb`;
    context.fillRect(0, 0, viewport.width, viewport.height);
  }
  drawGround(context, here);
  context.globalAlpha = SCENERY_OPACITY;
  drawGround(context, scenery);
  drawWallsAndItems(context, scenery);
  context.globalAlpha = 1;
  drawGrid(context, [x0, z0, x1, z1]);
  drawWallsAndItems(context, here);
  context.restore();
}

/** Every other line is stronger, and the axes strongest. @param {Context} context @param {number[]} box */
function drawGrid(context, [x0, z0, x1, z1]) {
  let step = state.grid;
  while (step * viewport.zoom < MIN_GRID_GAP) step *= 2;
  const paths = [new Path2D(), new Path2D(), new Path2D()];
  /** @param {number} n */
  const pathOf = (n) => paths[n % 2 ? 0 : n ? 1 : 2];
  for (let n = Math.ceil(x0 / step); n * step < x1; n++) {
    line(
      [z0, z1].map((z) => [n * step, z]),
      pathOf(n),
    );
  }
  for (let n = Math.ceil(z0 / step); n * step < z1; n++) {
    line(
      [x0, x1].map((x) => [x, n * step]),
      pathOf(n),
    );
  }
  for (const [n, alpha] of ["28", "55", "bb"].entries())
    stroke(context, `#8886c0${alpha}`, 1, paths[n]);
}

/** Its edges lie on whole pixels of the device, so that no seam shows. @param {Point[]} points */
function dirtyRectangle(points) {
  const [left, top, right, bottom] = boxAround(points.map(viewport.toScreen));
  return [left - OVERDRAW, top - OVERDRAW, right + OVERDRAW, bottom + OVERDRAW].map((px, n) => {
    const inside = Math.max(0, Math.min(px, n % 2 ? viewport.height : viewport.width));
    return Math.round(inside * devicePixelRatio) / devicePixelRatio;
  });
}

listen((batch, isNewDraft) => {
  if (isNewDraft) shapes = [];
  /** @type {Point[]} */
  const touched = [];
  for (const [key, shape] of Object.entries(batch.shapes)) {
    const number = Number(key);
    touched.push(...(shapes[number]?.points ?? []), ...(shape?.points ?? []));
    shapes[number] = shape && { ...shape, box: boxAround(shape.points) };
  }
  if ("storey" in batch.state || "grid" in batch.state) draw();
  else if (touched.length) draw(dirtyRectangle(touched));
  if (Object.keys(batch.pictures).length) picturesAdded.then(() => draw());
});
viewport.onMove(() => state.grid && draw());
