// Faces with a picture or text on them. Each is one div, and its z-index puts it among the flat
// faces of faces.js. The values may come from anyone's game, so none goes into a style unchecked.

import { isFirefox } from "../runtime/browser.js";
import { make } from "./dom.js";

export const MAX_TEXTURES = 2000;
export const PICTURE_NAME = /^--picture-[0-9a-f]{8}-\d{1,10}$/;
const MAX_TEXT = 2000; // UTF-16 units; more than any label has
const MAX_CORNERS = 100;
const MAX_SIDE = 50_000; // px of a label
const MAX_BITMAP = 1024; // px of the screen, for each side of a picture
const WHITE_LIGHT = 24; // light is white if its red, green and blue differ by less, out of 255
const MAX_UNUSED = 20; // unused divs to keep

/**
 * @typedef {{kind: string, content: string, width: number, height: number, colours: number[],
 *   outline: number[]}} Appearance   all that the browser must paint again if it changes
 * @typedef {{div: HTMLElement, inner: HTMLElement, key: string}} TextureDiv
 */

/** @type {WeakMap<HTMLElement, TextureDiv[]>} */
const pools = new WeakMap();

/**
 * The z-index of a flat face. There is room for every texture between one face and the next.
 * @param {number} number
 */
export const zIndexOfFace = (number) => (number + 1) * (MAX_TEXTURES + 1);

/** @param {HTMLElement} parent @param {unknown} textures see Texture in scene/divs.py */
export function showTextures(parent, textures) {
  const rows = Array.isArray(textures) ? textures.slice(-MAX_TEXTURES).filter(Array.isArray) : [];
  const wanted = rows.map(read);

  // A div that already looks right only has to move, so those are handed out first.
  /** @type {Map<string, TextureDiv[]>} */
  const free = new Map();
  for (const each of pools.get(parent) ?? [])
    free.get(each.key)?.push(each) ?? free.set(each.key, [each]);
  const matches = wanted.map(({ key }) => free.get(key)?.shift());
  const unused = [...free.values()].flat();

  const used = wanted.map(({ place, matrix, appearance, key }, number) => {
    const each = matches[number] ?? unused.pop() ?? newDiv(parent);
    if (each.key !== key) paint(each, appearance);
    each.key = key;
    each.div.style.zIndex = `${zIndexOfFace(place - 1) + 1 + number}`;
    const moved = each.div.classList.contains("own-context") ? each.inner : each.div;
    moved.style.transform = homography(matrix, appearance);
    return each;
  });
  for (const { div } of unused.splice(MAX_UNUSED)) div.remove();
  for (const each of unused) {
    each.div.hidden = true;
    each.key = "";
  }
  pools.set(parent, [...used, ...unused]);
}

/** @param {unknown[]} row */
function read([place, kind, content, size, colours, matrix, outline]) {
  const most = kind === "text" ? MAX_SIDE : Math.ceil(MAX_BITMAP / devicePixelRatio);
  const [width = 1, height = 1] = numbers(size, 2).map((px) => Math.max(1, Math.min(px, most)));
  const appearance = {
    kind: kind === "text" ? "label" : "picture",
    content: typeof content === "string" ? content.slice(0, MAX_TEXT) : "",
    width,
    height,
    colours: numbers(colours, 4),
    outline: numbers(outline, 2 * MAX_CORNERS).map((part) => Math.round(part * 1e4) / 100),
  };
  const key = JSON.stringify(appearance);
  return { place: numbers([place], 1)[0] | 0, matrix: numbers(matrix, 9), appearance, key };
}

/** @param {unknown} values @param {number} most @returns {number[]} */
const numbers = (values, most) =>
  Array.isArray(values) ? values.slice(0, most).map((n) => (Number.isFinite(n) ? n : 0)) : [];

/** @param {HTMLElement} parent @returns {TextureDiv} */
function newDiv(parent) {
  const inner = make("div");
  return { div: parent.appendChild(make("div", {}, inner)), inner, key: "" };
}

/** @param {TextureDiv} target @param {Appearance} appearance */
function paint({ div, inner }, { kind, content, width, height, colours, outline }) {
  const [colour = 0, light = 0, fog = 0, fogAmount = 0] = colours;
  div.hidden = false;
  div.className = kind;
  div.classList.toggle("own-context", isFirefox && kind === "picture" && outline.length > 0);
  div.style.transform = "";
  div.style.width = `${width}px`;
  div.style.height = `${height}px`;
  inner.style.cssText = "";
  inner.replaceChildren();
  if (outline.length) {
    const corners = outline.map((percent, n) => `${n && n % 2 === 0 ? "," : ""}${percent}%`);
    inner.style.clipPath = `polygon(${corners.join(" ")})`;
  }
  if (kind === "label") {
    inner.style.color = css(colour);
    inner.append(make("span", { dir: "auto", className: isDark(colour) ? "dark" : "" }, content));
  } else if (PICTURE_NAME.test(content)) {
    // Multiplying doubles Firefox's work. For white light, see-through black gives the same result.
    const [least, middle, most] = channels(light).sort((a, b) => a - b);
    const isWhite = most - least < WHITE_LIGHT;
    const shade = isWhite ? css(0, 1 - middle / 255) : css(light);
    const layers = [layer(css(fog, fogAmount)), layer(shade), `var(${content}, none)`];
    inner.style.backgroundBlendMode = isWhite ? "" : "normal, multiply, normal";
    inner.style.backgroundColor = css(colour);
    inner.style.backgroundImage = layers.join();
    inner.style.imageRendering = `var(${content}-rendering, auto)`;
  }
}

/**
 * The browser divides x and y by the last row, which is the depth. That is perspective.
 * @param {number[]} matrix @param {Appearance} appearance
 */
function homography([ax, ay, az, bx, by, bz, x, y, depth], { kind, width, height }) {
  if (depth === undefined) return "scale(0)";
  if (kind === "label") {
    // It faces the eye, so a flat transform is enough, and the browser then draws sharp letters.
    const columns = [ax / width, ay / width, bx / height, by / height, x, y];
    return `matrix(${columns.map((n) => n / (depth || 1))})`;
  }
  const across = [ax / width, ay / width, 0, az / width];
  const down = [bx / height, by / height, 0, bz / height];
  return `matrix3d(${across},${down},0,0,1,0,${x},${y},0,${depth})`;
}

/** @param {number} colour 0xRRGGBB */
const channels = (colour) => [16, 8, 0].map((bits) => (colour >> bits) & 255);

/** @param {number} colour */
const css = (colour, opacity = 1) => `rgb(${channels(colour).join(" ")} / ${opacity})`;

/** One colour, as a background image. @param {string} colour */
const layer = (colour) => `linear-gradient(${colour},${colour})`;

/** Whether it needs a pale background, by its relative luminance. @param {number} colour */
function isDark(colour) {
  const [red, green, blue] = channels(colour).map((part) => (part / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.3;
}
