// The 3D view and what goes with it. Frames follow one another only while something moves.
/** @import { Change, Note, Words } from "../runtime/types.js" */

import { isChromium } from "../runtime/browser.js";
import { readRecord, writeRecord } from "../runtime/storage.js";
import { playSounds, setVolume } from "../ui/audio.js";
import { byId, make } from "../ui/dom.js";
import { addPictures, changeStage, fillWindow, roundUpToEven } from "../ui/stage.js";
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

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const speed = /** @type {HTMLInputElement} */ (byId("speed"));
const settings = { format: 1, speed: 1, above: true, sound: true };
let size = [0, 0];
let frameRequested = false;
/** @type {(frame: Frame) => void} */
let onFrame;

/** @param {(frame: Frame) => void} listener is called with each frame */
export function startView(listener) {
  onFrame = listener;
  size = [byId("player").clientWidth, byId("player").clientHeight].map(roundUpToEven);
  Object.assign(settings, readRecord(KEY, settings.format));
  speed.max = String(SPEEDS.length - 1);
  showSettings();
  speed.oninput = () => changeSettings({ speed: SPEEDS[speed.valueAsNumber] });
  byId("above").onclick = () => changeSettings({ above: true });
  byId("within").onclick = () => changeSettings({ above: false });
  byId("sound").onclick = () => changeSettings({ sound: !settings.sound });
  fillWindow((newSize) => {
    size = newSize;
    redraw();
  });
}

/** Ask for a frame. Others follow it for as long as the playback moves. */
export function redraw() {
  if (!frameRequested) requestAnimationFrame(draw);
  frameRequested = true;
}

/** @param {number} time */
function draw(time) {
  frameRequested = false;
  try {
    const report = {
      time,
      size,
      chromium: isChromium,
      reduced_motion: reducedMotion.matches,
      ...settings,
    };
    /** @type {Frame} */
    const frame = ask("player.frame", report);
    applyFrame(frame);
    onFrame(frame);
    if (frame.moving) redraw();
  } catch (error) {
    showError(error);
  }
}

/** @param {Frame} frame */
function applyFrame({ pictures, stage, sounds, chips, variables, output }) {
  addPictures(pictures);
  changeStage(stage);
  playSounds(sounds);
  if (chips) byId("facts").replaceChildren(...chips.map(chip));
  if (variables) {
    byId("variables").replaceChildren(...variables.map(variable));
  }
  if (output !== undefined) showPrinted(output);
}

/** @param {string} text */
export function showPrinted(text) {
  byId("output").textContent = text;
  byId("printed").scrollTop = byId("printed").scrollHeight;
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

/** @param {Partial<typeof settings>} change */
function changeSettings(change) {
  Object.assign(settings, change);
  writeRecord(KEY, settings);
  showSettings();
  redraw();
}

function showSettings() {
  speed.value = String(SPEEDS.indexOf(settings.speed));
  speed.ariaValueText = `× ${settings.speed}`;
  byId("above").ariaPressed = String(settings.above);
  byId("within").ariaPressed = String(!settings.above);
  byId("sound").ariaPressed = String(settings.sound);
  setVolume(settings.sound ? VOLUME : 0);
}
