// Everything that a button or a shortcut does, in one table.
/** @import { Command } from "./types.js" */

import { byId } from "../ui/dom.js";
import { check } from "./checker.js";
import { facts, selection, send } from "./desk.js";
import { lens } from "./lens.js";
import { showLessonForm } from "./lesson.js";
import { showLevels } from "./levels.js";
import { save, shareLevel } from "./outgoing.js";
import { play } from "./trial.js";

const ZOOM_STEP = 1.3;
const SIZE_STEP = 1.25;

/** The tools, in the order of their buttons, and the key of each. */
export const TOOLS = {
  select: "V",
  wall: "W",
  floor: "F",
  ramp: "M",
  stairs: "T",
  coins: "C",
  keys: "K",
  start: "S",
  finish: "G",
  erase: "E",
  pan: "H",
};

/** @param {Command} command */
const sending = (command) => () => send(command);

/** @param {string} tool */
const choosing = (tool) => () => {
  byId("plan").focus({ preventScroll: true });
  send(["choose", tool]);
};

/** @param {number} storeys */
const lifting = (storeys) => () => send([selection.length ? "lift" : "climb", storeys]);

function nextGrid() {
  send(["set_grid", facts.grid > 25 ? facts.grid / 2 : 200]);
}

/** Each with its shortcuts. @type {Record<string, [act: () => void, ...keys: string[]]>} */
export const ACTIONS = {
  play: [play, "P"],
  check: [check, "Q"],
  save: [save, "Ctrl+S"],
  share: [shareLevel],
  lesson: [showLessonForm],
  levels: [showLevels, "Ctrl+O"],
  undo: [sending(["undo"]), "Ctrl+Z"],
  redo: [sending(["redo"]), "Ctrl+Y", "Ctrl+Shift+Z"],
  all: [sending(["select_all"]), "Ctrl+A"],
  copy: [sending(["copy"]), "Ctrl+C"],
  cut: [sending(["cut"]), "Ctrl+X"],
  paste: [sending(["paste"]), "Ctrl+V"],
  duplicate: [sending(["duplicate"]), "Ctrl+D"],
  delete: [sending(["delete"]), "Delete", "Backspace"],
  turn: [sending(["turn", 90]), "R"],
  swivel: [sending(["turn", 15]), "Shift+R"],
  larger: [sending(["resize", SIZE_STEP]), "L"],
  smaller: [sending(["resize", 1 / SIZE_STEP]), "Shift+L"],
  up: [sending(["climb", 1]), "PageUp"],
  down: [sending(["climb", -1]), "PageDown"],
  raise: [lifting(1), "Shift+PageUp"],
  lower: [lifting(-1), "Shift+PageDown"],
  plus: [() => lens.zoomBy(ZOOM_STEP), "+", "="],
  minus: [() => lens.zoomBy(1 / ZOOM_STEP), "-"],
  fit: [sending(["fit"]), "0"],
  grid: [nextGrid, "N"],
  cancel: [sending(["cancel"]), "Escape"],
  ...Object.fromEntries(Object.entries(TOOLS).map(([tool, key]) => [tool, [choosing(tool), key]])),
};
