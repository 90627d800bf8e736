// What a page says about itself: its progress while Python loads, an error that stops it, or that
// there is a new release.

import statusPhrases from "phrases:status";
import { checkRelease, reload } from "../runtime/release.js";
import { isDialogOpen } from "./dialog.js";
import { byId, flags, isPlaying, make } from "./dom.js";
import { addWords, say, withInlineCode, withoutIsolates } from "./words.js";

const STALL_TIMEOUT = 90_000; // ms of loading with no progress, whatever the cause
const UPDATE_CHECK_INTERVAL = 600_000; // ms
const PAINT_TIMEOUT = 100; // ms; a page that is out of view gets no frames
const KEY_BLOCK_TIME = 600; // ms after an error in play, when the player may still be pressing keys

addWords(statusPhrases);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;
/** @type {HTMLElement | undefined} */
let updateNotice;
/** Since the last error, a file was refused because the host has a new release. */
let refusedAsOutdated = false;
/** The keys that press the error's button. @type {string[]} */
let errorKeys = [];
let keysBlockedUntil = 0;

function restartStallTimer() {
  clearTimeout(stallTimer);
  if (flags.state !== "loading") return;
  stallTimer = setTimeout(() => showError(new Problem(say("status.stalled"))), STALL_TIMEOUT);
}

new MutationObserver(restartStallTimer).observe(document.documentElement, {
  attributeFilter: ["data-state"],
});

/** An error whose message is written for the user. */
export class Problem extends Error {
  /** It is about a picture, and a crop or the two ends may mend it. See guide.js. */
  needsGuide = false;
}

/** @param {unknown} error */
export const needsGuide = (error) => error instanceof Problem && error.needsGuide;

/** @param {string} text */
function showMessage(text) {
  const [sentence, ...below] = text.split("\n"); // an author's line and Python's error may follow
  const lines = below.map(withoutIsolates).filter(Boolean);
  byId("message").replaceChildren(
    ...withInlineCode(sentence),
    ...lines.map((line) => make("code", { className: "line" }, line)),
  );
}

/** @param {string} key @param {number} fraction from 0 to 1 */
export function showProgress(key, fraction) {
  if (flags.state !== "loading") return;
  restartStallTimer();
  byId("retry").hidden = true;
  const message = say(key);
  if (byId("message").textContent !== message) showMessage(message);
  byId("progress").setAttribute("value", String(fraction));
}

/** Say that a level is loading, and let that be painted before Python takes the main thread. */
export async function paintLoading() {
  if (flags.state !== "loading") return;
  showProgress("loading.level", 0.95);
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PAINT_TIMEOUT);
  });
}

/** @param {unknown} error @param {() => void} [back] a way back, to offer in place of trying again */
export function showError(error, back) {
  if (flags.state === "error") return;
  if (flags.state === "loading") explainMissingCors();
  keysBlockedUntil = isPlaying() ? performance.now() + KEY_BLOCK_TIME : 0;
  flags.state = "error";
  if (!(error instanceof Problem)) console.error(error);
  const lastLine = String(error).trim().split("\n").at(-1) ?? "";
  const text =
    error instanceof Problem ? error.message : say("error.unexpected", { cause: lastLine });
  const updated = refusedAsOutdated && error instanceof Problem;
  refusedAsOutdated = false;
  showMessage(updated ? say("status.updated") : text);
  byId("retry").hidden = false;
  byId("retry").textContent = say(back ? "menu.back" : updated ? "status.reload" : "error.retry");
  byId("retry").onclick = back ?? reload;
  errorKeys = ["Enter", ...(back ? ["Escape"] : [])];
  if (document.pointerLockElement) document.exitPointerLock();
}

addEventListener(
  "keydown",
  (event) => {
    if (flags.state !== "error" || !errorKeys.includes(event.key) || isDialogOpen()) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // or the screen that comes back would get the key too
    if (!event.repeat && performance.now() >= keysBlockedUntil) byId("retry").click();
  },
  { capture: true },
);

/** In a frame without allow-same-origin, our own files need CORS headers. Say so if they have none. */
async function explainMissingCors() {
  if (window.origin !== "null" || flags.export === "html" || !location.protocol.startsWith("http"))
    return;
  const [withCors, withoutCors] = await Promise.allSettled([
    fetch(location.href, { method: "HEAD" }),
    fetch(location.href, { method: "HEAD", mode: "no-cors" }),
  ]);
  if (withCors.status === "rejected" && withoutCors.status === "fulfilled") {
    showMessage(say("status.sandboxed"));
  }
}

/** Call this when a file is refused because the host has a new release. Gives the error to throw. */
export function outdatedProblem() {
  refusedAsOutdated = true;
  showUpdateNotice();
  return new Problem(say("status.updated"));
}

/** Only the user ever reloads the page. css/base.css hides the notice during a game. */
function showUpdateNotice() {
  if (!updateNotice) {
    const later = make("button", { onclick: () => updateNotice?.remove() }, say("status.later"));
    const now = make("button", { className: "reload", onclick: reload }, say("status.reload"));
    const message = make("p", { role: "alert" }, say("status.updated"));
    updateNotice = make("aside", { id: "update" }, message, now, later);
    updateNotice.onkeydown = (event) => event.stopPropagation(); // or Enter would start the game
  }
  if (updateNotice.isConnected) return;
  // A page for editing has a place for such lines, where they cover nothing.
  const otherLine = document.getElementById("unsaved");
  if (otherLine) otherLine.before(updateNotice);
  else document.body.prepend(updateNotice);
}

/** Check now, whenever the page comes back into view, and at intervals while it is in view. */
export function watchForUpdates() {
  if (flags.export) return;
  const check = async () => {
    if (!document.hidden && !updateNotice && (await checkRelease()).outdated) showUpdateNotice();
  };
  document.addEventListener("visibilitychange", check);
  setInterval(check, UPDATE_CHECK_INTERVAL);
  check();
}
