// What lies over the plan and comes and goes: the selection, a drag, the checker's route, and
// a lesson's cells.
/** @import { Pen } from "./pen.js" */
/** @import { Survey } from "./types.js" */

import { facts, listen, selection } from "./desk.js";
import { lens } from "./lens.js";
import {
  disc,
  drawGround,
  drawStanding,
  fill,
  itemRadius,
  line,
  outlines,
  penOf,
  stroke,
} from "./pen.js";
import { isOnStorey, shapes } from "./plan.js";

const [SELECTED, ROUTE, WRONG] = ["#2f7bff", "#0aa85c", "#ff3860"];
const CELL = "#e8890c";
const CELL_GAP = 0.06; // of a cell, left clear on each side so that the walls show
const STOREY = 200; // px

/** @type {{track?: number[][], marks?: number[][], survey?: Survey}} */
const over = {};

/** @param {typeof over} news */
export function overlay(news = {}) {
  Object.assign(over, news);
  if (!facts.grid) return;
  const pen = penOf("marks");
  pen.clearRect(0, 0, lens.width, lens.height);
  if (over.survey && isHere(over.survey.y)) drawCells(pen, over.survey);
  drawVerdict(pen);
  drawPreview(pen);
  drawSelection(pen);
}

/** @param {number} y */
const isHere = (y) => y <= facts.floor && y > facts.floor - STOREY;

/** To draw again over the route and the cells. */
const itemsHere = () =>
  shapes.flatMap((it) => (it?.points.length === 1 && isOnStorey(it) ? it : []));

/** @param {Pen} pen @param {Survey} survey */
function drawCells(pen, { size, middles, occupied, marks }) {
  const half = size * (0.5 - CELL_GAP) * lens.zoom;
  const [cells, full] = [middles, occupied].map((points) => {
    const path = new Path2D();
    for (const [x, y] of points.map(lens.toScreen))
      path.rect(x - half, y - half, 2 * half, 2 * half);
    return path;
  });
  const wrong = new Path2D();
  fill(pen, `${CELL}22`, cells);
  fill(pen, `${CELL}66`, full);
  stroke(pen, `${CELL}99`, 1, cells);
  drawStanding(pen, itemsHere());
  for (const points of marks) {
    if (points.length === 1) disc(points[0], itemRadius() + 5, wrong);
    else line(points, wrong);
  }
  stroke(pen, `${WRONG}44`, 12, wrong);
  stroke(pen, WRONG, 4, wrong);
}

/** The parts on other storeys are faint. @param {Pen} pen */
function drawVerdict(pen) {
  const { track = [], marks = [] } = over;
  const [here, elsewhere] = [new Path2D(), new Path2D()];
  for (const [n, place] of track.slice(1).entries()) {
    line(
      [track[n], place].map(([x, , z]) => [x, z]),
      isHere(place[1]) ? here : elsewhere,
    );
  }
  stroke(pen, `${ROUTE}66`, 2, elsewhere);
  stroke(pen, "white", 6, here);
  stroke(pen, ROUTE, 3.5, here);
  if (track.length) drawStanding(pen, itemsHere());
  for (const mark of marks) {
    const ring = disc([mark[0], mark[2]], itemRadius() + 7);
    stroke(pen, "white", isHere(mark[1]) ? 8 : 3, ring);
    stroke(pen, WRONG, isHere(mark[1]) ? 5 : 2, ring);
  }
}

/** @param {Pen} pen */
function drawPreview(pen) {
  const entries = Object.entries(facts.preview);
  const coming = entries.flatMap(([, shape]) => shape ?? []);
  const going = entries.flatMap(([number, shape]) => (shape ? [] : (shapes[Number(number)] ?? [])));
  pen.globalAlpha = 0.8;
  drawGround(pen, coming);
  drawStanding(pen, coming);
  stroke(pen, WRONG, 9, outlines(going));
  pen.globalAlpha = 1;
}

/** @param {Pen} pen */
function drawSelection(pen) {
  const path = outlines(selection.flatMap((n) => facts.preview[n] ?? shapes[n] ?? []));
  stroke(pen, `${SELECTED}55`, 16, path);
  stroke(pen, SELECTED, 2.5, path);
  for (const handle of facts.handles) {
    fill(pen, "white", disc(handle, 7));
    stroke(pen, SELECTED, 2.5, disc(handle, 7));
  }
  if (facts.frame) {
    const [[x0, z0], [x1, z1]] = facts.frame;
    const frame = line([x0, x1, x1, x0, x0].map((x, n) => [x, n === 2 || n === 3 ? z1 : z0]));
    fill(pen, `${SELECTED}22`, frame);
    stroke(pen, SELECTED, 1.5, frame);
  }
}

listen((batch, afresh) => {
  if (batch.entry || afresh) overlay({ track: [], marks: [] });
  else if (batch.selection || Object.keys(batch.facts).length) overlay();
});
lens.onMove(overlay);
