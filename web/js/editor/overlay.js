// What lies over the plan and comes and goes: the selection, a drag, paths and ties, the
// checker's route, and a lesson's cells.
/** @import { Context } from "./canvas.js" */
/** @import { CellReport, Point, Shape } from "./types.js" */

import {
  contextOf,
  disc,
  drawGround,
  drawIcon,
  drawWallsAndItems,
  fill,
  itemRadius,
  line,
  outlines,
  stroke,
  strokeOutlines,
} from "./canvas.js";
import { drawMechanisms, WRONG } from "./mechanisms.js";
import { isAtThisStorey, isOnStorey, shapes } from "./plan.js";
import { listen, selection, state } from "./state.js";
import { viewport } from "./viewport.js";

const [SELECTED, ROUTE, PATH_HANDLE] = ["#2f7bff", "#0aa85c", "#ffd54a"];
const MAX_GLOWING = 300; // selected shapes
const CELL = "#e8890c";
const CELL_GAP = 0.06; // of a cell, left clear on each side so that the walls show

/** @type {{track?: number[][], marks?: number[][], cellReport?: CellReport}} */
const contents = {};

/** @param {typeof contents} changed */
export function updateOverlay(changed = {}) {
  Object.assign(contents, changed);
  if (!state.grid) return;
  const context = contextOf("marks");
  context.clearRect(0, 0, viewport.width, viewport.height);
  if (contents.cellReport && isAtThisStorey(contents.cellReport.y))
    drawCells(context, contents.cellReport);
  drawRoute(context);
  drawPreview(context);
  drawMechanisms(context, previewedShapes());
  drawSelection(context);
  drawGuides(context);
}

/** The level as it would be if the drag ended now. */
function previewedShapes() {
  /** @type {(Shape | null)[]} */
  const all = Object.assign([...shapes], state.preview);
  return all.filter((shape) => shape !== null && shape !== undefined);
}

/** To draw again over the route and the cells. */
const itemsHere = () =>
  shapes.flatMap((it) => (it?.points.length === 1 && isOnStorey(it) ? it : []));

/** @param {Context} context @param {CellReport} cellReport */
function drawCells(context, { size, middles, occupied, marks }) {
  const half = size * (0.5 - CELL_GAP) * viewport.zoom;
  const [cells, full] = [middles, occupied].map((points) => {
    const path = new Path2D();
    for (const [x, y] of points.map(viewport.toScreen))
      path.rect(x - half, y - half, 2 * half, 2 * half);
    return path;
  });
  const wrong = new Path2D();
  fill(context, `${CELL}22`, cells);
  fill(context, `${CELL}66`, full);
  stroke(context, `${CELL}99`, 1, cells);
  drawWallsAndItems(context, itemsHere());
  for (const points of marks) {
    if (points.length === 1) disc(points[0], itemRadius() + 5, wrong);
    else line(points, wrong);
  }
  stroke(context, `${WRONG}44`, 12, wrong);
  stroke(context, WRONG, 4, wrong);
}

/** The parts on other storeys are faint. @param {Context} context */
function drawRoute(context) {
  const { track = [], marks = [] } = contents;
  const [here, elsewhere] = [new Path2D(), new Path2D()];
  for (const [n, place] of track.slice(1).entries()) {
    line(
      [track[n], place].map(([x, , z]) => [x, z]),
      isAtThisStorey(place[1]) ? here : elsewhere,
    );
  }
  stroke(context, `${ROUTE}66`, 2, elsewhere);
  stroke(context, "white", 6, here);
  stroke(context, ROUTE, 3.5, here);
  if (track.length) drawWallsAndItems(context, itemsHere());
  for (const mark of marks) {
    const ring = disc([mark[0], mark[2]], itemRadius() + 7);
    stroke(context, "white", isAtThisStorey(mark[1]) ? 8 : 3, ring);
    stroke(context, WRONG, isAtThisStorey(mark[1]) ? 5 : 2, ring);
  }
}

/** @param {Context} context */
function drawPreview(context) {
  const entries = Object.entries(state.preview);
  const coming = entries.flatMap(([, shape]) => shape ?? []);
  const going = entries.flatMap(([number, shape]) => (shape ? [] : (shapes[Number(number)] ?? [])));
  context.globalAlpha = 0.8;
  drawGround(context, coming);
  drawWallsAndItems(context, coming);
  strokeOutlines(context, WRONG, 9, going);
  context.globalAlpha = 1;
}

/** @param {Context} context */
function drawSelection(context) {
  const selected = selection.flatMap((n) => state.preview[n] ?? shapes[n] ?? []);
  if (selected.length <= MAX_GLOWING) stroke(context, `${SELECTED}55`, 16, outlines(selected));
  strokeOutlines(context, SELECTED, 2.5, selected);
  for (const handle of state.handles) {
    fill(context, "white", disc(handle, 7));
    stroke(context, SELECTED, 2.5, disc(handle, 7));
  }
  if (state.path) {
    const { end, foot, rise } = state.path;
    stroke(context, SELECTED, 2.5, line([foot, rise]));
    fill(context, SELECTED, disc(foot, 3));
    drawPathHandle(context, "rise", rise);
    if (end) drawPathHandle(context, "pan", end);
  }
}

/** @param {Context} context @param {string} icon @param {Point} point */
function drawPathHandle(context, icon, point) {
  fill(context, PATH_HANDLE, disc(point, 11));
  stroke(context, SELECTED, 2, disc(point, 11));
  drawIcon(context, icon, point, [0, -1], 16);
}

/** What is about to be cut is red. @param {Context} context */
function drawGuides(context) {
  const colour = state.tool === "opening" ? WRONG : SELECTED;
  for (const points of state.guides) {
    const path = line([...points, points[0]]);
    fill(context, `${colour}33`, path);
    stroke(context, colour, state.tool === "opening" && points.length === 2 ? 10 : 1.5, path);
  }
}

listen((batch, isNewDraft) => {
  if (batch.entry || isNewDraft) updateOverlay({ track: [], marks: [] });
  else if (batch.selection || Object.keys(batch.state).length) updateOverlay();
});
viewport.onMove(updateOverlay);
