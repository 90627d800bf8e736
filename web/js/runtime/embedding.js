// The page in an <iframe>: the messages to and from its host page, and whether it is visible.
/** @import { Command } from "./types.js" */

import { byId, flags } from "../ui/dom.js";

if (parent !== window) flags.framed = "";

/** Tell the host page, or this one if it is in no frame. @param {object} event */
export function postToHost(event) {
  parent.postMessage({ source: "pyengine", ...event }, "*");
}

/** Let the host page, and no other, pause, resume and restart the game. @param {Command} command */
export function acceptHostCommands(command) {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.source !== "pyengine") return;
    const { state } = flags;
    if (data.type === "pause") return command("pause");
    if (data.type === "resume" && state === "paused") command("play");
    else if (data.type === "restart") command(state === "menu" ? "play" : "retry");
    else return;
    // The host's button has the focus now, and a player needs the keys. A demo does not.
    if (flags.pointer !== "none") byId("container").focus({ preventScroll: true });
  });
}

/**
 * Call `onChange` when the page is scrolled out of view or its tab is hidden, and when it is back.
 * @param {(visible: boolean) => void} onChange
 */
export function watchVisibility(onChange) {
  let inView = true;
  const report = () => onChange(inView && !document.hidden);
  document.addEventListener("visibilitychange", report);
  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    report();
  }).observe(byId("player"));
}
