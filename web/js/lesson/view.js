// The 3D view and what goes with it. Frames follow one another only while something moves.
/** @import { Change, Note, Words } from "../runtime/types.js" */

import { storage } from "../runtime/storage.js";
import { playSounds, setVolume } from "../ui/audio.js";
import { byId, make } from "../ui/dom.js";
import { addPictures, changeStage, chromium, fillWindow, roundUpToEven } from "../ui/stage.js";
import { showError } from "../ui/status.js";
import { say, spell } from "../ui/words.js";
import { ask } from "./python.js";

/**
 * What pyengine/bridge/lesson/playback.py sends. An optional field comes only when it changes.
 * @typedef {object} Frame
 * @property {number} done
 * @property {number} steps
 * @property {boolean} moving
 * @property {Change} stage
 * @property {Record<string, string>} pictures
 * @property {Note[][]} sounds
 * @property {[string, Words][]} [chips]
 * @property {number | null} [line]
 * @property {[string, string][]} [variables]
 * @property {string} [output]
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const VOLUME = 0.6;
const KEY = "lessons/view";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const speed = /** @type {HTMLInputElement} */ (byId("speed"));
const choices = { format: 1, speed: 1, above: true, sound: true };
let size = [0, 0];
let due = false;
/** @type {(frame: Frame) => void} */
let follow;

/** @param {(frame: Frame) => void} follower hears of every frame */
export function startScreen(follower) {
  follow = follower;
  size = [byId("player").clientWidth, byId("player").clientHeight].map(roundUpToEven);
  const stored = storedChoices();
  if (stored.format === choices.format) Object.assign(choices, stored);
  speed.max = String(SPEEDS.length - 1);
  showChoices();
  speed.oninput = () => choose({ speed: SPEEDS[speed.valueAsNumber] });
  byId("above").onclick = () => choose({ above: true });
  byId("within").onclick = () => choose({ above: false });
  byId("sound").onclick = () => choose({ sound: !choices.sound });
  fillWindow((newSize) => {
    size = newSize;
    redraw();
  });
}

/** Ask for a frame. Others follow it for as long as the playback moves. */
export function redraw() {
  if (!due) requestAnimationFrame(draw);
  due = true;
}

/** @param {number} time */
function draw(time) {
  due = false;
  try {
    const report = { time, size, chromium, calm: lessMotion.matches, ...choices };
    /** @type {Frame} */
    const frame = ask("projector.frame", report);
    carryOut(frame);
    follow(frame);
    if (frame.moving) redraw();
  } catch (error) {
    showError(error);
  }
}

/** @param {Frame} frame */
function carryOut({ pictures, stage, sounds, chips, variables, output }) {
  addPictures(pictures);
  changeStage(stage);
  playSounds(sounds);
  if (chips) byId("facts").replaceChildren(...chips.map(chip));
  if (variables) {
    byId("variables").replaceChildren(...variables.map(variable));
  }
  if (output !== undefined) {
    byId("output").textContent = output;
    byId("printed").scrollTop = byId("printed").scrollHeight;
  }
}

/** @param {[name: string, value: string]} variable */
const variable = ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value));

/** @param {[counter: string, text: Words]} chip */
function chip([counter, text]) {
  const label = make(
    "span",
    { className: "visually-hidden" },
    counter && `${say(`counter.${counter}`)} `,
  );
  return make("div", { className: `chip ${counter}` }, label, make("bdi", {}, spell(text)));
}

/** @param {Partial<typeof choices>} change */
function choose(change) {
  Object.assign(choices, change);
  if (!(storedChoices().format > choices.format)) storage.write(KEY, JSON.stringify(choices));
  showChoices();
  redraw();
}

function storedChoices() {
  try {
    return { ...JSON.parse(storage.read(KEY)) };
  } catch {
    return {};
  }
}

function showChoices() {
  speed.value = String(SPEEDS.indexOf(choices.speed));
  speed.ariaValueText = `× ${choices.speed}`;
  byId("above").ariaPressed = String(choices.above);
  byId("within").ariaPressed = String(!choices.above);
  byId("sound").ariaPressed = String(choices.sound);
  setVolume(choices.sound ? VOLUME : 0);
}
