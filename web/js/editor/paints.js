// The row of paints: some colours, any colour, or a picture of the author's own.

import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { icon } from "./icons.js";
import { showNote } from "./notes.js";
import { listen, page, send, state } from "./state.js";

const [MAX_SIDE, MIN_SIDE] = [200, 8]; // px a side; the largest is as tall as a wall
const QUALITY = 0.8;
const SWATCHES = {
  pink: "#F0C0FF",
  red: "#FF8A75",
  yellow: "#FFD97A",
  green: "#9BDE9B",
  blue: "#7CC8F5",
  white: "#EEEEEE",
  dark: "#6B6A8F",
};

const colour = /** @type {HTMLInputElement} */ (byId("colour"));

export function makePaints() {
  const swatches = Object.entries(SWATCHES).map(([name, value]) => {
    const title = say(`editor.colour.${name}`);
    const swatch = make("button", { className: "swatch", title, ariaLabel: title, value });
    swatch.style.setProperty("--colour", value);
    swatch.onclick = () => send(["paint", value]);
    return swatch;
  });
  byId("paints").prepend(...swatches);
  colour.onchange = () => send(["paint", colour.value.toUpperCase()]);
  byId("picture").append(icon("picture"));
  byId("picture").onclick = paintWithPicture;
  for (const id of ["colour", "picture"]) byId(id).title = say(`editor.${id}`);
  listen((batch) => {
    if (!("paint" in batch.state)) return;
    for (const swatch of byId("paints").querySelectorAll("button[value]")) {
      swatch.ariaPressed = String(swatch.getAttribute("value") === state.paint.toUpperCase());
    }
    if (/^#[0-9a-f]{6}$/i.test(state.paint)) colour.value = state.paint;
  });
}

/** It is scaled down until the level has room for it. */
function paintWithPicture() {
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
    else showNote([say(readable ? "editor.refused.too-large" : "editor.bad-picture")], "bad");
  };
  picker.click();
}

/** A data: URL of at most `room` bytes, if there is one. @param {HTMLImageElement} image @param {number} room */
function shrink(image, room) {
  const sides = [image.naturalWidth || MAX_SIDE, image.naturalHeight || MAX_SIDE];
  for (let longest = MAX_SIDE; longest >= MIN_SIDE; longest *= 0.8) {
    const scale = Math.min(1, longest / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = make("canvas", { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const { data } = context.getImageData(0, 0, width, height);
    const seeThrough = data.some((value, n) => n % 4 === 3 && value < 255);
    const url = canvas.toDataURL(seeThrough ? "image/png" : "image/jpeg", QUALITY);
    if (url.length <= room) return url;
  }
}
