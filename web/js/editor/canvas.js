// How each kind of shape looks on the plan.
/** @import { Point, Shape } from "./types.js" */

import { byId } from "../ui/dom.js";
import { ICONS } from "./icons.js";
import { viewport } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Context */

export const OUTLINE = "#1b1a3d";
export const OVERDRAW = 18; // px of the screen by which a drawing may reach past its shape
const SHAPES_IN_A_PATH = 30;

/** Size a canvas to the plan, and give its 2D context. @param {string} id */
export function contextOf(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  const [width, height] = [viewport.width, viewport.height].map((px) =>
    Math.round(px * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.lineCap = context.lineJoin = "round";
  return context;
}

const wallWidth = () => Math.max(1, Math.min(viewport.zoom * 18, 7));
export const itemRadius = () => Math.max(4, Math.min(viewport.zoom * 70, 14));

/** @param {Context} context @param {string} colour @param {number} width @param {Path2D} path */
export function stroke(context, colour, width, path) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.stroke(path);
}

/** @param {Context} context @param {string} colour @param {Path2D} path */
export function fill(context, colour, path) {
  context.fillStyle = colour;
  context.fill(path);
}

/** @param {Point} point @param {number} radius */
export function disc(point, radius, path = new Path2D()) {
  const [x, y] = viewport.toScreen(point);
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @param {Point[]} points */
export function line(points, path = new Path2D()) {
  points.map(viewport.toScreen).forEach(([x, y], n) => {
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

/**
 * A few at a time, since a path whose lines cross takes quadratic time.
 * @param {Context} context @param {string} colour @param {number} width @param {Shape[]} shapes
 */
export function strokeOutlines(context, colour, width, shapes) {
  for (let first = 0; first < shapes.length; first += SHAPES_IN_A_PATH)
    stroke(context, colour, width, outlines(shapes.slice(first, first + SHAPES_IN_A_PATH)));
}

/** A picture counts as its average colour. @param {Shape} shape */
const colourOf = ({ colour }) =>
  colour.startsWith("--")
    ? byId("container").style.getPropertyValue(`${colour}-colour`) || "grey"
    : colour;

/** Such as two rectangles of a floor that was cut. @param {Shape} a @param {Shape | undefined} b */
const areOneFloor = (a, b) =>
  a.part && a.kind === "floor" && a.part === b?.part && a.top === b.top && a.colour === b.colour;

/** Floors and ramps, from the lowest up. @param {Context} context @param {Shape[]} shapes */
export function drawGround(context, shapes) {
  const ground = shapes.filter(({ kind }) => kind === "floor" || kind === "ramp");
  let first = 0;
  for (const [n, shape] of ground.sort((a, b) => b.top - a.top).entries()) {
    if (areOneFloor(shape, ground[n + 1])) continue;
    const path = outlines(ground.slice(first, n + 1));
    first = n + 1;
    stroke(context, `${OUTLINE}66`, 2, path); // first, so that the fill hides the lines inside
    fill(context, colourOf(shape), path);
    if (!shape.towards) continue;
    const [a, , c] = shape.points;
    drawIcon(
      context,
      "up",
      [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2],
      shape.towards,
      2 * itemRadius(),
    );
  }
}

/** Walls, and then items. @param {Context} context @param {Shape[]} shapes */
export function drawWallsAndItems(context, shapes) {
  const lowWalls = shapes.filter(({ kind }) => kind === "low-wall");
  strokeOutlines(context, OUTLINE, 1.5, lowWalls);
  const walls = shapes.filter(({ kind }) => kind === "wall");
  strokeOutlines(context, OUTLINE, wallWidth() * 1.4 + 1, walls);
  for (let first = 0, next = 1; first < walls.length; next++) {
    if (walls[next]?.colour === walls[first].colour) continue;
    strokeOutlines(context, colourOf(walls[first]), wallWidth() * 0.7, walls.slice(first, next));
    first = next;
  }
  for (const item of shapes.filter(({ points }) => points.length === 1)) {
    const path = outlines([item]);
    fill(context, colourOf(item), path);
    stroke(context, OUTLINE, 1.5, path);
    drawIcon(context, item.kind, item.points[0], item.towards ?? [0, -1], 1.4 * itemRadius());
  }
}

/** @param {Context} context @param {string} name @param {Point} point @param {Point} up @param {number} size */
export function drawIcon(context, name, point, up, size) {
  const [x, y] = viewport.toScreen(point);
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(up[0], -up[1]));
  context.scale(size / 24, size / 24);
  context.translate(-12, -12);
  const path = new Path2D(ICONS[name]);
  if (name === "start") fill(context, OUTLINE, path);
  stroke(context, OUTLINE, 2.4, path);
  context.restore();
}
