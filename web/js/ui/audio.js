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

/** @param {number} level from 0 to 1 */
export function setVolume(level) {
  volume = level * level; // so that equal steps of the slider sound equal
}

/** @param {Note[][]} sounds */
export function playSounds(sounds) {
  // Notes queued while sound is suspended would all play at once when it resumed.
  if (context?.state !== "running" || !volume) return;
  for (const [pitch, start, length, wave, loudness, bend] of sounds.flat()) {
    if (notes.size >= MAX_NOTES) return;
    const from = context.currentTime + start;
    const oscillator = new OscillatorNode(context, { type: wave });
    oscillator.frequency.setValueAtTime(pitch, from);
    oscillator.frequency.exponentialRampToValueAtTime(pitch * bend, from + length);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, from);
    envelope.gain.linearRampToValueAtTime(loudness * volume, from + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.0001, from + length);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(from);
    oscillator.stop(from + length);
    notes.add(oscillator);
    oscillator.onended = () => notes.delete(oscillator);
  }
}

export function stopSounds() {
  for (const note of notes) note.stop();
}
