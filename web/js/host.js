// What Python may ask of the browser: files from this site, and somewhere to keep records.

import { droppedFile, isDropped } from "./dropped.js";
import { decode } from "./pixels.js";
import { say } from "./words.js";

/** Records that the browser would not store. They last until the page is left. */
const unsaved = new Map();

export const host = {
  decode,

  /**
   * A file's bytes, or a few more than `limit` of them if it is larger.
   * @param {string} address @param {number} limit
   */
  async fetch(address, limit) {
    /** @param {string} key */
    const problem = (key) => ({ problem: say(key) });
    try {
      if (isDropped(address)) {
        const data = await droppedFile(address)
          ?.slice(0, limit + 1)
          .arrayBuffer();
        return { problem: "", found: Boolean(data), data };
      }
      const url = new URL(address, location.href);
      if (url.protocol !== "data:" && url.origin !== new URL(location.href).origin) {
        return problem("error.other-host");
      }
      const response = await fetch(url);
      if (response.status === 404) return { problem: "", found: false };
      if (!response.ok) return problem("error.fetch");
      return { problem: "", found: true, data: await readUpTo(response, limit) };
    } catch {
      return problem("error.fetch");
    }
  },

  /** @param {string} key */
  read(key) {
    try {
      return unsaved.get(key) ?? localStorage.getItem(`pyengine/${key}`) ?? "";
    } catch {
      return ""; // in a sandbox, merely naming localStorage throws
    }
  },

  /** @param {string} key @param {string} text */
  write(key, text) {
    try {
      localStorage.setItem(`pyengine/${key}`, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
  },
};

/** @param {Response} response @param {number} limit */
async function readUpTo(response, limit) {
  let size = 0;
  const tap = new TransformStream({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      size += chunk.length;
      if (size > limit) stream.terminate();
    },
  });
  return new Response(response.body?.pipeThrough(tap)).arrayBuffer();
}
