// The frame loop: tell Python what happened, and apply its answer.
// Frames openLink one another only while something moves. Otherwise each event gets one.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Command, Query, Report } from "../runtime/types.js" */

import { acceptHostCommands, postToHost, watchVisibility } from "../runtime/embedding.js";
import { readQuery } from "../runtime/query.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { storage } from "../runtime/storage.js";
import { playSounds, setVolume } from "../ui/audio.js";
import { beforePageHide, byId, flags, isPlaying } from "../ui/dom.js";
import {
  addPictures,
  changeStage,
  chromium,
  clearStage,
  fillWindow,
  roundUpToEven,
} from "../ui/stage.js";
import { showError } from "../ui/status.js";
import { spell } from "../ui/words.js";
import { showClock, showCounters, showNotice } from "./hud.js";
import { listenToGamepads } from "./input/gamepad.js";
import { Input } from "./input/input.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { PointerLock } from "./input/pointer-lock.js";
import { listenToPointers, showButtons } from "./input/touch.js";
import { MenuScreen } from "./menu.js";

/**
 * Pause when the user clicks elsewhere in the host page, and resume when they come back.
 * @param {Input} input @param {Command} command
 */
function pauseWithoutFocus(input, command) {
  let pausedByBlur = false;
  addEventListener("blur", () => {
    pausedByBlur = isPlaying() && Boolean(input.wanted.pointer) && !document.pointerLockElement;
    if (pausedByBlur) setTimeout(command, 0, "pause"); // once the focus has gone, or the menu would take it
  });
  addEventListener("focus", () => {
    if (pausedByBlur) setTimeout(() => flags.state === "paused" && command("play"));
    pausedByBlur = false;
  });
}

/**
 * @param {object} page
 * @param {Record<string, () => void>} page.commands those that the page handles, not Python
 * @param {(link: Query) => void} page.openLink
 * @param {(batch: Batch) => void} [page.onBatch] is called with each batch
 */
export function createPlayer(page) {
  /** @type {PythonObject | undefined} */
  let python;
  /** @type {Command} */
  function command(name, value = 0) {
    resumeWhenVisible = false;
    if (Object.hasOwn(page.commands, name)) page.commands[name]();
    else if (name.startsWith("?")) page.openLink(readQuery(name));
    else frame(performance.now(), [[name, value]]);
  }
  const input = new Input();
  const menu = new MenuScreen(command);
  const lock = new PointerLock(input, command);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let size = [innerWidth, innerHeight].map(roundUpToEven);
  let frameRequest = 0;
  let moving = false;
  let visible = !document.hidden;
  let resumeWhenVisible = false; // A demo resumes when it is visible again. A person's game stays paused.

  /** @param {number} time @param {Report["commands"]} commands */
  function frame(time, commands = []) {
    cancelAnimationFrame(frameRequest);
    if (!python || flags.state === "error") return;
    /** @type {Report} */
    const report = {
      time,
      size,
      commands,
      chromium,
      reduced_motion: reducedMotion.matches,
      ...input.take(),
    };
    try {
      applyBatch(python.call("frame", report));
    } catch (error) {
      showError(error);
    }
    if (visible && moving) {
      frameRequest = requestAnimationFrame(frame);
    } else if (!visible && isPlaying()) {
      command("pause");
      resumeWhenVisible = !input.wanted.pointer;
    }
  }

  /** @param {Batch} batch */
  function applyBatch(batch) {
    moving = batch.moving ?? moving;
    if (batch.game) flags.game = batch.game;
    if (batch.title) document.title = spell(batch.title);
    if (batch.input) {
      input.wanted = batch.input;
      flags.pointer = batch.input.pointer ?? "none";
      showButtons(input);
    }
    if (batch.state) {
      flags.state = batch.state;
      lock.update();
    }
    if (batch.pictures) addPictures(batch.pictures);
    if (batch.stage) changeStage(batch.stage);
    if (batch.counters) showCounters(batch.counters);
    if (batch.clock !== undefined) showClock(batch.clock);
    if (batch.notice !== undefined) showNotice(batch.notice);
    if (batch.menu !== undefined) menu.show(batch.menu);
    if (batch.volume !== undefined) setVolume(batch.volume);
    if (batch.sounds) playSounds(batch.sounds);
    batch.events?.forEach(postToHost);
    page.onBatch?.(batch);
  }

  listenToKeyboard(input, menu, command);
  listenToPointers(input);
  listenToGamepads(input, menu, command);
  byId("pause").onclick = () => command("pause");
  // A second finger makes no click, and the first may be on the stick.
  byId("pause").onpointerup = ({ isPrimary }) => isPrimary || command("pause");
  pauseWithoutFocus(input, command);
  acceptHostCommands(command);
  // A pause makes Python record what the round has earned.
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
    /** @param {PythonObject} session */
    play(session) {
      python = session;
      gradebook.beforeCommit(() => frame(performance.now(), [["gradebook", 0]]));
      frame(performance.now());
    },
    stop() {
      pauseToLeave();
      python?.destroy();
      python = undefined;
      menu.clear();
      clearStage();
    },
  };
}
