// The script of the sandbox's frame. It starts the relay, and draws what the relay lets through.
// A game's divs, styles and pictures go no further than this frame.
/** @import { Drawing } from "../runtime/types.js" */

import { byId } from "../ui/dom.js";
import { addPictures, changeStage, fillWindow } from "../ui/stage.js";
import { DrawingLimits } from "./drawing-limits.js";
import { buffersOf } from "./transfer.js";

self.onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  self.onmessage = null;
  if (data.still) showStill(data.still, data.size);
  else startRelay(data, ports);
};

/** @param {any} start a Template of sandbox.js, without its frame @param {readonly MessagePort[]} ports */
function startRelay({ relay, worker, files }, [jobs, page]) {
  fillWindow(() => {});
  const thread = new Worker(relay, { type: "module" });
  thread.onerror = ({ message }) => page.postMessage({ problem: message ?? "worker" });
  // The page hears of a reply first, so that the game works on its next frame while we draw this one.
  // It cannot get further ahead than that, since its next reply waits for this thread.
  thread.onmessage = ({ data: { drawing, ...reply } }) => {
    try {
      page.postMessage(reply, reply.snapshot ? [reply.snapshot.buffer] : []);
      if (drawing) draw(drawing);
    } catch {
      page.postMessage({ problem: "crash" });
    }
  };
  thread.postMessage({ worker, files }, [jobs, ...buffersOf(files)]);
}

/** @param {Drawing} drawing */
function draw({ pictures, stage }) {
  if (pictures) addPictures(pictures).catch(() => {});
  if (stage) changeStage(stage);
}

/** One picture, scaled to the frame's width. @param {string} still @param {number[]} size in px */
function showStill(still, [width, height]) {
  const { style } = byId("container");
  draw(new DrawingLimits().read(still) ?? {}); // it may have come from anyone's file
  Object.assign(style, { width: `${width}px`, height: `${height}px`, transformOrigin: "0 0" });
  new ResizeObserver(() => {
    style.scale = String(innerWidth / width);
  }).observe(byId("player"));
}
