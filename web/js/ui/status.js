// The screen that shows progress while Python loads, or what went wrong.

import statusPhrases from "phrases:status";
import { reload } from "../runtime/release.js";
import { byId, flags, make } from "./dom.js";
import { addWords, language, languageOf, say } from "./words.js";

const PATIENCE = 90_000; // ms of loading with no progress, whatever it is that has stalled

addWords(statusPhrases);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let deadline;

function waitAfresh() {
  clearTimeout(deadline);
  if (flags.state !== "loading") return;
  deadline = setTimeout(() => showError(new Problem(say("status.stalled"))), PATIENCE);
}

new MutationObserver(waitAfresh).observe(document.documentElement, {
  attributeFilter: ["data-state"],
});

/** An error whose message is fit for the player to read. */
export class Problem extends Error {}

/** @param {string} text */
function showMessage(text) {
  const [message, ...code] = text.split("\n"); // an author's line may follow
  byId("message").lang = flags.state === "error" ? languageOf(message) : language;
  byId("message").replaceChildren(message, ...code.map((line) => make("code", {}, line)));
}

/** @param {string} key @param {number} share from 0 to 1 */
export function showProgress(key, share) {
  if (flags.state !== "loading") return;
  waitAfresh();
  byId("retry").hidden = true;
  const message = say(key);
  if (byId("message").textContent !== message) showMessage(message);
  byId("progress").setAttribute("value", String(share));
}

/** @param {unknown} error @param {() => void} [back] a way back, to offer in place of trying again */
export function showError(error, back) {
  if (flags.state === "error") return;
  if (flags.state === "loading") blameSandbox();
  flags.state = "error";
  if (!(error instanceof Problem)) console.error(error);
  const lastLine = String(error).trim().split("\n").at(-1) ?? "";
  const text =
    error instanceof Problem ? error.message : say("error.unexpected", { cause: lastLine });
  const updated = text.includes(say("status.updated")); // Python puts a file's name before it
  showMessage(updated ? say("status.updated") : text);
  byId("retry").hidden = false;
  byId("retry").textContent = say(back ? "menu.back" : updated ? "status.reload" : "error.retry");
  byId("retry").onclick = back ?? reload;
  if (document.pointerLockElement) document.exitPointerLock();
}

/** A sandbox without allow-same-origin makes our own host a stranger, who may not share its files. */
async function blameSandbox() {
  if (window.origin !== "null" || flags.export === "html" || !location.protocol.startsWith("http"))
    return;
  const [shared, there] = await Promise.allSettled([
    fetch(location.href, { method: "HEAD" }),
    fetch(location.href, { method: "HEAD", mode: "no-cors" }),
  ]);
  if (shared.status === "rejected" && there.status === "fulfilled") {
    showMessage(say("status.sandboxed"));
  }
}
