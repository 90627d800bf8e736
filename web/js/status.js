// The screen that shows progress while Python loads, or what went wrong.

import { byId, flags, make } from "./dom.js";
import { say } from "./words.js";

/** An error whose message is fit for the player to read. */
export class Problem extends Error {}

/** @param {string} key @param {number} share from 0 to 1 */
export function showProgress(key, share) {
  if (flags.state !== "loading") return;
  byId("retry").hidden = true;
  const message = say(key);
  if (byId("message").textContent !== message) byId("message").textContent = message;
  byId("progress").setAttribute("value", String(share));
}

/** @param {unknown} error @param {() => void} [back] a way back, to offer in place of trying again */
export function showError(error, back) {
  if (flags.state === "error") return;
  flags.state = "error";
  if (!(error instanceof Problem)) console.error(error);
  const lastLine = String(error).trim().split("\n").at(-1) ?? "";
  const text =
    error instanceof Problem ? error.message : say("error.unexpected", { cause: lastLine });
  const [message, ...code] = text.split("\n"); // an author's line may follow
  byId("message").replaceChildren(message, ...code.map((line) => make("code", {}, line)));
  byId("retry").hidden = false;
  byId("retry").textContent = say(back ? "menu.back" : "error.retry");
  byId("retry").onclick = back ?? (() => location.reload());
  if (document.pointerLockElement) document.exitPointerLock();
}
