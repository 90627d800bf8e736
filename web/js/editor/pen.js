// How each kind of shape looks on the plan.
/** @import { Point, Shape } from "./types.js" */

import { byId } from "../ui/dom.js";
import { ICONS } from "./icons.js";
import { lens } from "./lens.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const INK = "#1b1a3d";
export const FRINGE = 18; // px of the screen by which a drawing may reach past its shape

/** Size a canvas to the plan, and give its pen. @param {string} id */
export function penOf(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  const [width, height] = [lens.width, lens.height].map((px) => Math.round(px * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

const wallWidth = () => Math.max(1, Math.min(lens.zoom * 18, 7));
export const itemRadius = () => Math.max(4, Math.min(lens.zoom * 70, 14));

/** @param {Pen} pen @param {string} colour @param {number} width @param {Path2D} path */
export function stroke(pen, colour, width, path) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(path);
}

/** @param {Pen} pen @param {string} colour @param {Path2D} path */
export function fill(pen, colour, path) {
  pen.fillStyle = colour;
  pen.fill(path);
}

/** @param {Point} point @param {number} radius */
export function disc(point, radius, path = new Path2D()) {
  const [x, y] = lens.toScreen(point);
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @param {Point[]} points */
export function line(points, path = new Path2D()) {
  points.map(lens.toScreen).forEach(([x, y], n) => {
    if (n) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
  return path;
}

/** One path round them all. @param {Shape[]} shapes */
export function outlines(shapes) {
  const path = new Path2D();
  for (const { points } of shapes) {
    if (points.length === 1) disc(points[0], itemRadius(), path);
    else line([...points, points[0]], path);
  }
  return path;
}

/** A picture counts as its average colour. @param {Shape} shape */
const colourOf = ({ colour }) =>
  colour.startsWith("--")
    ? byId("container").style.getPropertyValue(`${colour}-colour`) || "grey"
    : colour;

/** Floors and ramps, from the lowest up. @param {Pen} pen @param {Shape[]} shapes */
export function drawGround(pen, shapes) {
  const ground = shapes.filter(({ kind }) => kind === "floor" || kind === "ramp");
  for (const shape of ground.sort((a, b) => b.top - a.top)) {
    const path = outlines([shape]);
    fill(pen, colourOf(shape), path);
    stroke(pen, `${INK}66`, 1, path);
    if (!shape.towards) continue;
    const [a, , c] = shape.points;
    drawIcon(pen, "up", [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2], shape.towards, 2 * itemRadius());
  }
}

/** Walls, and then items. @param {Pen} pen @param {Shape[]} shapes */
export function drawStanding(pen, shapes) {
  stroke(pen, INK, 1.5, outlines(shapes.filter(({ kind }) => kind === "kerb")));
  const walls = shapes.filter(({ kind }) => kind === "wall");
  stroke(pen, INK, wallWidth() * 1.4 + 1, outlines(walls));
  for (let first = 0, next = 1; first < walls.length; next++) {
    if (walls[next]?.colour === walls[first].colour) continue;
    stroke(pen, colourOf(walls[first]), wallWidth() * 0.7, outlines(walls.slice(first, next)));
    first = next;
  }
  for (const item of shapes.filter(({ points }) => points.length === 1)) {
    const path = outlines([item]);
    fill(pen, colourOf(item), path);
    stroke(pen, INK, 1.5, path);
    drawIcon(pen, item.kind, item.points[0], item.towards ?? [0, -1], 1.4 * itemRadius());
  }
}

/** @param {Pen} pen @param {string} name @param {Point} point @param {Point} up @param {number} size */
function drawIcon(pen, name, point, up, size) {
  const [x, y] = lens.toScreen(point);
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(up[0], -up[1]));
  pen.scale(size / 24, size / 24);
  pen.translate(-12, -12);
  const path = new Path2D(ICONS[name]);
  if (name === "start") fill(pen, INK, path);
  stroke(pen, INK, 2.4, path);
  pen.restore();
}
