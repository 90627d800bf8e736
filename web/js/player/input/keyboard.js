// Keys go by `event.code`, their place on the keyboard, so WASD works on any layout.
/** @import { MenuScreen } from "../menu.js" */
/** @import { Command } from "../../runtime/types.js" */
/** @import { Input } from "./input.js" */

import { isDialogOpen } from "../../ui/dialog.js";
import { byId, flags, isPlaying } from "../../ui/dom.js";
import { hasKeys } from "../focus.js";

const SCROLLING = /^(Arrow|Page|Space|Home|End)/;

/** @param {Input} input @param {MenuScreen} menu @param {Command} command */
export function listenToKeyboard(input, menu, command) {
  /** @param {KeyboardEvent} event @returns {boolean} whether the key was ours */
  function handle({ code, repeat }) {
    const gameKey = input.wants(code);
    if ((code === "KeyP" && !gameKey) || (code === "Escape" && isPlaying())) {
      if (!repeat && isPlaying()) command("pause");
      else if (!repeat && flags.state === "paused") command("play");
      return true;
    }
    if (code === "KeyR" && input.wanted.restart) {
      if (!repeat) command("retry");
      return true;
    }
    if (isPlaying()) {
      // A key that repeats was pressed earlier, perhaps in a menu. It is down, but not pressed anew.
      if (gameKey && repeat) input.held.add(code);
      else if (gameKey) input.press(code);
      // A wrong key must not scroll the host page, and the game with it.
      return gameKey || (Boolean(input.wanted.pointer) && SCROLLING.test(code));
    }
    // A key still held down from the game must not also control the menu.
    if (input.held.has(code) || (repeat && !code.startsWith("Arrow"))) return code !== "Tab";
    if (menu.movesCaret(code)) return false;
    if (gameKey && menu.isBlocked) return true;
    return menu.press(code, gameKey && input.wanted.restart) || gameKey;
  }

  addEventListener("keydown", (event) => {
    // macOS sends no keyup for keys that are released while Meta is down.
    if (event.metaKey || event.key === "Meta") input.held.clear();
    if (event.ctrlKey || event.metaKey || event.altKey || flags.state === "error") return;
    if (!hasKeys()) return;
    input.use("keys");
    if (!isDialogOpen() && handle(event)) event.preventDefault();
  });
  addEventListener("keyup", ({ code }) => input.held.delete(code));
  addEventListener("blur", () => input.held.clear());
  byId("player").addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !byId("player").contains(relatedTarget))
      input.held.clear();
  });
  document.addEventListener("visibilitychange", () => input.held.clear());
}
