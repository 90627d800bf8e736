// The dialog that shows a picture with what was traced over it. A person crops it, and places the
// start and the finish. pyengine/bridge/picture_guide.py traces it again after each change.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Query } from "../runtime/types.js" */

import guidePhrases from "phrases:guide";
import styles from "../../css/guide.css";

const TRACE_DELAY = 350; // ms after the last change
const GRIP = 32; // px from a corner of the crop, within which a drag moves that corner
const MIN_DRAG = 8; // px; a shorter one is a tap
const KEY_STEP = 0.005; // of the picture's longer side; ten times that with Shift
const ENDS = /** @type {const} */ (["start", "finish"]);
/** For each corner, where its x and y are in [left, top, right, bottom]. */
const CORNERS = {
  "top-left": [0, 1],
  "bottom-right": [2, 3],
  "top-right": [2, 1],
  "bottom-left": [0, 3],
};
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {"start" | "finish" | "crop"} Tool */
/** In the picture's own pixels. @typedef {Partial<Record<Tool, number[]>>} Choices */

/**
 * Resolves when it is closed: with the choices if they are to be used.
 * @param {import("./guide.js").Shared} shared @param {PythonObject} tracer
 * @param {Record<Tool, string | undefined>} earlier @returns {Promise<Query | undefined>}
 */
export function showGuide({ make, say, spell, addWords, openDialog }, tracer, earlier) {
  addWords(guidePhrases);
  /** @type {{url: string, size: number[]}} */
  const { url, size } = tracer.call("picture");
  /** @type {Choices} */
  let chosen = fromQuery(earlier);
  /** The ends that the tracer found by itself. @type {Choices} */
  let found = {};
  /** @type {Tool} */
  let tool = "start";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const crop = () => chosen.crop ?? [0, 0, ...size];
  /** @param {Tool} end */
  const placeOf = (end) => chosen[end] ?? found[end];

  const tools = [...ENDS, /** @type {const} */ ("crop")].map((name, count) => {
    /** @param {MouseEvent} event */
    function onclick(event) {
      chooseTool(name);
      if (!event.detail) [...marks, ...corners][count].focus(); // a key pressed it
    }
    return make("button", { className: name, value: name, onclick }, say(`guide.${name}`));
  });
  const marks = ENDS.map((end) =>
    handle(`mark ${end}`, say(`guide.${end}`), (step) => {
      chosen[end] = moved(placeOf(end) ?? size.map((side) => side / 2), step);
    }),
  );
  const corners = Object.entries(CORNERS).map(([name, [x, y]], count) => {
    const corner = handle(`corner ${name}`, say(`guide.${count % 2 ? "last" : "first"}`), (step) =>
      moveCorner([x, y], moved([crop()[x], crop()[y]], step)),
    );
    return Object.assign(corner, { inert: count > 1 }); // two corners are enough for the keys
  });
  const scale = Math.min(2, 1600 / Math.max(...size)); // of the canvas
  const [width, height] = size.map((side) => Math.ceil(side * scale));
  const walls = make("canvas", { width, height });
  const frame = make("div", { className: "frame" }, ...corners);
  const shade = make("div", { className: "shade" });
  const image = make("img", { src: url, alt: say("guide.picture"), draggable: false });
  const sheet = make(
    "div",
    { className: "picture", dir: "ltr" },
    image,
    walls,
    shade,
    ...marks,
    frame,
  );
  sheet.style.setProperty("--ratio", String(size[0] / size[1]));
  const table = make("div", { className: "table" }, sheet);
  const hint = make("p", { className: "how" });
  const result = make("p", { className: "result", role: "status" });
  const use = make("button", { className: "use" }, say("guide.use"));
  const reset = make("button", { onclick: startAgain }, say("guide.reset"));
  const cancel = make("button", { className: "close" }, say("guide.cancel"));
  const dialog = make(
    "dialog",
    { id: "guide", ariaLabel: say("guide.title") },
    make("style", {}, styles),
    make("h1", {}, say("guide.title")),
    make("div", { className: "tools" }, ...tools),
    hint,
    table,
    result,
    make("div", { className: "answers" }, use, reset, cancel),
  );

  /** A button on the picture that the arrow keys move. @param {string} className @param {string} ariaLabel @param {(step: number[]) => void} move */
  function handle(className, ariaLabel, move) {
    const button = make("button", { className, ariaLabel });
    button.onkeydown = (event) => {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      const length = Math.max(1, KEY_STEP * Math.max(...size)) * (event.shiftKey ? 10 : 1);
      move(ARROWS[event.key].map((direction) => direction * length));
      traceSoon();
    };
    button.onfocus = () => hint.replaceChildren(say("guide.keys"));
    return button;
  }

  /** It stays on the picture. @param {number[]} point @param {number[]} step */
  function moved(point, step = [0, 0]) {
    return point.map((value, axis) => Math.min(Math.max(value + step[axis], 0), size[axis]));
  }

  /** It cannot pass the opposite corner. @param {number[]} places in the crop @param {number[]} point */
  function moveCorner([x, y], point) {
    const box = [...crop()];
    [box[x], box[y]] = point;
    setCrop(box);
  }

  /** @param {number[]} box */
  function setCrop(box) {
    if (Math.min(box[2] - box[0], box[3] - box[1]) >= 3) chosen.crop = box;
  }

  /** @param {Tool} name */
  function chooseTool(name) {
    tool = name;
    for (const button of tools) button.ariaPressed = String(button.value === name);
    dialog.dataset.tool = name;
    hint.replaceChildren(say(`guide.how-${name}`));
  }

  function startAgain() {
    chosen = {};
    chooseTool("start");
    traceSoon();
  }

  table.onpointerdown = (down) => {
    if (!down.isPrimary || down.button) return;
    const box = sheet.getBoundingClientRect();
    const zoom = box.width / size[0];
    /** @param {PointerEvent} event */
    const pointOf = ({ clientX, clientY }) =>
      moved([(clientX - box.left) / zoom, (clientY - box.top) / zoom]);
    const first = pointOf(down);
    /** In px of the screen. @param {number[]} point */
    const fromFirst = ([x, y]) => zoom * Math.hypot(x - first[0], y - first[1]);
    /** @param {number[]} places */
    const distance = (places) => fromFirst(places.map((place) => crop()[place]));
    const [nearest] = Object.values(CORNERS).sort((a, b) => distance(a) - distance(b));
    const holdsCorner = distance(nearest) < GRIP;
    let hasDragged = false;

    /** @param {PointerEvent} event */
    function follow(event) {
      const point = pointOf(event);
      hasDragged ||= fromFirst(point) > MIN_DRAG;
      if (tool !== "crop") chosen[tool] = point;
      else if (holdsCorner || (!hasDragged && event.type === "pointerup"))
        moveCorner(nearest, point);
      else if (hasDragged) {
        setCrop(
          [Math.min, Math.max].flatMap((pick) => point.map((v, axis) => pick(v, first[axis]))),
        );
      }
      draw();
    }

    clearTimeout(timer);
    table.setPointerCapture(down.pointerId);
    follow(down);
    table.onpointermove = table.onpointerup = (event) => {
      if (event.isPrimary) follow(event);
    };
    table.onlostpointercapture = () => {
      table.onpointermove = table.onpointerup = null;
      if (tool === "start") chooseTool("finish");
      traceSoon();
    };
  };

  function draw() {
    /** @param {number} value @param {number} place even for x, and odd for y */
    const percent = (value, place) => `${(100 * value) / size[place % 2]}%`;
    for (const [count, end] of ENDS.entries()) {
      const [left, top] = placeOf(end)?.map(percent) ?? ["50%", "50%"];
      Object.assign(marks[count].style, { left, top });
      marks[count].classList.toggle("unplaced", !placeOf(end));
    }
    for (const [place, side] of ["left", "top", "right", "bottom"].entries()) {
      sheet.style.setProperty(`--${side}`, percent(crop()[place], place));
    }
  }

  function traceSoon() {
    draw();
    use.ariaDisabled = "true";
    showResult("busy", say("guide.tracing"));
    clearTimeout(timer);
    timer = setTimeout(trace, TRACE_DELAY);
  }

  function trace() {
    let traced;
    try {
      traced = tracer.call("trace", toQuery(chosen));
    } catch (error) {
      return showResult("bad", /** @type {Error} */ (error).message);
    }
    const context = /** @type {CanvasRenderingContext2D} */ (walls.getContext("2d"));
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, size[0] + 1, size[1] + 1);
    context.beginPath();
    for (const [left, top, right, bottom] of traced.walls) {
      context.rect(left, top, right - left, bottom - top);
    }
    context.fillStyle = "#2f6bff";
    context.fill();
    found = { start: traced.start ?? undefined, finish: traced.finish ?? undefined };
    draw();
    use.ariaDisabled = String(Boolean(traced.problem));
    if (traced.problem) showResult("bad", spell(traced.problem));
    else showResult("good", say("guide.found"));
  }

  /** @param {string} tone @param {string} text */
  function showResult(tone, text) {
    result.dataset.tone = tone;
    result.replaceChildren(text.charAt(0).toUpperCase() + text.slice(1));
  }

  chooseTool(tool);
  traceSoon();
  tools[0].dataset.focus = "";
  openDialog(dialog);
  use.onclick = () => {
    if (result.dataset.tone === "busy") trace();
    if (result.dataset.tone === "good") dialog.close("use");
  };
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      clearTimeout(timer);
      resolve(dialog.returnValue ? toQuery(chosen) : undefined);
    });
  });
}

/** @param {Record<string, string | undefined>} query @returns {Choices} */
function fromQuery(query) {
  const given = Object.entries(query).filter(([, text]) => text);
  return Object.fromEntries(given.map(([name, text]) => [name, text?.split(/[, ]+/).map(Number)]));
}

/** A tenth of a pixel matters in a picture with one pixel for each cell. @param {Choices} chosen @returns {Query} */
function toQuery(chosen) {
  /** @param {number[]} values */
  const asText = (values) => values.map((value) => Number(value.toFixed(1))).join();
  return Object.fromEntries(Object.entries(chosen).map(([name, values]) => [name, asText(values)]));
}
