// Makes an author's picture smaller. A photo from a tablet is far larger than a game can use.

import { make } from "./dom.js";

const QUALITY = 0.8; // of a JPEG

/** Undefined if the browser cannot read it. @param {Blob} file */
export async function readPicture(file) {
  const image = make("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    return undefined;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * The picture as a data: URL.
 * @param {HTMLImageElement} image @param {number} longest px that a side may have
 * @param {string} [type] unless given, PNG if it has see-through parts, and otherwise JPEG
 */
export function scaledPicture(image, longest, type) {
  const sides = [image.naturalWidth || longest, image.naturalHeight || longest];
  const scale = Math.min(1, longest / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = make("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const seeThrough = data.some((value, n) => n % 4 === 3 && value < 255);
  return canvas.toDataURL(type ?? (seeThrough ? "image/png" : "image/jpeg"), QUALITY);
}
