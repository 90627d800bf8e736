// Many people double-click a button. By the second click, the first may have put something else
// under the pointer: the next row's bin, a dialog's backdrop, or "Back". That click is ignored.

// A tap on an iPad always says that it is a first click, so taps are compared by time and place.
const DOUBLE_TAP_TIME = 350; // ms
const DOUBLE_TAP_DISTANCE = 24; // px

/** @type {MouseEvent | undefined} */
let lastPress;
let isMouse = true;
let isIgnored = false;

/** @param {EventTarget | null} target */
const controlOf = (target) =>
  target instanceof Element ? target.closest("button, a, dialog") : null;

/**
 * Whether something else now lies where this press was. A form may make its buttons anew, so an
 * equal one counts as the same. But an equal bin belongs to the next row.
 * @param {MouseEvent} press
 */
function wasReplaced({ target, clientX, clientY }) {
  const [before, now] = [target, document.elementFromPoint(clientX, clientY)].map(controlOf);
  return now !== before && !(now?.isEqualNode(before) && !now.matches(".bin"));
}

/** @param {MouseEvent} first @param {MouseEvent} second */
function isDouble(first, second) {
  if (isMouse) return second.detail === 2;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_TIME && distance < DOUBLE_TAP_DISTANCE;
}

/** @param {MouseEvent} event */
function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A tap sends a `mousedown` too. @param {MouseEvent} press */
function onPress(press) {
  if (lastPress && controlOf(press.target) && isDouble(lastPress, press)) {
    isIgnored = wasReplaced(lastPress);
  }
  lastPress = press;
  if (isIgnored) cancel(press);
}

/** A click that comes from a key or a script has no `detail`. @param {MouseEvent} click */
function onClick(click) {
  if (isIgnored && click.detail) cancel(click);
}

/** @param {PointerEvent} down */
function onPointerDown({ pointerType }) {
  isMouse = pointerType === "mouse";
  isIgnored = false;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("mousedown", onPress, { capture: true });
addEventListener("click", onClick, { capture: true });
