// The parts of the runtime: Pyodide, our library, and the packs. Each is a gzipped file in assets/.
// We fetch them ourselves. That gives real progress, works whatever types a host serves them as,
// and lets a failure be a message, where Pyodide would wait for ever.

import { outdatedProblem, Problem } from "../ui/status.js";
import { addCatalogue, language, say } from "../ui/words.js";
import { cacheBytes, cachedBytes, contents } from "./cache.js";
import { embeddedFile } from "./files.js";
import { checkRelease } from "./release.js";

const STALL_TIMEOUT = 30_000; // ms without a byte of any part before the downloads count as failed
const KEEP_TIME = 5000; // ms for which a part stays in memory, in case another Python needs it

// The downloads share one timer, because a host may send them in turn, each waiting for the last.
let stall = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

function restartStallTimer() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    stall.abort();
    stall = new AbortController();
  }, STALL_TIMEOUT);
}

/** @typedef {(bytes: number) => void} OnProgress is called for each chunk that arrives */

/**
 * The packs that a worker starts with, by name.
 * @param {string} worker @returns {Promise<Record<string, ArrayBuffer>>}
 */
export async function workerPacks(worker) {
  const fetching = contents.startPacks[worker].map(async (name) => [name, await partBytes(name)]);
  return Object.fromEntries(await Promise.all(fetching));
}

/** @type {Promise<void> | undefined} */
let messagesLoading;
let messagesLanguage = language;

/**
 * Fetch the translations of Python's errors and notes, once. English has none. Without them those
 * are still shown, in English, so a failure here stops nothing.
 */
export async function loadMessages() {
  const name = `messages-${language}`;
  if (messagesLanguage !== language) messagesLoading = undefined;
  messagesLanguage = language;
  if (!contents.parts[name]) return;
  messagesLoading ??= partText(name)
    .then((text) => {
      if (name === `messages-${language}`) addCatalogue(JSON.parse(text));
    })
    .catch(() => {
      messagesLoading = undefined;
    });
  await messagesLoading;
}

/** @param {string} name */
export const partSize = (name) => contents.parts[name].size;

/** The sandbox starts soon after the page, on the same parts. @type {Map<string, Promise<ArrayBuffer>>} */
const recent = new Map();

/** A part, unzipped. Do not change it: others may have it too. @param {string} name @param {OnProgress} onProgress */
export function partBytes(name, onProgress = () => {}) {
  const known = recent.get(name);
  if (known) return known;
  const bytes = loadPart(name, onProgress);
  const forget = () => recent.delete(name);
  recent.set(name, bytes);
  bytes.then(() => setTimeout(forget, KEEP_TIME), forget);
  return bytes;
}

/** @param {string} name */
export const partText = async (name) => new TextDecoder().decode(await partBytes(name));

/** @param {string} name @param {OnProgress} onProgress */
async function loadPart(name, onProgress) {
  const { url, size, unzipped } = contents.parts[name];
  const address = `${url}.unzipped`;
  const cached = await cachedBytes(address);
  const fresh = !cached || cached.byteLength !== unzipped;
  const bytes = fresh ? await download(url, onProgress) : cached;
  if (!fresh) onProgress(size);
  cacheBytes(address, bytes, fresh);
  return bytes;
}

/** @param {string} url @param {OnProgress} onProgress */
async function download(url, onProgress) {
  // The browser's own cache may be holding a damaged copy, such as a web filter's error page.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const { length, bytes, stalled } = await unzip(url, cache, onProgress);
    if (bytes) return bytes;
    onProgress(-length);
    if (stalled) break;
    if ((await checkRelease()).outdated) throw outdatedProblem();
  }
  throw new Problem(say("error.download", { file: url }));
}

/**
 * Unzip a file while it arrives. gzip's checksum tells whether it came whole.
 * @param {string} url @param {RequestCache} cache @param {OnProgress} onProgress
 */
async function unzip(url, cache, onProgress) {
  restartStallTimer();
  const { signal } = stall;
  let length = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      restartStallTimer();
      onProgress(chunk.length);
      length += chunk.length;
      output.enqueue(chunk);
    },
  });
  const bytes = await embeddedFile(url)
    .then((embedded) => embedded ?? fetch(url, { cache, signal }))
    .then(({ body }) => body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")))
    .then((stream) => stream && new Response(stream).arrayBuffer())
    .catch(() => undefined);
  return { length, bytes, stalled: signal.aborted };
}
