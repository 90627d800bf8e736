// Plays notes with Web Audio. Browsers allow sound only after a gesture, and may take it away again.
/** @import { Note } from "../runtime/types.js" */

const MAX_NOTES = 600; // at a time; an author's game could otherwise start more without end

/** Those that are playing, or waiting to. @type {Set<OscillatorNode>} */
const notes = new Set();
/** @type {AudioContext | undefined} */
let context;
let volume = 1;

for (const gesture of ["pointerup", "pointerdown", "keydown"]) {
  addEventListener(gesture, resumeAudio, { capture: true });
}

function resumeAudio() {
  if (navigator.userActivation?.hasBeenActive === false) return; // Esc, say, does not count
  context ??= new AudioContext();
  context.resume().catch(() => {});
}

/** Notes queued while sound is suspended would all play at once when it resumed. */
export const runningContext = () => (context?.state === "running" ? context : undefined);

/** So that equal steps of a slider sound equal. @param {number} level from 0 to 1 */
export const toGain = (level) => level * level;

/** @param {number} level from 0 to 1 */
export function setVolume(level) {
  volume = toGain(level);
}

/** @param {Note[][]} sounds */
export function playSounds(sounds) {
  const running = runningContext();
  if (!running || !volume) return;
  for (const note of sounds.flat()) {
    if (notes.size >= MAX_NOTES) return;
    const oscillator = playNote(note, running.currentTime, running.destination, volume);
    notes.add(oscillator);
    oscillator.onended = () => notes.delete(oscillator);
  }
}

/** @param {Note} note @param {number} time from which its start counts @param {AudioNode} output */
export function playNote([pitch, start, length, wave, loudness, bend], time, output, gain = 1) {
  const from = time + start;
  const oscillator = new OscillatorNode(output.context, { type: wave });
  oscillator.frequency.setValueAtTime(pitch, from);
  oscillator.frequency.exponentialRampToValueAtTime(pitch * bend, from + length);
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, from);
  envelope.gain.linearRampToValueAtTime(loudness * gain, from + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.0001, from + length);
  oscillator.connect(envelope).connect(output);
  oscillator.start(from);
  oscillator.stop(from + length);
  return oscillator;
}

export function stopSounds() {
  for (const note of notes) note.stop();
}
