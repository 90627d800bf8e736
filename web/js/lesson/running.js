// Run, Step and Stop. A program runs to its end in the sandbox; only then is it played back.
//
//     idle ─► working ─► playing ⇄ paused ─► ended         (<html data-run>)
/** @import { Frame } from "./view.js" */
/** @import { Verdict } from "./verdict.js" */

import { isDialogOpen } from "../ui/dialog.js";
import { byId, flags } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { currentCode, markLine } from "./code-editor.js";
import { ask } from "./python.js";
import { runInSandbox, warmUp } from "./sandbox.js";
import { clearVerdict, complain, showNote, showVerdict } from "./verdict.js";
import { redraw, startScreen } from "./view.js";

const position = /** @type {HTMLInputElement} */ (byId("position"));
const stopButton = /** @type {HTMLButtonElement} */ (byId("stop"));
let turn = new AbortController();
/** On the code as it stands, if that has been run. @type {Verdict | undefined} */
let verdict;
/** @type {number | null} */
let line = null;
/** @type {(code: string, outcome: string | undefined) => Verdict} */
let judge;

/** @param {typeof judge} judgeOutcome */
export function startControls(judgeOutcome) {
  judge = judgeOutcome;
  startScreen(follow);
  byId("run").onclick = () => (flags.run === "playing" ? order("pause") : go("play"));
  byId("step").onclick = () => go("step");
  stopButton.onclick = stop;
  position.oninput = () => order("seek", position.valueAsNumber);
  byId("skip").onclick = () => order("seek", Number(position.max));
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (flags.state === "editing" && !isDialogOpen()) go("play");
  });
}

/** Back to how things were before any run. */
export function stop() {
  forget();
  clearVerdict();
  markLine(null, "current");
  ask("desk.rewind");
  redraw();
}

/** The code has changed. What it last did stays in view, to be read while it is mended. */
export function outdate() {
  if (verdict) ask("projector.pause");
  if (flags.run === "working") clearVerdict();
  forget();
}

function forget() {
  turn.abort();
  verdict = undefined;
  enter("idle");
}

/** @param {"play" | "step"} how */
async function go(how) {
  if (flags.run === "working") return;
  if (verdict && flags.run !== "ended") return order(how);
  verdict = undefined;
  clearVerdict();
  markLine(null, "current");
  enter("working");
  // Where the page is one long column, this brings the view and the code into sight together.
  byId("lesson").scrollTo({ top: byId("view").offsetTop - 8 });
  turn = new AbortController();
  const [{ signal }, code] = [turn, currentCode()];
  try {
    const onRetry = () => showNote(say("mistake.trying-again"));
    const outcome = await runInSandbox(ask("desk.job", code), signal, onRetry);
    if (signal.aborted) return;
    verdict = judge(code, outcome);
    order(how);
  } catch (error) {
    forget();
    // That the sandbox did not start says nothing about the program.
    if (error instanceof Problem) showNote(error.message);
    else complain(error);
  }
}

/** @param {"play" | "step" | "pause" | "seek"} what @param {number[]} values */
function order(what, ...values) {
  ask(`projector.${what}`, ...values);
  clearVerdict();
  enter(what === "play" ? "playing" : "paused");
  markLine(line, "current");
  redraw();
}

/** @param {Frame} frame */
function follow(frame) {
  if (frame.line !== undefined) line = frame.line;
  if (!verdict) return;
  if (frame.line !== undefined) markLine(line, "current");
  if (position.max !== String(frame.steps)) position.max = String(frame.steps);
  if (position.valueAsNumber !== frame.done) position.valueAsNumber = frame.done;
  if (frame.done === frame.steps && flags.run !== "ended") {
    enter("ended");
    markLine(verdict.line, "faulty");
    showVerdict(verdict);
  }
}

/** @param {"idle" | "working" | "playing" | "paused" | "ended"} phase */
function enter(phase) {
  if (flags.run !== phase) flags.run = phase;
  byId("run").textContent = say(phase === "playing" ? "lesson.pause" : "lesson.run");
  if (phase !== "working" && phase !== "playing") warmUp(); // it would make a playback stutter
  stopButton.ariaDisabled = String(phase === "idle");
}
