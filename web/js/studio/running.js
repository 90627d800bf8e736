// Run and Stop, and what a game has to say: its error, and what it prints. It runs in the sandbox.
// The playground uses this too, so it knows nothing of stored projects.
//
//     idle ─► working ─► running ─► idle, or failed         (<html data-run>)
/** @import { Words } from "../runtime/types.js" */
/** @import { Project } from "../player/projects.js" */

import { createProjectPlayer } from "../player/projects.js";
import { connect } from "../runtime/calls.js";
import { currentCode, focusCode, markLine, onShortcut, replaceLines } from "../ui/code-editor.js";
import { isDialogOpen } from "../ui/dialog.js";
import { byId, flags, make } from "../ui/dom.js";
import { say, spell, withInlineCode, withoutIsolates } from "../ui/words.js";
import { attempt, hideNote } from "./notes.js";

const MAX_OUTPUT = 20_000; // characters; the oldest go first

const [output, printed, game] = ["output", "printed", "game"].map(byId);
/** @type {ReturnType<typeof createProjectPlayer>} */
let player;
/** What the last Run was for. It is replaced by Stop too, so that a Run that is still loading can tell. */
let started = { code: "", normalised: "", fromCode: false };
let isStarting = false;

/**
 * @typedef {object} Page
 * @property {() => Project | Promise<Project>} project what Run should play
 * @property {(code: string) => void} [onStarted] this code has started without an error
 * @property {Record<string, () => void>} [commands] the menus' buttons that the page handles
 */
/** @type {Page} */
let page;

/** @param {Page} given */
export function startRunning(given) {
  page = given;
  const runAgain = () => attempt(run);
  const leave = () => {
    stop();
    byId("poster").focus();
  };
  // The menus' own ways to start again would play the code as it was at the last Run.
  const commands = { ...page.commands, restart: runAgain, retry: runAgain, leave };
  player = createProjectPlayer({ onPrint, onError, onState, commands });
  byId("run").onclick = byId("poster").onclick = runAgain;
  byId("stop").onclick = stop;
  onShortcut("Enter", () => flags.view === "project" && !isDialogOpen() && attempt(run));
  byId("no-output").append(...withInlineCode(say("studio.no-output")));
  byId("full-screen").onclick = () => setFullScreen(!isFullScreen());
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || setFullScreen(false),
  );
  listenForEscape();
}

/** For a project that has just been opened. */
export function resetGame() {
  stop();
  clearResults();
}

async function run() {
  const thisRun = {
    code: "",
    normalised: "",
    fromCode: byId("code").contains(document.activeElement),
  };
  started = thisRun;
  hideNote();
  setPhase("working");
  const project = await page.project();
  thisRun.code = String(project.files.get(project.script));
  thisRun.normalised = await withoutLookalikes(thisRun.code);
  if (started !== thisRun) return;
  project.files.set(project.script, thisRun.normalised);
  clearResults();
  await player.run(project);
  if (started !== thisRun || flags.run === "failed") return;
  // A pupil who went on typing while the game started must not lose the keys in mid-word.
  if (currentCode() === thisRun.code && !isDialogOpen()) player.focus();
}

/** Such as a tablet's curled quotes. @param {string} code @returns {Promise<string>} */
async function withoutLookalikes(code) {
  const python = await connect("lookalikes.start", {});
  const normalised = python.call("normalise", code);
  python.destroy();
  return normalised;
}

function stop() {
  started = { code: "", normalised: "", fromCode: false };
  player.stop();
  setPhase("idle");
}

function clearResults() {
  output.textContent = "";
  byId("verdict").replaceChildren();
  markLine(null, "faulty");
}

/** @param {string} state */
function onState(state) {
  // The game before this one reports a pause as it is stopped, and that comes before "starting".
  if (state === "starting" || state === "stopped") isStarting = state === "starting";
  else if (isStarting) {
    isStarting = false;
    setPhase("running");
    // Only now is it certain which parts are text, and must keep their characters.
    if (currentCode() === started.code) {
      started.code = started.normalised;
      replaceLines(started.code);
    }
    page.onStarted?.(started.code);
  }
}

/** @param {"idle" | "working" | "running" | "failed"} phase */
function setPhase(phase) {
  flags.run = phase;
  byId("stop").ariaDisabled = String(phase === "idle" || phase === "failed");
  byId("poster-text").textContent = say(
    phase === "working" ? "studio.starting" : "studio.press-run",
  );
}

/** @param {string} text */
function onPrint(text) {
  const isAtEnd = printed.scrollTop + printed.clientHeight >= printed.scrollHeight - 8;
  output.textContent = (output.textContent + text).slice(-MAX_OUTPUT);
  if (isAtEnd) printed.scrollTop = printed.scrollHeight;
}

/** @param {{message: string, line: number | null, words?: Words}} error */
function onError({ message, line, words }) {
  const neverPlayed = flags.run === "working";
  setPhase("failed");
  game.classList.toggle("never-played", neverPlayed);
  setFullScreen(false);
  // The heading names the line, so the sentence can do without the file's name and the line's number.
  const { mistake, below: more = "" } = typeof words === "object" ? words.values : {};
  const [sentence, ...below] = (mistake ? `${spell(mistake)}\n${spell(more)}` : message).split(
    "\n",
  );
  const heading = make(
    "h2",
    {},
    line ? say("lesson.look-at-line", { line }) : say("studio.stopped"),
  );
  const details = below
    .filter(Boolean)
    .map((text) => make("samp", { dir: "ltr", lang: "en" }, withoutIsolates(text)));
  const advice = make("p", {}, ...withInlineCode(sentence));
  byId("verdict").replaceChildren(make("div", { tabIndex: 0 }, heading, advice, ...details));
  if (currentCode() !== started.code) return; // the line may have moved since
  markLine(line, "faulty");
  // In the middle of play the focus stays, or the keys that are being pressed would land in the code.
  if (neverPlayed && started.fromCode) focusCode();
}

/** Esc in the game pauses it, and gives the keys back to the code. */
function listenForEscape() {
  const backToCode = () => {
    setFullScreen(false);
    focusCode();
  };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Escape") return;
    if (flags.state !== "playing") event.stopPropagation(); // a menu would go on with the game
    setTimeout(backToCode);
  }
  game.addEventListener("keydown", onKey, { capture: true });
  // While the mouse is locked, the browser keeps Esc to itself, and frees the mouse.
  const onLockChange = () =>
    !document.pointerLockElement &&
    flags.state === "playing" &&
    document.hasFocus() &&
    setTimeout(backToCode);
  document.addEventListener("pointerlockchange", onLockChange, { capture: true });
}

const isFullScreen = () => byId("full-screen").ariaPressed === "true";

/** Where the browser has no full screen, as on an iPhone, the game still fills the page. @param {boolean} on */
function setFullScreen(on) {
  if (on === isFullScreen()) return;
  byId("full-screen").ariaPressed = String(on);
  for (const other of document.querySelectorAll("#bar, #banners, #program, #printed, #help")) {
    other.toggleAttribute("inert", on);
  }
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  if (on && flags.run === "running") player.focus();
}
