// Stands between the stranger's worker and the page. It has a thread of its own, so a flood of
// messages or a huge one keeps only the relay busy, and the page can still remove the frame.
/** @import { Role } from "./python.worker.js" */
/** @import { Reply } from "./sandbox.js" */

import { DrawingLimits } from "./drawing-limits.js";
import { buffersOf } from "./transfer.js";

const MAX_OUTCOME = { lesson: 8e6, game: 200_000 }; // characters
const MAX_PROBLEM = 200; // characters

self.onmessage = ({ data: { worker: script, files }, ports: [jobs] }) => {
  const worker = new Worker(script, { type: "module" });
  const limits = new DrawingLimits();
  const maxOutcome = MAX_OUTCOME[/** @type {Role} */ (files.role)];

  function stop() {
    worker.terminate();
    worker.onmessage = jobs.onmessage = null;
  }

  /** @param {unknown} problem */
  function fail(problem) {
    stop();
    postMessage({ problem: typeof problem === "string" ? problem.slice(0, MAX_PROBLEM) : "crash" });
  }

  /** Any message but the one reply that is due ends the worker. @param {(reply: any) => void} onReply */
  function expect(onReply) {
    worker.onmessage = ({ data }) => {
      worker.onmessage = () => fail("crash");
      if (data?.problem) fail(data.problem);
      else onReply(data ?? {});
    };
  }

  /** @param {{outcome: unknown, drawing: unknown}} reply @param {boolean} asStill */
  function passOn({ outcome, drawing }, asStill) {
    const checked = typeof outcome === "string" && outcome.length <= maxOutcome ? outcome : "";
    const allowed = drawing ? limits.read(drawing) : {};
    if (!allowed) fail("drawing");
    else if (asStill) postMessage({ outcome: checked, still: JSON.stringify(allowed) });
    else postMessage({ outcome: checked, drawing: allowed });
  }

  worker.onmessageerror = () => fail("crash");
  worker.onerror = (event) => {
    event.preventDefault(); // or the frame would get it too
    fail(event.message);
  };
  jobs.onmessage = ({ data }) => {
    if (!data) return stop();
    expect((reply) => passOn(reply, data.asStill));
    worker.postMessage(data.job);
  };
  // No stranger's code has run before this first reply, so its snapshot can be trusted.
  expect((/** @type {Reply} */ { snapshot }) =>
    postMessage({ snapshot }, { transfer: snapshot ? [snapshot.buffer] : [] }),
  );
  worker.postMessage(files, buffersOf(files));
};
