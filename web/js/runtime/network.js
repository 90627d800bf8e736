// When to give up on the host, and use a copy from the cache. The service worker uses this too.

const PATIENCE = 3000; // ms
const STEP = 100; // ms

/**
 * The answer, or nothing if it fails or is late.
 * @template T @param {Promise<T>} answer @returns {Promise<T | undefined>}
 */
export function inTime(answer) {
  return new Promise((resolve) => {
    // We wait in short steps, so that the time when Python keeps the page busy does not count.
    let left = PATIENCE;
    const timer = setInterval(() => {
      left -= STEP;
      if (left <= 0) finish();
    }, STEP);
    /** @param {T} [value] */
    function finish(value) {
      clearInterval(timer);
      resolve(value);
    }
    answer.then(finish, () => finish());
  });
}
