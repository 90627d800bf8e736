// Limits on a download: how long to wait before using a cached copy, and how many bytes to read.
// The service worker and guard.js use this file too.

const TIMEOUT = 3000; // ms
const STEP = 100; // ms

/**
 * The promise's value, or undefined if it fails or is late.
 * @template T @param {Promise<T>} promise @returns {Promise<T | undefined>}
 */
export function withTimeout(promise) {
  return new Promise((resolve) => {
    // We wait in short steps, so that the time when Python keeps the page busy does not count.
    let left = TIMEOUT;
    const timer = setInterval(() => {
      left -= STEP;
      if (left <= 0) finish();
    }, STEP);
    /** @param {T} [value] */
    function finish(value) {
      clearInterval(timer);
      resolve(value);
    }
    promise.then(finish, () => finish());
  });
}

/**
 * All of a stream, or a little more than `limit` bytes of it if it is longer.
 * @param {ReadableStream<Uint8Array> | null} stream @param {number} limit
 */
export function readUpTo(stream, limit) {
  let size = 0;
  const limiter = new TransformStream({
    transform(chunk, output) {
      output.enqueue(chunk);
      size += chunk.length;
      if (size > limit) output.terminate();
    },
  });
  return new Response(stream?.pipeThrough(limiter)).arrayBuffer();
}
