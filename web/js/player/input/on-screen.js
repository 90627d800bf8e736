// The controls that are drawn over the game: touch buttons, the crosshair, and the hint about keys.
/** @import { TouchButton, Words } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { byId, flags, make } from "../../ui/dom.js";
import { say, write } from "../../ui/words.js";
import { trackPointer } from "./pointers.js";

const MANY_BUTTONS = 7; // more than this leave no room between them on a phone
const crosshair = make("div", { id: "crosshair", hidden: true });
const keyHint = make("p", { id: "keys" });
const sides = { left: make("div", { id: "left-buttons" }), right: byId("buttons") };
byId("hint").before(crosshair, sides.left, keyHint);

/** One button for each action that wants one. Those that steer stand together. @param {Input} input */
export function showButtons(input) {
  const { stick, aims, buttons } = input.wanted;
  flags.stick = String(stick);
  flags.aims = String(aims);
  keyHint.classList.toggle("among-buttons", stick || buttons.length > 0);
  keyHint.classList.toggle("crowded", buttons.length > MANY_BUTTONS);
  for (const [side, element] of Object.entries(sides)) {
    const wanted = buttons.filter(([, , itsSide]) => itsSide === side);
    const steering = wanted.filter(([, , , direction]) => direction);
    const others = wanted.filter(([, , , direction]) => !direction);
    const cross = make("div", { className: "cross" }, ...steering.map((b) => button(input, b)));
    element.replaceChildren(
      ...(steering.length ? [cross] : []),
      ...others.map((each) => button(input, each)),
    );
  }
}

/** @param {Input} input @param {TouchButton} wanted */
function button(input, [name, label, , direction]) {
  const className = label ? `labelled ${direction}` : `round ${name}`;
  const text = label ? write(label) : say(`action.${name}`);
  const element = make("button", { className, tabIndex: -1 }, text);
  element.onpointerdown = async (down) => {
    down.preventDefault();
    input.press(`Touch:${name}`);
    element.classList.add("held");
    await trackPointer(down);
    input.held.delete(`Touch:${name}`);
    element.classList.remove("held");
  };
  return element;
}

/** @param {number[] | null} place in px from the middle */
export function showCrosshair(place) {
  crosshair.hidden = !place;
  if (place) crosshair.style.translate = `${place[0]}px ${place[1]}px`;
}

/** @param {[what: Words, how: Words][]} pairs */
export function showKeyHint(pairs) {
  const items = pairs.map(([what, how]) =>
    make("span", {}, make("kbd", {}, write(how)), " ", write(what)),
  );
  keyHint.replaceChildren(...items);
  for (const animation of keyHint.getAnimations()) animation.currentTime = 0;
}
