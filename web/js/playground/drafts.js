// What a visitor has made of a playground's code. It is kept apart from the studio's projects.
//
// A draft belongs to the original code and to the frame's place in the page. So the same playground
// can be in one page twice. The page may change, so drafts from other places can be fetched back.

import { readRecord, storage, writeRecord } from "../runtime/storage.js";

const FORMAT = 1;

/**
 * @typedef {object} Draft
 * @property {string} code the last that differed from the original
 * @property {boolean} shown false if the visitor has gone back to the original
 * @property {number} time in ms since 1970
 */

/** Which frame of which frame this is, such as "2.0". A page on another site may be asked that. */
function placeInPage() {
  const numbers = [];
  for (let /** @type {Window} */ frame = window; frame !== top; frame = frame.parent) {
    const { parent } = frame;
    numbers.unshift(Array.from({ length: parent.length }, (_, n) => parent[n]).indexOf(frame));
  }
  return numbers.join(".");
}

/** FNV-1a, in 64 bits. `crypto.subtle` is missing on a classroom's plain http. @param {string} text */
function hash(text) {
  let value = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  }
  return value.toString(36);
}

export class Drafts {
  #original;
  #folder;
  #key;

  /** @param {string} original @param {string} identity what else tells this playground from others */
  constructor(original, identity) {
    this.#original = original;
    this.#folder = `playground/${hash(identity + original)}/`;
    this.#key = this.#folder + placeInPage();
  }

  /** @returns {Draft | undefined} */
  #read(key = this.#key) {
    const draft = readRecord(key, FORMAT);
    return typeof draft?.code === "string" ? draft : undefined;
  }

  /** The code to show. */
  get code() {
    const draft = this.#read();
    return draft?.shown ? draft.code : this.#original;
  }

  /** While the original is shown: the visitor's own code, from here or else from another place. */
  get hidden() {
    const own = this.#read();
    if (own) return own.shown ? undefined : { code: own.code, isFromHere: true };
    const others = storage.keys(this.#folder).flatMap((key) => this.#read(key) ?? []);
    const [latest] = others.filter(({ shown }) => shown).sort((a, b) => b.time - a.time);
    return latest && { code: latest.code, isFromHere: false };
  }

  /** False if the browser refused it. @param {string} code */
  save(code) {
    const shown = code !== this.#original;
    const kept = shown ? code : this.#read()?.code;
    const draft = { format: FORMAT, code: kept, shown, time: Date.now() };
    return writeRecord(this.#key, draft) || !shown;
  }

  /** Call `listener` when another tab saves this draft. @param {() => void} listener */
  onChange(listener) {
    storage.onChange((key) => key === this.#key && listener());
  }
}
