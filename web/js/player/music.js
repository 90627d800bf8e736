// Plays the piece that pyengine/games/music.py has composed. A timer schedules each bar a little
// ahead on Web Audio's own clock, so frames do no work for it, and a slow one cannot make it stumble.
/** @import { Music, Note } from "../runtime/types.js" */

import { playNote, runningContext, toGain } from "../ui/audio.js";
import { isPlaying } from "../ui/dom.js";

const TIMER = 500; // ms
const LOOKAHEAD = 1.5; // seconds
const START_DELAY = 0.1; // seconds
const FADE = 0.04; // seconds in which a stop makes it about a third as loud

/** @type {Music | null} */
let music = null;
/** All the notes go through this. There is none during silence. @type {GainNode | undefined} */
let output;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let nextTime = 0; // of the next bar, on Web Audio's clock
/** Each piece's next bar, so that it does not begin again at every pause or try. @type {Map<number, number>} */
const nextBars = new Map();

/** @param {Music | null} wanted null for silence */
export function playMusic(wanted) {
  music = wanted;
  clearTimeout(timer);
  fadeOut();
  schedule();
}

// Only one page or frame has the focus, so two games are never heard together.
for (const event of ["focus", "blur"]) addEventListener(event, () => playMusic(music));

function schedule() {
  if (!music || !isPlaying() || !document.hasFocus()) return fadeOut();
  timer = setTimeout(schedule, TIMER);
  const context = runningContext();
  if (!context) return;
  const [[seed, barSeconds, bars], volume] = music;
  output ??= connectedGain(context, volume);
  nextTime = Math.max(nextTime, context.currentTime + START_DELAY);
  if (nextTime > context.currentTime + LOOKAHEAD) return;
  const bar = nextBars.get(seed) ?? 0;
  for (const note of bars[bar]) playNote(note, nextTime, output);
  nextBars.set(seed, (bar + 1) % bars.length);
  nextTime += barSeconds;
}

/** Stopping a note at once would click. Those that are left end by themselves, unheard. */
function fadeOut() {
  output?.gain.setTargetAtTime(0, output.context.currentTime, FADE);
  output = undefined;
  nextTime = 0;
}

/** Lets the player hear a volume in Settings, where no music plays. @param {[Note[], number]} sample */
export function playSample([notes, volume]) {
  const context = runningContext();
  if (!context) return;
  const gain = connectedGain(context, volume);
  for (const note of notes) playNote(note, context.currentTime, gain);
}

/** @param {AudioContext} context @param {number} volume */
function connectedGain(context, volume) {
  const gain = new GainNode(context, { gain: toGain(volume) });
  gain.connect(context.destination);
  return gain;
}
