// Paints with a picture of the author's own, scaled down until the level has room for it.

import { make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { page, send } from "./desk.js";
import { tell } from "./notes.js";

const [LARGEST, SMALLEST] = [200, 8]; // px a side; the largest is as tall as a wall
const QUALITY = 0.8;

export function paintWithPicture() {
  const picker = make("input", { type: "file", accept: "image/*" });
  picker.onchange = async () => {
    const image = make("img", { src: URL.createObjectURL(picker.files?.[0] ?? new Blob()) });
    const readable = await image.decode().then(
      () => true,
      () => false,
    );
    const url = readable && shrink(image, page.call("picture_room"));
    URL.revokeObjectURL(image.src);
    if (url) send(["paint", url]);
    else tell([say(readable ? "editor.refused.too-large" : "editor.bad-picture")], "bad");
  };
  picker.click();
}

/** A data: URL of at most `room` bytes, if there is one. @param {HTMLImageElement} image @param {number} room */
function shrink(image, room) {
  const sides = [image.naturalWidth || LARGEST, image.naturalHeight || LARGEST];
  for (let longest = LARGEST; longest >= SMALLEST; longest *= 0.8) {
    const scale = Math.min(1, longest / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = make("canvas", { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, width, height);
    const { data } = pen.getImageData(0, 0, width, height);
    const seeThrough = data.some((value, n) => n % 4 === 3 && value < 255);
    const url = canvas.toDataURL(seeThrough ? "image/png" : "image/jpeg", QUALITY);
    if (url.length <= room) return url;
  }
}
