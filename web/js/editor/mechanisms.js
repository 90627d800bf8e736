// Draws on the plan what a level does: paths, lava, springs, and which key opens which door.
/** @import { Context } from "./canvas.js" */
/** @import { Point, Shape } from "./types.js" */

import {
  disc,
  drawIcon,
  fill,
  itemRadius,
  line,
  OUTLINE,
  outlines,
  stroke,
  strokeOutlines,
} from "./canvas.js";
import { boxAround, isAtThisStorey, isOnStorey } from "./plan.js";
import { viewport } from "./viewport.js";

export const WRONG = "#ff3860";
const PATH = "#0b6fb8";
const DASHES = [6, 6]; // px of the screen
const ARROW_HEAD = 11; // px of the screen
const MIN_LABEL_ZOOM = 0.12; // on a smaller plan, labels would cover everything
const MAX_MARKED = 300; // objects, from the middle of the plan; more would be slow to draw
const MAX_TIES = 20; // from one door

/** @param {Context} context @param {Shape[]} shapes all of the level's */
export function drawMechanisms(context, shapes) {
  /** @type {Map<unknown, Shape[]>} */
  const openers = new Map(shapes.map((shape) => [shape.opener, []]));
  for (const shape of shapes) if (shape.opener) openers.get(shape.opener)?.push(shape);
  let marked = 0;
  for (const { object, middle, top } of nearestFirst(objectsOf(shapes))) {
    const { move, opens, hazard, bounce } = Object.assign({}, ...[...object].reverse());
    const ties = openers.get(opens)?.slice(0, MAX_TIES) ?? [];
    const isHere = object.some(isOnStorey);
    const comesHere = move && object.some(({ top }) => isAtThisStorey(top + move[1]));
    if (!isHere && !comesHere && !ties.some(isOnStorey)) continue;
    if (++marked > MAX_MARKED) break;
    context.globalAlpha = isHere ? 1 : 0.5;
    if (move) drawPath(context, object, middle, move);
    if (opens) drawTies(context, object, middle, ties);
    if (hazard) drawIcon(context, "lava", middle, [0, -1], 2 * itemRadius());
    if (bounce) {
      drawIcon(context, "spring", middle, [0, -1], 1.6 * itemRadius());
      drawLabel(context, `▲${Math.round(bounce)}`, [middle[0], top], -10);
    }
  }
  context.globalAlpha = 1;
}

/** Each with its middle and its top on the plan. @param {Iterable<Shape[]>} objects */
function nearestFirst(objects) {
  const [x, z] = viewport.toLevel([viewport.width / 2, viewport.height / 2]);
  const placed = [...objects].map((object) => {
    const [left, top, right, bottom] = boxAround(object.flatMap((shape) => shape.points));
    const middle = [(left + right) / 2, (top + bottom) / 2];
    return { object, middle, top, distance: Math.hypot(middle[0] - x, middle[1] - z) };
  });
  return placed.sort((a, b) => a.distance - b.distance);
}

/** Those that do something, each as a list of its shapes. @param {Shape[]} shapes */
function objectsOf(shapes) {
  /** @type {Map<unknown, Shape[]>} */
  const objects = new Map();
  for (const shape of shapes) {
    if (shape.move || shape.opens || shape.hazard || shape.bounce) {
      objects.set(shape.part ?? shape, []);
    }
  }
  for (const shape of shapes) objects.get(shape.part ?? shape)?.push(shape);
  return objects.values();
}

/**
 * An arrow to its outline at the other end.
 * @param {Context} context @param {Shape[]} object @param {Point} middle @param {number[]} by
 */
function drawPath(context, object, middle, [dx, dy, dz]) {
  /** @param {Point} point */
  const moved = ([x, z]) => [x + dx, z + dz];
  if (dx || dz) {
    const some = object.slice(0, MAX_MARKED);
    const ghost = outlines(some.map((shape) => ({ ...shape, points: shape.points.map(moved) })));
    dashed(context, PATH, 2, ghost);
    const [[x0, y0], [x1, y1]] = [middle, moved(middle)].map(viewport.toScreen);
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const gap = object[0].points.length === 1 ? itemRadius() : 0; // the item stays in sight
    const arrow = new Path2D();
    arrow.moveTo(x0 + gap * Math.cos(angle), y0 + gap * Math.sin(angle));
    for (const side of [angle - 0.5, angle + 0.5]) {
      arrow.lineTo(x1, y1);
      arrow.lineTo(x1 - ARROW_HEAD * Math.cos(side), y1 - ARROW_HEAD * Math.sin(side));
    }
    stroke(context, "white", 5, arrow);
    stroke(context, PATH, 2.5, arrow);
  }
  const below = dx || dz || object[0].points.length === 1 ? -24 : 0;
  if (dy)
    drawLabel(context, `${dy < 0 ? "▲" : "▼"}${Math.round(Math.abs(dy))}`, moved(middle), below);
}

/**
 * A line to each key or switch that opens a door. With none, the door is red.
 * @param {Context} context @param {Shape[]} door @param {Point} middle @param {Shape[]} openers
 */
function drawTies(context, door, middle, openers) {
  for (const { colour, points } of openers) {
    const [x, z] = points[0];
    const gap = itemRadius() / viewport.zoom / (Math.hypot(x - middle[0], z - middle[1]) || 1);
    const end = [x, z].map((px, n) => px + (middle[n] - px) * Math.min(gap, 1));
    dashed(context, colour.startsWith("--") ? OUTLINE : colour, 2.5, line([middle, end]));
  }
  if (!openers.length) {
    strokeOutlines(context, `${WRONG}77`, 20, door);
    stroke(context, WRONG, 4, disc(middle, itemRadius() + 7));
  }
  fill(context, "white", disc(middle, 0.85 * itemRadius()));
  stroke(context, OUTLINE, 1.5, disc(middle, 0.85 * itemRadius()));
  drawIcon(context, openers.length ? "door" : "close", middle, [0, -1], 1.15 * itemRadius());
}

/** @param {Context} context @param {string} colour @param {number} width @param {Path2D} path */
function dashed(context, colour, width, path) {
  context.setLineDash(DASHES);
  stroke(context, "white", width + 2, path);
  stroke(context, colour, width, path);
  context.setLineDash([]);
}

/** @param {Context} context @param {string} text @param {Point} point @param {number} below px of the screen */
function drawLabel(context, text, point, below) {
  if (viewport.zoom < MIN_LABEL_ZOOM) return;
  const [x, y] = viewport.toScreen(point);
  Object.assign(context, { font: "700 13px Rubik, sans-serif", direction: "ltr" });
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: "white", lineWidth: 4, fillStyle: OUTLINE });
  context.strokeText(text, x, y + below);
  context.fillText(text, x, y + below);
}
