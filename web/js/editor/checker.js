// Asks a worker for a route through the level. Editing can go on meanwhile; an edit cancels it.

import { readReply } from "../runtime/calls.js";
import { partBytes, workerPacks } from "../runtime/parts.js";
import { Problem } from "../ui/status.js";
import { say, spell } from "../ui/words.js";
import { current } from "./drafts.js";
import { showNote } from "./notes.js";
import { updateOverlay } from "./overlay.js";
import { finishTyping, listen } from "./state.js";

const PARTS = ["checker", "wasm", "glue", "library"];

/** @type {Promise<Worker> | undefined} */
let worker;
/** Those who wait for a reply, in the order that they asked. @type {((reply?: string) => void)[]} */
let waiting = [];
/** Stands for the check under way. @type {object | undefined} */
let asked;

export async function check() {
  finishTyping();
  showNote([say("editor.checking")], "busy");
  if (asked) return;
  const request = {};
  asked = request;
  try {
    const { good, lines, track, marks } = await askWorker("check_level");
    if (asked !== request) return;
    showNote(lines.map(spell), good ? "good" : "bad");
    updateOverlay({ track, marks });
  } catch (error) {
    if (asked !== request) return;
    showNote([error instanceof Problem ? error.message : say("editor.check-failed")], "bad");
  }
  asked = undefined;
}

/**
 * Call a function of pyengine/editor/checking.py on the open draft. Throws if the worker stops first.
 * @param {string} name
 */
export async function askWorker(name) {
  const message = { name, journal: [...(current?.journal ?? [])] };
  /** @type {Promise<string | undefined>} */
  const replied = new Promise((resolve) => waiting.push(resolve));
  worker ??= startWorker();
  worker.then((started) => started.postMessage(message), stopWorker);
  const reply = await replied;
  if (!reply) throw new Error("the worker has stopped");
  return readReply(reply);
}

async function startWorker() {
  const [packs, code, ...parts] = await Promise.all([
    workerPacks("checker"),
    ...PARTS.map((name) => partBytes(name)),
  ]);
  const started = new Worker(addressOf(code), { type: "module" });
  started.onmessage = ({ data }) => waiting.shift()?.(data);
  started.onerror = stopWorker;
  const copies = parts.map((part) => part.slice(0)); // quicker than the copy that postMessage makes
  started.postMessage({ parts: copies, packs }, copies);
  return started;
}

function stopWorker() {
  worker?.then((started) => started.terminate()).catch(() => {});
  for (const resolve of waiting) resolve();
  [worker, waiting] = [undefined, []];
}

/** In a sandboxed frame, a module worker cannot come from a blob. @param {ArrayBuffer} code */
function addressOf(code) {
  return window.origin === "null"
    ? `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`
    : URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

listen(({ entry }, isNewDraft) => {
  if (!asked || !(entry || isNewDraft)) return;
  asked = undefined;
  stopWorker();
});
