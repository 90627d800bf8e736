// The frame loop: tell Python what happened, and carry out its answer.
// Frames follow one another only while something moves. Otherwise each event gets one.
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
 * Someone who clicks elsewhere in a lesson should lose nothing, and carry on when they come back.
 * @param {Input} input @param {Command} command
 */
function pauseWhileAway(input, command) {
  let away = false;
  addEventListener("blur", () => {
    away = isPlaying() && Boolean(input.wanted.pointer) && !document.pointerLockElement;
    if (away) setTimeout(command, 0, "pause"); // once the focus has gone, or the menu would take it
  });
  addEventListener("focus", () => {
    if (away) setTimeout(() => flags.state === "paused" && command("play"));
    away = false;
  });
}

/**
 * @param {object} page
 * @param {Record<string, () => void>} page.commands those that the page carries out, not Python
 * @param {(link: Query) => void} page.follow
 * @param {(batch: Batch) => void} [page.heard] is shown each batch
 */
export function createPlayer(page) {
  /** @type {PythonObject | undefined} */
  let python;
  /** @type {Command} */
  function command(name, value = 0) {
    demoWaits = false;
    if (Object.hasOwn(page.commands, name)) page.commands[name]();
    else if (name.startsWith("?")) page.follow(readQuery(name));
    else frame(performance.now(), [[name, value]]);
  }
  const input = new Input();
  const menu = new MenuScreen(command);
  const lock = new PointerLock(input, command);
  const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let size = [innerWidth, innerHeight].map(roundUpToEven);
  let request = 0;
  let moving = false;
  let seen = !document.hidden;
  let demoWaits = false; // to be seen again. A person's game waits for the person.

  /** @param {number} time @param {Report["commands"]} commands */
  function frame(time, commands = []) {
    cancelAnimationFrame(request);
    if (!python || flags.state === "error") return;
    /** @type {Report} */
    const report = { time, size, commands, chromium, calm: lessMotion.matches, ...input.take() };
    try {
      carryOut(python.call("frame", report));
    } catch (error) {
      showError(error);
    }
    if (seen && moving) {
      request = requestAnimationFrame(frame);
    } else if (!seen && isPlaying()) {
      command("pause");
      demoWaits = !input.wanted.pointer;
    }
  }

  /** @param {Batch} batch */
  function carryOut(batch) {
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
      lock.follow();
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
    page.heard?.(batch);
  }

  listenToKeyboard(input, menu, command);
  listenToPointers(input);
  listenToGamepads(input, menu, command);
  byId("pause").onclick = () => command("pause");
  // A second finger makes no click, and the first may be on the stick.
  byId("pause").onpointerup = ({ isPrimary }) => isPrimary || command("pause");
  pauseWhileAway(input, command);
  acceptHostCommands(command);
  // A pause makes Python record what the round has earned.
  const pauseToLeave = () => isPlaying() && command("pause");
  beforePageHide(pauseToLeave);
  storage.onChange(() => flags.state === "menu" && command("storage"));
  watchVisibility((isSeen) => {
    seen = isSeen;
    if (seen && demoWaits) command("play");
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
