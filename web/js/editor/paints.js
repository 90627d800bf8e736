// The row of paints: some colours, any colour, or a picture of the author's own.

import { byId, make } from "../ui/dom.js";
import { readPicture, scaledPicture } from "../ui/pictures.js";
import { say } from "../ui/words.js";
import { icon } from "./icons.js";
import { showNote } from "./notes.js";
import { listen, page, send, state } from "./state.js";

const [MAX_SIDE, MIN_SIDE] = [200, 8]; // px a side; the largest is as tall as a wall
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
    const image = await readPicture(picker.files?.[0] ?? new Blob());
    const url = image && shrink(image, page.call("picture_room"));
    if (url) send(["paint", url]);
    else showNote([say(image ? "editor.refused.too-large" : "editor.bad-picture")], "bad");
  };
  picker.click();
}

/** A data: URL of at most `room` bytes, if there is one. @param {HTMLImageElement} image @param {number} room */
function shrink(image, room) {
  for (let longest = MAX_SIDE; longest >= MIN_SIDE; longest *= 0.8) {
    const url = scaledPicture(image, longest);
    if (url.length <= room) return url;
  }
}
