// Keeps the browser from deleting the work that a page has stored.
//
// Safari deletes what a frame from another site has stored when Safari quits, although every write
// succeeds. Such a frame offers to go on in a tab of its own.

import ownTabPhrases from "phrases:own-tab";
import { isWebKit } from "../runtime/browser.js";
import { isScorm } from "../runtime/scorm/lms.js";
import { make } from "./dom.js";
import { addWords, say } from "./words.js";

addWords(ownTabPhrases);

const isInOtherSite = [...(location.ancestorOrigins ?? [])].some((each) => each !== window.origin);

/** A SCORM package must stay in its frame, and its LMS keeps the work. */
export const needsOwnTab = isWebKit && isInOtherSite && !isScorm;

/**
 * Fill an element with the offer, and show it, if this page needs a tab of its own.
 * @param {HTMLElement} banner
 * @param {() => string | Promise<string>} address of this page, with the work in it. It must come
 *   within a second, or the browser blocks the new tab.
 */
export function offerOwnTab(banner, address) {
  if (!needsOwnTab) return;
  const text = make("span", {}, say("own-tab.why"));
  const onclick = async () => {
    const opened = open(await address(), "_blank");
    text.textContent = say(opened ? "own-tab.opened" : "own-tab.blocked");
  };
  banner.replaceChildren(text, make("button", { type: "button", onclick }, say("own-tab.open")));
  banner.hidden = false;
}

let asked = false;

/**
 * Without this, a browser may delete a site's storage when the disk is full, or after days with no
 * visit. Firefox shows a question, so call it only when there is work to keep.
 */
export function askForPersistentStorage() {
  if (!asked) navigator.storage?.persist().catch(() => {});
  asked = true;
}
