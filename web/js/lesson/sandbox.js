// The sandbox that runs pupils' programs.
//
// Each program gets a new worker with its own Python, so no program can affect the next. To make
// that quick, Python starts only once, and every later worker starts from a snapshot of its memory.
// A spare worker is started while the pupil is typing.
//
//     page ─► <iframe sandbox> with no origin and no network ─► worker (sandbox.worker.js)
/** @import { SandboxFiles } from "./sandbox.worker.js" */

import { partBytes, workerPacks } from "../runtime/parts.js";
import { make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";

// Time decides no verdict. These only say when to give up on a try.
const FIRST_TRY_TIMEOUT = 5000; // ms
const [MIN_RETRY_TIMEOUT, MAX_RETRY_TIMEOUT] = [10_000, 40_000]; // ms
// A slow computer starts a worker slowly too. Its second try lasts as long as this many starts.
const STARTS_PER_RETRY = 16;
const [FIRST_START_TIMEOUT, SNAPSHOT_START_TIMEOUT] = [90_000, 30_000]; // ms
// A timeout is counted in this many steps, so that a frozen tab or a sleeping computer uses up
// only one. With five or more timers in a row, Chromium would let a hidden tab have one a minute.
const TIMEOUT_STEPS = 4;
const MAX_OUTCOME = 8e6; // characters

// The frame's Content Security Policy. The worker inherits it, and so can send no request.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
// The worker may speak to the page only through `port`. After any other message, the frame ends it.
const FRAME_SCRIPT = `onmessage = ({ data: { script, files }, ports: [port, errors] }) => {
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = worker.onerror = (event) => {
    worker.terminate();
    errors.postMessage({ problem: event.message ?? "worker" });
  };
  worker.postMessage(files, [port, files.wasm, ...(files.snapshot ? [files.snapshot.buffer] : [])]);
}`;

/** @typedef {{problem?: string, snapshot?: Uint8Array, outcome?: unknown}} Reply */

/** What every worker starts from. @type {Promise<{script: string, files: SandboxFiles}> | undefined} */
let template;
/** @type {Promise<SandboxWorker> | undefined} */
let spare;

/** Have a worker ready for the next program. If that fails, `runInSandbox` will say why. */
export function warmUp() {
  spare ??= startWorker();
  spare.catch(() => {});
}

/**
 * Run a job, and try once more if it gives no answer. Throws a Problem if the sandbox cannot start.
 * @param {string} job @param {AbortSignal} stop @param {() => void} onRetry
 * @returns {Promise<string | undefined>} the outcome: empty after a crash, none if no try finished
 */
export async function runInSandbox(job, stop, onRetry) {
  const outcome = await tryOnce(job, () => FIRST_TRY_TIMEOUT, stop).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return undefined;
  });
  if (outcome !== undefined || stop.aborted) return outcome;
  onRetry();
  // If the browser has ended one worker's process, the spare has ended too, and no event says so.
  discard(spare);
  spare = undefined;
  return tryOnce(job, retryTimeout, stop);
}

/** @param {SandboxWorker} worker */
const retryTimeout = ({ startTime }) =>
  Math.min(Math.max(STARTS_PER_RETRY * startTime, MIN_RETRY_TIMEOUT), MAX_RETRY_TIMEOUT);

/**
 * @param {string} job @param {(worker: SandboxWorker) => number} timeout in ms
 * @param {AbortSignal} stop
 */
async function tryOnce(job, timeout, stop) {
  const taken = takeWorker();
  /** @type {() => void} */
  let onStop = () => {};
  /** @type {Promise<undefined>} */
  const stopped = new Promise((resolve) => {
    onStop = () => resolve(undefined);
  });
  stop.addEventListener("abort", onStop);
  try {
    const worker = await Promise.race([taken, stopped]);
    if (!worker) return undefined;
    const reply = await Promise.race([worker.run(job, timeout(worker)), stopped]);
    if (!reply || reply.problem) return undefined;
    const { outcome } = reply;
    return typeof outcome === "string" && outcome.length <= MAX_OUTCOME ? outcome : "";
  } finally {
    stop.removeEventListener("abort", onStop);
    discard(taken);
  }
}

/** The spare worker, or else a new one. */
async function takeWorker() {
  const waiting = spare;
  spare = undefined;
  const worker = await waiting?.catch(() => undefined);
  return worker && !worker.isDestroyed ? worker : startWorker();
}

/** @param {Promise<SandboxWorker> | undefined} worker */
const discard = (worker) => worker?.then((ready) => ready.destroy()).catch(() => {});

async function startWorker() {
  template ??= makeTemplate();
  try {
    const { script, files } = await template;
    const worker = new SandboxWorker(script, files);
    await waitForStart(worker);
    return worker;
  } catch (error) {
    template = undefined; // so that the next Run tries again from the beginning
    throw error;
  }
}

/** Start a first worker, which runs no program, and keep its snapshot. */
async function makeTemplate() {
  const [script, glue, wasm, library, packs] = await Promise.all([
    partBytes("sandbox").then(dataUrl),
    partBytes("glue").then(dataUrl),
    partBytes("wasm"),
    partBytes("library"),
    workerPacks("sandbox"),
  ]);
  const files = { glue, wasm, library, packs };
  const first = new SandboxWorker(script, files);
  const { snapshot } = await waitForStart(first);
  first.destroy();
  return { script, files: { ...files, snapshot } };
}

/** @param {SandboxWorker} worker */
async function waitForStart(worker) {
  const reply = await worker.started;
  if (!reply.problem) return reply;
  worker.destroy();
  throw new Problem(say("lesson.no-sandbox", { cause: reply.problem }));
}

/** @param {ArrayBuffer} script @returns {Promise<string>} */
function dataUrl(script) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([script], { type: "text/javascript" }));
  });
}

/** A worker in a frame that has no origin, so that it reaches neither the page nor its storage. */
class SandboxWorker {
  isDestroyed = false;
  startTime = 0; // ms that it took to start
  #frame = make("iframe", { hidden: true });
  #jobs = new MessageChannel(); // with the worker
  #errors = new MessageChannel(); // from the frame
  /** @type {(reply: Reply) => void} */
  #onReply = () => {};

  /** @param {string} script a data: URL @param {SandboxFiles} files */
  constructor(script, files) {
    this.#jobs.port1.onmessage = ({ data }) => this.#onReply(data ?? {});
    this.#errors.port1.onmessage = ({ data }) => this.destroy(data);
    const ports = [this.#jobs.port2, this.#errors.port2];
    const frame = this.#frame;
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}\x3c/script>`;
    frame.onload = () => frame.contentWindow?.postMessage({ script, files }, "*", ports);
    document.body.append(frame);
    const created = performance.now();
    const timeout = files.snapshot ? SNAPSHOT_START_TIMEOUT : FIRST_START_TIMEOUT;
    this.started = this.#nextReply(timeout).finally(() => {
      this.startTime = performance.now() - created;
    });
  }

  /** @param {string} job @param {number} timeout in ms */
  run(job, timeout) {
    this.#jobs.port1.postMessage(job);
    return this.#nextReply(timeout);
  }

  /** Removing the frame ends its worker, even in an endless loop. @param {Reply} lastReply */
  destroy(lastReply = {}) {
    this.isDestroyed = true;
    this.#jobs.port1.close();
    this.#errors.port1.close();
    this.#frame.remove();
    this.#onReply(lastReply);
  }

  /** @param {number} timeout in ms @returns {Promise<Reply>} */
  #nextReply(timeout) {
    return new Promise((resolve) => {
      let timer = 0;
      /** @param {number} steps */
      const wait = (steps) => {
        if (steps) timer = window.setTimeout(() => wait(steps - 1), timeout / TIMEOUT_STEPS);
        else resolve({ problem: "timeout" });
      };
      wait(TIMEOUT_STEPS);
      this.#onReply = (reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
    });
  }
}
