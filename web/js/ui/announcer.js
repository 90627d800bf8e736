// Tells screen readers what happens. They watch only a live region that was there beforehand,
// so the page has one, which is never hidden.

import { make } from "./dom.js";

const KEEP_TIME = 7000; // ms: long enough to have been read out

const liveRegion = make("div", { id: "announcements", className: "visually-hidden", role: "log" });
document.body.append(liveRegion);

/** @param {string} text @param {string} [lang] if it may not be the page's */
export function announce(text, lang) {
  const line = liveRegion.appendChild(make("p", lang ? { lang } : {}, text));
  setTimeout(() => line.remove(), KEEP_TIME);
}

/**
 * Announce each text that an element shows, once, when it comes into view.
 * @param {HTMLElement} element @param {() => boolean} inView which follows `<html data-state>`
 */
export function announceChanges(element, inView) {
  let announced = "";
  const observer = new MutationObserver(() => {
    const text = inView() ? [...element.childNodes].map((node) => node.textContent).join(" ") : "";
    if (text && text !== announced) announce(text, element.lang);
    announced = text;
  });
  observer.observe(element, { childList: true });
  observer.observe(document.documentElement, { attributeFilter: ["data-state"] });
}
