// Plays the level, in the game's own player. Whatever would pause it returns to the editor.

import { createPlayer } from "../player/player.js";
import { connect } from "../runtime/calls.js";
import { byId, flags } from "../ui/dom.js";
import { paintLoading, showError } from "../ui/status.js";
import { say } from "../ui/words.js";
import { attachLevel } from "./files.js";
import { keepWin, replayRuns } from "./runs.js";
import { finishTyping, isEditing, send, state } from "./state.js";

/** @type {ReturnType<typeof createPlayer> | undefined} */
let player;
let title = "";

export async function play() {
  if (!isEditing()) return;
  finishTyping();
  if (state.dragging) send(["cancel"]);
  replayRuns(); // a new win will be compared with the one that is kept
  title = document.title;
  flags.state = "loading";
  await paintLoading();
  try {
    const query = { game: "maze", level: attachLevel()[0], play: "1" };
    const session = await connect("editor.page.start_playtest", query);
    player ??= createPlayer({
      commands: { edit: stopPlaying },
      openLink() {},
      onBatch(batch) {
        if ("win" in batch) keepWin(batch.win);
        if (batch.state === "paused") stopPlaying();
      },
    });
    player.stop();
    player.play(session);
    byId("container").ariaLabel = say("hud.game");
    byId("container").focus();
  } catch (error) {
    showError(error, stopPlaying);
  }
}

export function stopPlaying() {
  player?.stop();
  if (document.pointerLockElement) document.exitPointerLock();
  document.title = title;
  byId("container").ariaLabel = say("editor.view");
  flags.state = "editing";
  send(["redraw"]);
  byId("plan").focus();
}
