// The sandbox, in which a stranger's Python runs: a pupil's program, or an author's game.
//
//     page ─► frame.js ─► relay.worker.js ─► python.worker.js
//
// The frame has no origin and no network, and its workers inherit that. Python can reach its
// worker's JavaScript, so nothing in python.worker.js is trusted. The relay lets through only one
// reply for each job, of a limited size. The frame draws what a game shows, so that never enters
// the page.
/** @import { SandboxFiles } from "./python.worker.js" */

import { make } from "../ui/dom.js";
import { buffersOf, copyOf } from "./transfer.js";

const [FIRST_START_TIMEOUT, SNAPSHOT_START_TIMEOUT] = [90_000, 30_000]; // ms
// A timeout is counted in this many steps, so that a frozen tab or a sleeping computer uses up
// only one. With five or more timers in a row, Chromium would let a hidden tab have one a minute.
const TIMEOUT_STEPS = 4;

/**
 * @typedef {object} Template what a sandbox starts from
 * @property {string} frame its HTML
 * @property {string} relay a data: URL
 * @property {string} worker a data: URL
 * @property {SandboxFiles} files
 */

/**
 * After a problem, the sandbox takes no more jobs.
 * @typedef {{problem?: string, snapshot?: Uint8Array, outcome?: string, still?: string}} Reply
 */

/**
 * A frame that reaches neither the page nor its storage. It takes no pointer, keys or focus.
 * @param {string} html @param {object} message for frame.js @param {Transferable[]} [transfer]
 */
export function sandboxFrame(html, message, transfer) {
  const frame = make("iframe", { className: "sandbox", inert: true, ariaHidden: "true" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = html;
  frame.onload = () => frame.contentWindow?.postMessage(message, "*", transfer);
  return frame;
}

/** One Python, for one program or one game. */
export class Sandbox {
  hasEnded = false;
  startTime = 0; // ms that it took to start
  #jobs = new MessageChannel(); // to the relay
  #replies = new MessageChannel(); // from the frame
  /** @type {(reply: Reply) => void} */
  #onReply = () => {};

  /** @param {Template} template @param {HTMLElement} parent of the frame */
  constructor({ frame, ...start }, parent) {
    this.#replies.port1.onmessage = ({ data }) => {
      this.hasEnded ||= Boolean(data.problem);
      this.#onReply(data);
    };
    const files = copyOf(start.files);
    const transfer = [this.#jobs.port2, this.#replies.port2, ...buffersOf(files)];
    this.frame = sandboxFrame(frame, { ...start, files }, transfer);
    this.frame.hidden = true;
    parent.append(this.frame);
    const created = performance.now();
    const timeout = start.files.snapshot ? SNAPSHOT_START_TIMEOUT : FIRST_START_TIMEOUT;
    this.started = this.#nextReply(timeout).finally(() => {
      this.startTime = performance.now() - created;
    });
  }

  /**
   * @param {string} job @param {number} timeout in ms
   * @param {boolean} asStill whether a game's drawing comes back as text, and is not shown
   */
  run(job, timeout, asStill = false) {
    if (this.hasEnded) return Promise.resolve(/** @type {Reply} */ ({ problem: "crash" }));
    this.#jobs.port1.postMessage({ job, asStill });
    return this.#nextReply(timeout);
  }

  /** End Python, and keep the picture. */
  stop() {
    this.hasEnded = true;
    this.#jobs.port1.postMessage(null);
    this.#replies.port1.close();
    this.#onReply({});
  }

  /** Removing the frame ends its workers, whatever they are doing. */
  destroy() {
    this.stop();
    this.#jobs.port1.close();
    this.frame.remove();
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
