// The parts of the runtime: Pyodide, our library, and the packs. Each is a gzipped file in assets/.
// We fetch them ourselves. That gives real progress, works whatever types a host serves them as,
// and lets a failure be a message, where Pyodide would wait for ever.

import { Problem } from "../ui/status.js";
import { showUpdateNotice } from "../ui/update-notice.js";
import { say } from "../ui/words.js";
import { cacheBytes, cachedBytes, contents } from "./cache.js";
import { embeddedFile } from "./files.js";
import { checkRelease } from "./release.js";

const PATIENCE = 30_000; // ms without a byte of any part before the downloads count as failed

// They share one deadline, because a host may send them in turn, each waiting for the last.
let stall = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let deadline;

function waitAfresh() {
  clearTimeout(deadline);
  deadline = setTimeout(() => {
    stall.abort();
    stall = new AbortController();
  }, PATIENCE);
}

/** @typedef {(bytes: number) => void} Count hears of each piece that arrives */

/** @param {string} name */
export const partSize = (name) => contents.parts[name].size;

/** A part, unzipped. @param {string} name @param {Count} count */
export async function partBytes(name, count = () => {}) {
  const { url, size, unzipped } = contents.parts[name];
  const address = `${url}.unzipped`;
  const cached = await cachedBytes(address);
  const fresh = !cached || cached.byteLength !== unzipped;
  const bytes = fresh ? await receive(url, count) : cached;
  if (!fresh) count(size);
  cacheBytes(address, bytes, fresh);
  return bytes;
}

/** @param {string} url @param {Count} count */
async function receive(url, count) {
  // The browser's own cache may be holding a damaged copy, such as a web filter's error page.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const { length, whole, stalled } = await unzip(url, cache, count);
    if (whole) return whole;
    count(-length);
    if (stalled) break;
    if ((await checkRelease()).outdated) {
      showUpdateNotice();
      throw new Problem(say("status.updated"));
    }
  }
  throw new Problem(say("error.download", { file: url }));
}

/**
 * Unzip a file while it arrives. gzip's checksum tells whether it came whole.
 * @param {string} url @param {RequestCache} cache @param {Count} count
 */
async function unzip(url, cache, count) {
  waitAfresh();
  const { signal } = stall;
  let length = 0;
  const meter = new TransformStream({
    transform(piece, output) {
      waitAfresh();
      count(piece.length);
      length += piece.length;
      output.enqueue(piece);
    },
  });
  const whole = await embeddedFile(url)
    .then((embedded) => embedded ?? fetch(url, { cache, signal }))
    .then(({ body }) => body?.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip")))
    .then((stream) => stream && new Response(stream).arrayBuffer())
    .catch(() => undefined);
  return { length, whole, stalled: signal.aborted };
}
