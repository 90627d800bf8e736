// The gallery: a card for each game, with its picture, its title and its pupil.
/** @import { Project } from "../player/projects.js" */
/** @import { Words } from "../runtime/types.js" */

import { showPicture } from "../player/stills.js";
import { byId, make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say, spell, withInlineCode, withoutIsolates } from "../ui/words.js";

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} title empty if the game has none
 * @property {string} pupil
 * @property {Record<string, string>} files their keys, by name. None, if it could not be read.
 * @property {Words} problem
 * @property {string} picture its key, once it has been made
 *
 * @typedef {{picture: string, title: string, problem: string}} Outcome of running a game's set-up
 *
 * @typedef {object} Arcade a published one, or the teacher's
 * @property {(key: string) => Promise<ArrayBuffer | undefined>} read a game's file or picture
 * @property {(card: Card, outcome: Outcome) => Promise<void>} keep
 * @property {(card: Card) => Node[]} [tools] in place of the pupil's name
 */

const SCRIPT = "game.py"; // as in pyengine/publish/arcade.py
const NEAR = "50%"; // of the window's height: how far out of view a card still shows its picture

const list = byId("cards");
/** @type {Map<string, {card: Card, element: HTMLElement}>} */
const shown = new Map();
/** @type {Arcade} */
let arcade;
/** @type {(card: Card) => void} */
let onPlay;

// Each picture is a frame with hundreds of divs, so only those near the window are kept.
const nearWindow = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      target.classList.toggle("near", isIntersecting);
      updatePicture(target.id);
    }
  },
  { root: byId("gallery"), rootMargin: NEAR },
);

/** @param {Arcade} source @param {(card: Card) => void} play */
export function startCards(source, play) {
  arcade = source;
  onPlay = play;
}

/** A card that is there already stays in place, since moving a frame would reload it. @param {Card[]} cards */
export function showCards(cards) {
  const ids = new Set(cards.map(({ id }) => id));
  for (const [id, { element }] of shown) {
    if (ids.has(id)) continue;
    nearWindow.unobserve(element);
    element.remove();
    shown.delete(id);
  }
  for (const [n, card] of cards.entries()) {
    const before = shown.get(card.id);
    const element = before?.element ?? newCard(card);
    shown.set(card.id, { card, element });
    if (list.children[n] !== element) list.insertBefore(element, list.children[n] ?? null);
    part(element, ".play").replaceChildren(make("bdi", {}, titleOf(card)));
    if (JSON.stringify(before?.card) !== JSON.stringify(card)) fillCard(card, element);
  }
  const count = cards.filter(canRun).length;
  byId("count").textContent = count ? say("arcade.count", { count }) : "";
}

/** @param {Element} element @param {string} selector */
const part = (element, selector) => /** @type {HTMLElement} */ (element.querySelector(selector));

/** @param {Card} card */
function newCard({ id }) {
  const onclick = () => {
    const card = shown.get(id)?.card;
    if (card && canRun(card)) onPlay(card);
  };
  const element = make(
    "li",
    { id, className: "arcade-card" },
    make("h2", {}, make("button", { className: "play", onclick })),
    make("div", { className: "pupil" }),
    make("div", { className: "view" }, make("div", { className: "problem" })),
  );
  nearWindow.observe(element);
  return element;
}

/** @param {Card} card @param {HTMLElement} element */
function fillCard(card, element) {
  const pupil = part(element, ".pupil");
  if (!pupil.contains(document.activeElement)) {
    pupil.replaceChildren(...(arcade.tools?.(card) ?? [make("bdi", {}, card.pupil)]));
  }
  part(element, ".play").ariaDisabled = String(!canRun(card));
  part(element, ".problem").replaceChildren(...problemLines(spell(card.problem)));
  element.classList.toggle("broken", Boolean(card.problem));
  updatePicture(card.id);
}

/** An error is a sentence, and perhaps the author's line and Python's own words. @param {string} text */
export function problemLines(text) {
  const [sentence, ...below] = text.split("\n").filter(Boolean);
  const lines = below.map((line) =>
    make("samp", { dir: "ltr", lang: "en" }, withoutIsolates(line)),
  );
  return sentence ? [make("p", {}, ...withInlineCode(sentence)), ...lines] : [];
}

/** @param {string} id */
async function updatePicture(id) {
  const { card, element } = shown.get(id) ?? {};
  if (!card || !element || !list.offsetParent) return; // a game is being played
  const wanted = element.classList.contains("near") && !card.problem ? card.picture : "";
  if (wanted === (element.dataset.picture ?? "")) return;
  element.dataset.picture = wanted;
  element.querySelector(".still")?.remove();
  const bytes = wanted && (await arcade.read(wanted).catch(() => undefined));
  if (!bytes || element.dataset.picture !== wanted || element.querySelector(".still")) return;
  part(element, ".view").append(showPicture(new TextDecoder().decode(bytes)));
}

/** @param {Card} card */
export const canRun = ({ files }) => SCRIPT in files;

/** @param {Card} card */
export function titleOf({ id, title }) {
  const number = [...list.children].findIndex((element) => element.id === id) + 1;
  return title || say("arcade.untitled", { number });
}

/** @param {Card} card @returns {Promise<Project>} */
export async function projectOf(card) {
  /** @param {[string, string]} file @returns {Promise<[string, ArrayBuffer]>} */
  async function read([name, key]) {
    const bytes = await arcade.read(key);
    if (!bytes) throw new Problem(say("arcade.lost"));
    return [name, bytes];
  }
  return {
    script: SCRIPT,
    files: new Map(await Promise.all(Object.entries(card.files).map(read))),
  };
}

/** @param {string} id */
export const focusCard = (id) =>
  /** @type {HTMLElement | undefined} */ (shown.get(id)?.element.querySelector(".play"))?.focus();

/** Do what a key means in the gallery. False if nothing. @param {string} code */
export function pressInGallery(code) {
  const buttons = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".play")]);
  const focused = buttons.findIndex((button) => button.matches(":focus"));
  const columns = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  const right = document.dir === "rtl" ? -1 : 1;
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowLeft: -right, ArrowRight: right, ArrowUp: -columns, ArrowDown: columns };
  const step = steps[code];
  if (step) {
    const next = buttons[focused < 0 ? 0 : Math.min(focused + step, buttons.length - 1)];
    next?.focus({ preventScroll: true });
    next?.closest("li")?.scrollIntoView({ block: "nearest" });
  } else if (code === "Enter" || code === "Space") buttons[Math.max(0, focused)]?.click();
  else return false;
  return true;
}
