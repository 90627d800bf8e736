// Asks a worker for a route through the level. Editing can go on meanwhile; an edit cancels it.

import { readReply } from "../runtime/calls.js";
import { partBytes, workerPacks } from "../runtime/parts.js";
import { say, spell } from "../ui/words.js";
import { showNote } from "./notes.js";
import { updateOverlay } from "./overlay.js";
import { finishTyping, listen, page } from "./state.js";

const PARTS = ["checker", "wasm", "glue", "library"];

/** @type {Worker | undefined} */
let worker;
/** Stands for the check under way. @type {object | undefined} */
let asked;

export async function check() {
  finishTyping();
  showNote([say("editor.checking")], "busy");
  if (asked) return;
  const request = {};
  asked = request;
  try {
    const file = page.call("file").text;
    if (worker) return worker.postMessage({ file });
    const [packs, code, ...parts] = await Promise.all([
      workerPacks("checker"),
      ...PARTS.map((name) => partBytes(name)),
    ]);
    if (asked !== request) return;
    worker = new Worker(addressOf(code), { type: "module" });
    worker.onmessage = ({ data }) => {
      try {
        show(readReply(data));
      } catch {
        fail();
      }
    };
    worker.onerror = fail;
    worker.postMessage({ parts, packs, file }, [...parts, ...Object.values(packs)]);
  } catch {
    fail();
  }
}

/** In a sandboxed frame, a module worker cannot come from a blob. @param {ArrayBuffer} code */
function addressOf(code) {
  return window.origin === "null"
    ? `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`
    : URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/** @param {{good: boolean, lines: string[], track: number[][], marks: number[][]}} result */
function show({ good, lines, track, marks }) {
  asked = undefined;
  showNote(lines.map(spell), good ? "good" : "bad");
  updateOverlay({ track, marks });
}

function fail() {
  cancelCheck();
  showNote([say("editor.check-failed")], "bad");
}

function cancelCheck() {
  if (!asked) return;
  worker?.terminate();
  worker = asked = undefined;
}

listen(({ entry }, isNewDraft) => (entry || isNewDraft) && cancelCheck());
