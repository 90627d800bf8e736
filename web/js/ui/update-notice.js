// Tells an open page that there is a new release. Only the person at the page ever reloads it.

import { checkRelease, reload } from "../runtime/release.js";
import { flags, make } from "./dom.js";
import { say } from "./words.js";

const INTERVAL = 600_000; // ms between two checks

/** @type {HTMLElement | undefined} */
let notice;

/** css/base.css keeps the notice out of sight until the game in hand is over. */
export function showUpdateNotice() {
  if (!notice) {
    const later = make("button", { onclick: () => notice?.remove() }, say("status.later"));
    const now = make("button", { className: "reload", onclick: reload }, say("status.reload"));
    const message = make("p", { role: "alert" }, say("status.updated"));
    notice = make("aside", { id: "update" }, message, now, later);
    notice.onkeydown = (event) => event.stopPropagation(); // or Enter would start the game
  }
  if (!notice.isConnected) document.body.prepend(notice);
}

/** Check now, whenever the page comes back into view, and at intervals while it is in view. */
export function watchForUpdates() {
  if (flags.export) return;
  const check = async () => {
    if (!document.hidden && !notice && (await checkRelease()).outdated) showUpdateNotice();
  };
  document.addEventListener("visibilitychange", check);
  setInterval(check, INTERVAL);
  check();
}
