// A worker behind two walls. Its frame has no origin, so it reaches neither the page nor storage.
// The frame's policy, which the worker inherits, allows no request to anywhere.
/** @import { Kit } from "./sandbox.worker.js" */

import { make } from "../ui/dom.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
// The worker speaks to the page through its port alone. Any other message is the end of it.
const KEEPER = `onmessage = ({ data: { script, kit }, ports: [port, alarm] }) => {
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = worker.onerror = (event) => {
    worker.terminate();
    alarm.postMessage({ problem: event.message ?? "worker" });
  };
  worker.postMessage(kit, [port, kit.wasm, ...(kit.snapshot ? [kit.snapshot.buffer] : [])]);
}`;
const [FIRST_START_LIMIT, COPY_START_LIMIT] = [90_000, 30_000]; // ms
// A time limit is counted in this many parts, so that a frozen tab or a sleeping computer uses up
// only one. With five or more timers in a row, Chromium would let a hidden tab have one a minute.
const PARTS = 4;

/** @typedef {{problem?: string, snapshot?: Uint8Array, outcome?: unknown}} Answer */

export class Cell {
  isDestroyed = false;
  startTime = 0; // ms that it took to start
  #frame = make("iframe", { hidden: true });
  #line = new MessageChannel();
  #alarm = new MessageChannel();
  /** @type {(answer: Answer) => void} */
  #hear = () => {};

  /** @param {string} script a data: URL @param {Kit} kit */
  constructor(script, kit) {
    this.#line.port1.onmessage = ({ data }) => this.#hear(data ?? {});
    this.#alarm.port1.onmessage = ({ data }) => this.destroy(data);
    const ports = [this.#line.port2, this.#alarm.port2];
    const frame = this.#frame;
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${KEEPER}\x3c/script>`;
    frame.onload = () => frame.contentWindow?.postMessage({ script, kit }, "*", ports);
    document.body.append(frame);
    const created = performance.now();
    const limit = kit.snapshot ? COPY_START_LIMIT : FIRST_START_LIMIT;
    this.started = this.#answer(limit).finally(() => {
      this.startTime = performance.now() - created;
    });
  }

  /** @param {string} job @param {number} patience in ms */
  ask(job, patience) {
    this.#line.port1.postMessage(job);
    return this.#answer(patience);
  }

  /** Taking the frame away ends its worker, whatever that is in the middle of. */
  destroy(/** @type {Answer} */ lastWord = {}) {
    this.isDestroyed = true;
    this.#line.port1.close();
    this.#alarm.port1.close();
    this.#frame.remove();
    this.#hear(lastWord);
  }

  /** @param {number} patience @returns {Promise<Answer>} */
  #answer(patience) {
    return new Promise((resolve) => {
      let timer = 0;
      /** @param {number} parts */
      const wait = (parts) => {
        if (parts) timer = window.setTimeout(() => wait(parts - 1), patience / PARTS);
        else resolve({ problem: "timeout" });
      };
      wait(PARTS);
      this.#hear = (answer) => {
        clearTimeout(timer);
        resolve(answer);
      };
    });
  }
}
