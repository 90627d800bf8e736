// Plays a card's game in place of the gallery, and comes back to that card.
/** @import { Card } from "./cards.js" */

import { listenToGamepads } from "../player/input/gamepad.js";
import { Input } from "../player/input/input.js";
import { createProjectPlayer } from "../player/projects.js";
import { python } from "../runtime/python.js";
import { addToHistory } from "../runtime/query.js";
import { attempt, explain } from "../studio/notes.js";
import { isDialogOpen } from "../ui/dialog.js";
import { byId, flags, make } from "../ui/dom.js";
import { showError } from "../ui/status.js";
import { say } from "../ui/words.js";
import { focusCard, pressInGallery, problemLines, projectOf, titleOf } from "./cards.js";

const START_DELAY = 1500; // ms for the first pictures to show, before Python takes the computer

const status = byId("game-status");
/** @type {ReturnType<typeof createProjectPlayer>} */
let player;
/** The game that is being played. @type {{card: Card, scroll: number} | undefined} */
let current;
/** @type {(() => void)[]} */
let waiting = [];
/** @type {(card: Card) => unknown} */
let onMended;

/** @param {(card: Card) => unknown} remakePicture for a game that starts, though its card has an error */
export function startPlaying(remakePicture) {
  onMended = (card) => attempt(() => remakePicture(card));
  // Before the player's own, so that a press which ends a game does not also start one here.
  listenToGamepads(new Input(), { press }, () => {}, undefined, isOutsideGame);
  setTimeout(startPlayer, START_DELAY);
  addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
    const isOurs = current ? event.code === "Escape" : event.code.startsWith("Arrow");
    const isTyping = event.target instanceof HTMLInputElement;
    if (isPlain && isOurs && isOutsideGame() && !isTyping && !isDialogOpen() && press(event.code))
      event.preventDefault();
  });
  byId("back").onclick = goBack;
  addEventListener("popstate", showGallery);
  showResting();
}

function startPlayer() {
  if (player) return;
  python().catch((error) => showError(error));
  player = createProjectPlayer({ onPrint() {}, onError, onState, commands: { home: goBack } });
}

const isOutsideGame = () => !current || !byId("player").contains(document.activeElement);

/** @param {string} code of a key, or of the key that a pad's button stands for */
function press(code) {
  if (!current) return pressInGallery(code);
  if (["Escape", "Enter", "Space"].includes(code)) goBack();
  return true;
}

/** @param {Card} card */
export async function play(card) {
  const thisGame = { card, scroll: byId("gallery").scrollTop };
  current = thisGame;
  startPlayer();
  if (parent === window) addToHistory(); // a frame leaves its host page's history alone
  byId("game-title").textContent = titleOf(card);
  byId("game-pupil").textContent = card.pupil;
  flags.view = "game";
  onState("starting");
  player.focus();
  try {
    const project = await projectOf(card);
    if (current === thisGame) await player.run(project, { query: { home: "1", card: card.id } });
  } catch (error) {
    if (current === thisGame) onError({ message: explain(error) });
  }
}

/** @param {string} state */
function onState(state) {
  if (state === "playing" && current?.card.problem) {
    onMended(current.card);
    current.card = { ...current.card, problem: "" };
  }
  const starting = make("div", { className: "card" }, make("p", {}, say("studio.starting")));
  status.replaceChildren(...(state === "starting" ? [starting] : []));
}

/** @param {{message: string}} error */
function onError({ message }) {
  const back = make("button", { onclick: goBack }, say("menu.home"));
  const problem = make("div", { className: "problem" }, ...problemLines(message));
  const choices = make("div", { className: "choices" }, back);
  const heading = make("h2", {}, say("studio.stopped"));
  status.replaceChildren(make("div", { className: "card" }, heading, problem, choices));
  // A key of the game's may still be down, and must not press the button.
  status.tabIndex = -1;
  status.focus();
}

function goBack() {
  if (!current) return;
  showGallery();
  if (parent === window) history.back();
}

function showGallery() {
  if (!current) return;
  const { card, scroll } = current;
  current = undefined;
  player.stop();
  showResting();
  flags.view = "gallery";
  byId("gallery").scrollTop = scroll;
  focusCard(card.id);
  for (const resume of waiting) resume();
  waiting = [];
}

function showResting() {
  if (flags.state !== "error") flags.state = flags.role === "teacher" ? "editing" : "menu";
}

/** @returns {Promise<void>} */
export const untilInGallery = () =>
  new Promise((resolve) => (current ? waiting.push(resolve) : resolve()));
