// Small helpers for the DOM, which every page uses.

import "./double-click.js";

/** An element that the page is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A new element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** `<html>`'s data- attributes, through which the style sheets follow the game. */
export const flags = document.documentElement.dataset;

export const isPlaying = () => flags.state === "playing";

/** @type {(() => void)[]} */
const firstListeners = [];
addEventListener("pagehide", () => {
  for (const listener of firstListeners) listener();
});

/**
 * Add a `pagehide` listener that runs before all others, such as gradebook.js's, which disconnects
 * from the LMS. On `window`, Chromium does not run `capture` listeners first.
 * @param {() => void} listener
 */
export const beforePageHide = (listener) => firstListeners.push(listener);
