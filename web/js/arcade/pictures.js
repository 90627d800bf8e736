// Makes the cards' pictures. Each game's set-up runs in a sandbox of its own, so a broken one stops
// no other.
/** @import { Arcade, Card, Outcome } from "./cards.js" */

import { GameProblem } from "../player/game-sandbox.js";
import { takePicture } from "../player/stills.js";
import { projectOf } from "./cards.js";
import { untilInGallery } from "./playing.js";

const AT_ONCE = 2; // so that one endless loop does not hold up the rest
const MAX_PICTURE = 3e6; // characters; a larger one would slow the gallery
const [MAX_TITLE, MAX_PROBLEM] = [100, 600]; // characters
const SLOW = 5000; // ms; a game that fails after so long may only have had a busy computer

/**
 * If a sandbox cannot start or a file is lost, that is no fault of the game's. It is thrown at the end.
 * @param {Arcade} arcade @param {() => Card | undefined} nextCard gives each card once
 */
export async function makePictures(arcade, nextCard) {
  /** @type {Card[]} */
  const tooSlow = [];
  /** @type {unknown[]} */
  const errors = [];
  /** @param {Card} card */
  const tryOne = (card) => makePicture(arcade, card).catch((error) => void errors.push(error));
  async function work() {
    for (let card = nextCard(); card; card = nextCard()) {
      if (await tryOne(card)) tooSlow.push(card);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  for (const card of tooSlow) await tryOne(card); // once more, alone
  if (errors.length) throw errors[0];
}

/** True if it failed, and slowly. @param {Arcade} arcade @param {Card} card */
export async function makePicture(arcade, card) {
  await untilInGallery(); // a game that is being played needs the computer
  const start = performance.now();
  const outcome = await runSetUp(card);
  await arcade.keep(card, outcome);
  return Boolean(outcome.problem) && performance.now() - start > SLOW;
}

/** @param {Card} card @returns {Promise<Outcome>} */
async function runSetUp(card) {
  const project = await projectOf(card);
  try {
    const { title, picture } = await takePicture(project);
    return {
      title: `${title}.py` === project.script ? "" : title.slice(0, MAX_TITLE),
      picture: picture.length <= MAX_PICTURE ? picture : "",
      problem: "",
    };
  } catch (error) {
    if (!(error instanceof GameProblem)) throw error;
    return { title: "", picture: "", problem: error.message.slice(0, MAX_PROBLEM) };
  }
}
