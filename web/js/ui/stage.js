// Applies Python's diff to the divs in #container: it creates, restyles and removes them.
/** @import { Change } from "../runtime/types.js" */

import { isChromium, isLinuxWebKit } from "../runtime/browser.js";
import { byId, flags, make } from "./dom.js";
import { showFaces } from "./faces.js";
import { fixSorting, undoSortingFixes } from "./linux-webkit.js";
import { PICTURE_NAME, showTextures } from "./textures.js";

/** @typedef {{element: HTMLElement, children: Map<string, StageNode>}} StageNode */

const PICTURE_URL = /^data:image\/[a-z+]+;base64,/;
const PIXEL_ART = 128; // px; a picture no larger than this is enlarged with no blur

const container = byId("container");
/** @type {StageNode} */
const root = { element: container, children: new Map() };

// Only Chromium keeps the order of divs that lie in one plane. See .quad-parent in stage.css.
flags.quads = isChromium ? "layers" : "bitmap";

/** @param {Change} change */
export function changeStage(change) {
  undoSortingFixes();
  apply(root, change, 0);
  const world = root.children.get("world")?.element;
  const perspective = parseFloat(container.style.perspective);
  if (isLinuxWebKit && world && perspective) fixSorting(world, perspective);
}

export function clearStage() {
  container.replaceChildren();
  container.style.perspective = "";
  root.children.clear();
}

/** @param {StageNode} node @param {Change} change @param {number} depth */
function apply({ element, children }, change, depth) {
  if (change.classes !== undefined) element.className = change.classes;
  for (const name in change.style) element.style.setProperty(name, change.style[name]);
  if (change.faces !== undefined) showFaces(element, change.faces);
  if (change.textures !== undefined) showTextures(element, change.textures);
  let hasNew = false;
  for (const name in change.children) {
    const childChange = change.children[name];
    let child = children.get(name);
    if (!childChange) {
      child?.element.remove();
      children.delete(name);
      continue;
    }
    if (!child) {
      // The layers, and the things directly in them, have ids to find them by in the inspector.
      child = { element: make("div", depth < 2 ? { id: name } : {}), children: new Map() };
      children.set(name, child);
      hasNew = true;
    }
    apply(child, childChange, depth + 1);
  }
  if (hasNew) insertNew({ element, children });
}

/** Children are kept in the order of their names. @param {StageNode} parent */
function insertNew({ element, children }) {
  let next = null;
  for (const name of [...children.keys()].sort().reverse()) {
    const child = /** @type {StageNode} */ (children.get(name)).element;
    if (!child.parentNode) element.insertBefore(child, next);
    next = child;
  }
}

/**
 * Give the divs each picture, its size and its average colour, as CSS variables.
 * @param {Record<string, string>} pictures
 */
export async function addPictures(pictures) {
  const named = Object.entries(pictures).filter(
    ([name, url]) => PICTURE_NAME.test(name) && PICTURE_URL.test(url),
  );
  // All at once, since each change of a variable restyles every div.
  const images = await Promise.all(named.map(([, url]) => decoded(url).catch(() => {})));
  for (const [number, [name, url]] of named.entries()) {
    const image = images[number];
    if (!image) continue; // damaged: the divs keep their plain colour
    container.style.setProperty(name, `url(${image.src})`);
    container.style.setProperty(`${name}-width`, `${image.naturalWidth || 100}px`);
    container.style.setProperty(`${name}-height`, `${image.naturalHeight || 100}px`);
    if (Math.max(image.naturalWidth, image.naturalHeight) <= PIXEL_ART && !url.includes("svg+xml;"))
      container.style.setProperty(`${name}-rendering`, "pixelated");
    const [red, green, blue, alpha] = averageColour(image);
    const colour = `rgb(${red} ${green} ${blue})`;
    container.style.setProperty(`${name}-colour`, colour);
    container.style.setProperty(`${name}-average`, `rgb(${red} ${green} ${blue} / ${alpha / 255})`);
    if (alpha === 255) container.style.setProperty(`${name}-backing`, colour);
  }
}

/** @param {string} url */
async function decoded(url) {
  const image = make("img", { src: URL.createObjectURL(await (await fetch(url)).blob()) });
  await image.decode();
  return image;
}

/** @param {HTMLImageElement} image */
function averageColour(image) {
  const canvas = make("canvas", { width: 1, height: 1 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** @param {number} px */
export const roundUpToEven = (px) => 2 * Math.ceil(px / 2) || 2;

/**
 * Keep the stage as large as the window. Its size is even, so that its middle is a whole pixel.
 * @param {(size: number[]) => void} onResize
 */
export function fillWindow(onResize) {
  new ResizeObserver(([{ contentRect }]) => {
    const size = [contentRect.width, contentRect.height].map(roundUpToEven);
    Object.assign(container.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    onResize(size);
  }).observe(byId("player"));
}
