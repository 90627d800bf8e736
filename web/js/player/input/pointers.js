// What the mouse and fingers have in common: following one of them, and where it is in the game.

import { byId } from "../../ui/dom.js";

export const container = byId("container");

/** In px from the middle of the game, which may be only a part of the page. @param {MouseEvent} event */
export function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = container.getBoundingClientRect();
  return [clientX - left - width / 2, clientY - top - height / 2];
}

/**
 * Track one pointer until it is lifted or cancelled.
 * @param {PointerEvent} down @param {(move: PointerEvent) => void} [onMove]
 * @returns {Promise<boolean>} whether it was lifted
 */
export function trackPointer(down, onMove) {
  const tracking = new AbortController();
  const { signal } = tracking;
  /** @param {PointerEvent} event */
  const same = (event) => event.pointerId === down.pointerId;
  addEventListener("pointermove", (event) => same(event) && onMove?.(event), { signal });
  addEventListener("pointerup", (event) => same(event) && tracking.abort("lifted"), { signal });
  addEventListener("pointercancel", (event) => same(event) && tracking.abort(), { signal });
  addEventListener("blur", () => tracking.abort(), { signal });
  return new Promise((resolve) =>
    signal.addEventListener("abort", () => resolve(signal.reason === "lifted")),
  );
}
