// Shows an arcade that pyengine/publish/arcade.py has written. Its cards need no Python, so they
// show at once. The pictures that it lacks are made now, and kept for the next visit.
/** @import { Arcade, Card, Outcome } from "./cards.js" */

import { contents } from "../runtime/cache.js";
import { createFileStore } from "../runtime/file-store.js";
import { fetchFile } from "../runtime/files.js";
import { loadMessages } from "../runtime/parts.js";
import { attempt } from "../studio/notes.js";
import { byId } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { canRun, showCards, startCards } from "./cards.js";
import { makePicture, makePictures } from "./pictures.js";
import { play, startPlaying } from "./playing.js";

const FORMAT = 1;
const MAX_FILE = 30e6; // bytes
const MADE = "made/"; // in front of the key of a picture that was made in this browser
const KEEP_MADE = 30 * 24 * 60 * 60 * 1000; // ms

const madeHere = createFileStore("pyengine-arcade-pictures");

/** @param {string} address of the list of games */
export async function showPublished(address) {
  const [list] = await Promise.all([download(address), loadMessages()]);
  const { format, title, games } = JSON.parse(new TextDecoder().decode(list));
  if (format !== FORMAT) throw new Problem(say("arcade.newer"));
  /** @type {Card[]} */
  let cards = games;

  /** @type {Arcade} */
  const arcade = {
    read,
    async keep(card, outcome) {
      if (outcome.picture) await madeHere.write(keyOf(card), encode(outcome));
      show(card, outcome);
    },
  };

  /** @param {Card} card @param {Outcome} outcome */
  function show(card, { title, picture, problem }) {
    const changed = {
      ...card,
      title: title || card.title,
      problem,
      picture: picture && keyOf(card),
    };
    cards = cards.map((each) => (each.id === card.id ? changed : each));
    showCards(cards);
  }

  document.title = byId("title").textContent = title || say("arcade.title");
  startCards(arcade, play);
  showCards(cards);
  startPlaying((card) => makePicture(arcade, card));
  attempt(async () => {
    /** @type {Card[]} */
    const queue = [];
    for (const card of cards.filter((each) => canRun(each) && !each.picture && !each.problem)) {
      const earlier = await madeHere.read(keyOf(card));
      if (earlier) show(card, decode(earlier));
      else queue.push(card);
    }
    await makePictures(arcade, () => queue.shift());
    for (const key of await madeHere.keysBefore(Date.now() - KEEP_MADE))
      if (!cards.some(({ picture }) => picture === key)) await madeHere.remove(String(key));
  });
}

/** Another release may draw the game in another way. @param {Card} card */
const keyOf = ({ id }) => `${MADE}${contents.release}/${id}`;

/** @param {Outcome} outcome */
const encode = (outcome) => new TextEncoder().encode(JSON.stringify(outcome)).buffer;

/** @param {ArrayBuffer} bytes @returns {Outcome} */
const decode = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @param {string} key */
async function read(key) {
  if (key.startsWith(MADE)) {
    const outcome = await madeHere.read(key);
    return outcome && new TextEncoder().encode(decode(outcome).picture).buffer;
  }
  const compressed = new Blob([await download(key)]).stream();
  return new Response(compressed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {string} address */
async function download(address) {
  const { data } = await fetchFile(address, MAX_FILE);
  if (data) return data;
  throw new Problem(
    location.protocol === "file:" ? say("error.file") : say("error.download", { file: address }),
  );
}
