// Works round two faults in how WebKit on Linux sorts divs in 3D. (Safari has another compositor.)
//
// - It sorts a div by where its corners land on the screen, and a corner behind the eye lands on
//   the wrong side. So we hide such a div, and show copies that are clipped to pieces in front.
// - It takes a div's plane to be 1 px behind the div, which is more than the gap between a wall and
//   its tint. So we make that px very short, with scaleZ.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box in px of a div */

const THIN = "scaleZ(0.001)";
const NEAREST = 1; // px in front of the eye, for every corner of a piece

/** @type {Map<HTMLElement, HTMLElement[]>} */
const copiesOf = new Map();

/** Call it before the stage changes. */
export function undoSortingFixes() {
  for (const [square, copies] of copiesOf) {
    square.style.display = "";
    for (const copy of copies) copy.remove();
  }
  copiesOf.clear();
}

/** @param {HTMLElement} world @param {number} perspective */
export function fixSorting(world, perspective) {
  const fromEye = new DOMMatrix().translate(0, 0, -perspective);
  for (const [square, toView] of squaresIn(world, fromEye)) {
    const { style } = square;
    if (!style.transform.endsWith(THIN)) style.transform += ` ${THIN}`;
    /** @type {Box} */
    const whole = [0, 0, parseFloat(style.width), parseFloat(style.height)];
    const pieces = piecesInFront(whole, toView, perspective);
    if (pieces[0] === whole) continue;
    const copies = pieces.map((piece) => clippedCopy(square, piece));
    square.before(...copies);
    style.display = "none";
    copiesOf.set(square, copies);
  }
}

/**
 * Each with the matrix that takes it to view space, where the eye is at 0 and looks along -z.
 * @param {HTMLElement} div @param {DOMMatrix} outer @returns {[HTMLElement, DOMMatrix][]}
 */
function squaresIn(div, outer) {
  const toView = outer.multiply(new DOMMatrix(div.style.transform));
  if (div.classList.contains("square")) return [[div, toView]];
  const children = /** @type {HTMLElement[]} */ ([...div.children]);
  return children.flatMap((child) => squaresIn(child, toView));
}

/**
 * Halve a box until each piece is wholly in front of the eye, or wholly outside the window.
 * @param {Box} box @param {DOMMatrix} toView @param {number} perspective @returns {Box[]}
 */
function piecesInFront(box, toView, perspective) {
  const [left, top, right, bottom] = box;
  const corners = [left, right].flatMap((x) =>
    [top, bottom].map((y) => toView.transformPoint({ x, y })),
  );
  if (corners.every(({ z }) => z < -NEAREST)) return [box];
  if (isOutsideWindow(corners, perspective)) return [];

  // Cut across the side along which the depth changes most.
  const [x, y] = [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)];
  const [across, down] = [(x - left) * toView.m13, (y - top) * toView.m23].map(Math.abs);
  if (!across && !down) return [];
  /** @type {Box[]} */
  const [first, second] = [
    across > down ? [left, top, x, bottom] : [left, top, right, y],
    across > down ? [x, top, right, bottom] : [left, y, right, bottom],
  ];
  return [first, second].flatMap((half) => piecesInFront(half, toView, perspective));
}

/** @param {DOMPoint[]} corners in view space @param {number} perspective */
function isOutsideWindow(corners, perspective) {
  const [slopeX, slopeY] = [innerWidth, innerHeight].map((px) => px / 2 / perspective);
  return [1, -1].some(
    (side) =>
      corners.every(({ x, z }) => side * x > -z * slopeX) ||
      corners.every(({ y, z }) => side * y > -z * slopeY),
  );
}

/** @param {HTMLElement} square @param {Box} box */
function clippedCopy(square, [left, top, right, bottom]) {
  const copy = /** @type {HTMLElement} */ (square.cloneNode(true));
  copy.removeAttribute("id");
  copy.style.clip = `rect(${top}px, ${right}px, ${bottom}px, ${left}px)`;
  return copy;
}
