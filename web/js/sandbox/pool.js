// Hands out sandboxes. Each is used once, so no program can affect the next.
//
// To make that quick, Python starts only once, and every later sandbox starts from a snapshot of
// its memory. A spare one is started before it is needed.
/** @import { Role } from "./python.worker.js" */
/** @import { Template } from "./sandbox.js" */

import { cacheBytes, cachedBytes, contents } from "../runtime/cache.js";
import { partBytes, partText, workerPacks } from "../runtime/parts.js";
import { avoidsWasmGc } from "../runtime/wasm-gc.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { Sandbox } from "./sandbox.js";

export class SandboxPool {
  #role;
  #parent;
  /** @type {Promise<Template> | undefined} */
  #template;
  /** @type {Promise<Sandbox> | undefined} */
  #spare;

  /** @param {Role} role @param {HTMLElement} parent of the frames */
  constructor(role, parent) {
    this.#role = role;
    this.#parent = parent;
  }

  /** Have a sandbox ready. If that fails, `take` will say why. */
  warmUp() {
    if (this.#spare) return;
    this.#spare = this.#start();
    this.#spare.catch(() => {});
  }

  /** The spare sandbox, or else a new one. Throws a Problem if none can start. */
  async take() {
    const waiting = this.#spare;
    this.#spare = undefined;
    const sandbox = await waiting?.catch(() => undefined);
    if (sandbox && !sandbox.hasEnded) return sandbox;
    sandbox?.destroy();
    return this.#start();
  }

  /** If the browser has ended one sandbox's process, the spare has ended too, and no event says so. */
  discardSpare() {
    discard(this.#spare);
    this.#spare = undefined;
  }

  async #start() {
    try {
      if (this.#template) return (await this.#launch(await this.#template)).sandbox;
      const first = this.#startFirst();
      this.#template = first.then(({ template }) => template);
      await this.#template;
      return (await first).sandbox;
    } catch (error) {
      this.#template = undefined; // so that the next try starts from the beginning
      throw error;
    }
  }

  /** The first sandbox makes the snapshot before it gets a job, unless an earlier visit has. */
  async #startFirst() {
    const address = snapshotAddress(this.#role);
    const [template, cached] = await Promise.all([fetchTemplate(this.#role), cachedBytes(address)]);
    /** @param {Uint8Array | undefined} snapshot */
    const using = (snapshot) => ({ ...template, files: { ...template.files, snapshot } });
    if (cached) {
      const started = await this.#launch(using(new Uint8Array(cached))).catch(() => undefined);
      if (started) return { sandbox: started.sandbox, template: using(new Uint8Array(cached)) };
    }
    const { sandbox, snapshot } = await this.#launch(template);
    cacheBytes(address, /** @type {ArrayBuffer} */ (snapshot?.buffer));
    return { sandbox, template: using(snapshot) };
  }

  /** @param {Template} template */
  async #launch(template) {
    const sandbox = new Sandbox(template, this.#parent);
    const { problem, snapshot } = await sandbox.started;
    if (!problem) return { sandbox, snapshot };
    sandbox.destroy();
    throw new Problem(say("error.no-sandbox", { cause: problem }));
  }
}

/** @param {Promise<Sandbox> | undefined} sandbox */
export const discard = (sandbox) => sandbox?.then((ready) => ready.destroy()).catch(() => {});

/** Where the cache keeps it. As for the page's own, it depends on wasm-gc. @param {Role} role */
const snapshotAddress = (role) =>
  `assets/${role}-${contents.release}${avoidsWasmGc ? ".no-gc" : ""}.snapshot`;

/** @param {Role} role @returns {Promise<Template>} */
async function fetchTemplate(role) {
  const [frame, relay, worker, glue, wasm, library, packs] = await Promise.all([
    partText("frame"),
    partBytes("relay").then(dataUrl),
    partBytes("python").then(dataUrl),
    partBytes("glue").then(dataUrl),
    partBytes("wasm"),
    partBytes("library"),
    workerPacks(role),
  ]);
  return { frame, relay, worker, files: { role, glue, wasm, library, packs } };
}

/** @param {ArrayBuffer} script @returns {Promise<string>} */
function dataUrl(script) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([script], { type: "text/javascript" }));
  });
}
