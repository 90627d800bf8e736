// The frame loop: send Python a report of what happened, and apply the batch of changes it returns.
// While something moves, each frame asks for the next. Otherwise only an event, such as a click, runs one.
// The host page is another site's page that shows ours inside it.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Command, Query, Report } from "../runtime/types.js" */

import { isChromium } from "../runtime/browser.js";
import { acceptHostCommands, postToHost, watchVisibility } from "../runtime/embedding.js";
import { readQuery } from "../runtime/query.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { storage } from "../runtime/storage.js";
import { playSounds, setVolume } from "../ui/audio.js";
import { beforePageHide, byId, flags, isPlaying } from "../ui/dom.js";
import { addPictures, changeStage, clearStage, fillWindow, roundUpToEven } from "../ui/stage.js";
import { showError, showProgress } from "../ui/status.js";
import { spell } from "../ui/words.js";
import { GameSandbox, gameProblem } from "./game-sandbox.js";
import { showClock, showCounters, showNotice, showTip } from "./hud.js";
import { listenToGamepads } from "./input/gamepad.js";
import { Input } from "./input/input.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { showButtons, showCrosshair, showKeyHint } from "./input/on-screen.js";
import { PointerLock } from "./input/pointer-lock.js";
import { listenToPointers } from "./input/touch.js";
import { MenuScreen } from "./menu.js";
import { playMusic, playSample } from "./music.js";
import { showLicences } from "./settings.js";

const MAX_CONSOLE = 1_000_000; // characters

/**
 * The player is the part of the page that plays a game.
 * @param {object} page
 * @param {Record<string, () => void>} page.commands those that the page handles, not Python
 * @param {(link: Query) => void} page.openLink
 * @param {(batch: Batch) => void} [page.onBatch] is called with each batch
 * @param {(error: unknown) => void} [page.onError]
 * @param {(text: string) => void} [page.onPrint] gets what an author's game prints
 * @param {() => void} [page.onSlowStart] is called if an author's game takes a while to start
 * @param {boolean} [page.isGraded] false if the gradebook is not this game's to write in
 */
export function createPlayer(page) {
  const { onError = showError, onPrint = consolePrinter(), onSlowStart = showStarting } = page;
  const { isGraded = true } = page;
  /** @type {PythonObject | undefined} */
  let python;
  const input = new Input();
  const menu = new MenuScreen(command);
  const lock = new PointerLock(input, command);
  const sandbox = new GameSandbox({
    onOutcome: (outcome) => update("receive", outcome),
    onError: fail,
    onSlowStart,
  });
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let size = [innerWidth, innerHeight].map(roundUpToEven);
  let frameRequest = 0;
  let moving = false; // whether the picture changes by itself, so needs another frame
  let visible = !document.hidden;
  let resumeWhenVisible = false; // true for a game that plays itself; a person's game stays paused

  /** @param {number} time @param {Report["commands"]} commands */
  function frame(time, commands = []) {
    cancelAnimationFrame(frameRequest);
    frameRequest = 0;
    if (!python || flags.state === "error") return;
    /** @type {Report} */
    const report = {
      time,
      size,
      commands,
      chromium: isChromium,
      reduced_motion: reducedMotion.matches,
      ...input.take(), // the keys, mouse, touch and pad since the last frame
    };
    update("frame", report);
  }

  /** Call Python, apply its batch, and ask for the next frame. @param {string} method @param {unknown} value */
  function update(method, value) {
    try {
      applyBatch(python?.call(method, value));
    } catch (error) {
      return fail(error);
    }
    if (visible && moving) {
      frameRequest ||= requestAnimationFrame(frame); // the browser calls it before its next picture
    } else if (!visible && isPlaying() && !sandbox.isStarting) {
      command("pause");
      resumeWhenVisible = !input.wanted.pointer;
    }
  }

  /** @param {unknown} error */
  function fail(error) {
    sandbox.stop();
    python?.destroy();
    python = undefined;
    onError(error);
  }

  /** A batch has only what changed. CSS reads `flags`, and `spell` translates. @param {Batch} batch */
  function applyBatch(batch) {
    if (batch.sandbox) sandbox.send(batch.sandbox); // first, so that the game works meanwhile
    if (batch.printed) onPrint(batch.printed);
    if (batch.error) throw gameProblem(batch.error);
    moving = batch.moving ?? moving;
    if (batch.game) flags.game = batch.game;
    if (batch.title) document.title = spell(batch.title);
    if (batch.input) {
      input.wanted = batch.input;
      flags.pointer = batch.input.pointer ?? "none";
      showButtons(input);
    }
    if (batch.state === "loading") showStarting();
    else if (batch.state) flags.state = batch.state;
    if (batch.state || batch.input) lock.update();
    if (batch.crosshair !== undefined) showCrosshair(batch.crosshair);
    if (batch.hint) showKeyHint(batch.hint);
    if (batch.tip !== undefined) showTip(batch.tip);
    if (batch.pictures) addPictures(batch.pictures);
    if (batch.stage) changeStage(batch.stage);
    if (batch.counters) showCounters(batch.counters);
    if (batch.clock !== undefined) showClock(batch.clock);
    if (batch.notice !== undefined) showNotice(batch.notice);
    if (batch.menu !== undefined) menu.show(batch.menu);
    if (batch.volume !== undefined) setVolume(batch.volume);
    if (batch.sounds) playSounds(batch.sounds);
    if (batch.music !== undefined) playMusic(batch.music);
    if (batch.music_sample) playSample(batch.music_sample);
    batch.events?.forEach(postToHost);
    if (batch.state) sandbox.prepareNext();
    page.onBatch?.(batch);
  }

  /** Carry out a command from a menu or a key, such as "play" or "pause". @type {Command} */
  function command(name, value = 0) {
    resumeWhenVisible = false;
    if (Object.hasOwn(page.commands, name)) page.commands[name]();
    else if (name === "licences") showLicences();
    else if (name.startsWith("?")) page.openLink(readQuery(name));
    else frame(performance.now(), [[name, value]]);
  }

  listenToKeyboard(input, menu, command);
  listenToPointers(input, lock);
  listenToGamepads(input, menu, command);
  byId("pause").onclick = () => command("pause");
  // One finger may be steering, and a browser sends no click for a second finger.
  byId("pause").onpointerup = ({ isPrimary }) => isPrimary || command("pause");
  pauseWithoutFocus(input, command);
  acceptHostCommands(command);
  // A pause makes Python save the score so far.
  const pauseToLeave = () => isPlaying() && command("pause");
  beforePageHide(pauseToLeave);
  storage.onChange(() => flags.state === "menu" && command("storage"));
  watchVisibility((isVisible) => {
    visible = isVisible;
    if (visible && resumeWhenVisible) command("play");
    else frame(performance.now());
  });
  fillWindow((newSize) => {
    size = newSize;
    if (!moving) frame(performance.now());
  });

  return {
    command,
    /** @param {PythonObject} session */
    play(session) {
      python = session;
      if (isGraded) gradebook.beforeCommit(() => frame(performance.now(), [["gradebook", 0]]));
      frame(performance.now());
    },
    /** `keepPicture` leaves an author's game in view until the next has been drawn. */
    stop({ keepPicture = false } = {}) {
      pauseToLeave();
      python?.destroy();
      python = undefined;
      if (keepPicture) sandbox.stop();
      else sandbox.clear();
      menu.clear();
      clearStage();
    },
  };
}

function showStarting() {
  flags.state = "loading";
  showProgress("loading.level", 0.95);
}

/** Gives a function that prints to the browser's console, until there has been too much. */
function consolePrinter() {
  let room = MAX_CONSOLE;
  return (/** @type {string} */ text) => {
    if (room > 0) console.log(text.replace(/\n$/, "") + (text.length >= room ? "\n…" : ""));
    room -= text.length;
  };
}

/**
 * Pause when the user clicks elsewhere in the host page, and resume when they come back.
 * If they come back by pressing a button of the pause menu, that button decides what happens.
 * @param {Input} input @param {Command} command
 */
function pauseWithoutFocus(input, command) {
  let pausedByBlur = false;
  addEventListener("blur", () => {
    pausedByBlur = isPlaying() && Boolean(input.wanted.pointer) && !document.pointerLockElement;
    if (pausedByBlur) setTimeout(command, 0, "pause"); // once the focus has gone, or the menu would take it
  });
  byId("menu").addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.closest("button")) pausedByBlur = false;
  });
  const resume = () => {
    if (pausedByBlur && document.hasFocus() && flags.state === "paused") command("play");
  };
  addEventListener("focus", () => setTimeout(resume)); // after the press that brought the focus
}
