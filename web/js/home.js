// The home page. Its cards are plain links, and they show at once while Python loads behind them.

import { byId, flags } from "./dom.js";

/** Parameters that mean a game even when `game=` is left out. */
const PLAYING = ["game", "level", "replay", "look", "autoplay", "seed"];

export const goHome = () => location.assign(location.pathname);

/**
 * The query to open a game with: the address's own, or that of the card the player picks.
 * @param {Promise<unknown>} python
 * @returns {Promise<Record<string, string>>}
 */
export async function chooseGame(python) {
  // A site made of an author's own work says in `data-query` what it opens on.
  const query = Object.fromEntries(
    new URLSearchParams(`${flags.query ?? ""}&${location.search.slice(1)}`),
  );
  // A lesson that frames one game should not lead its pupils off to the others.
  if (PLAYING.some((name) => name in query)) return { home: String(parent === window), ...query };

  const home = byId("home");
  const cards = [...home.querySelectorAll("a")];
  const chosen = new AbortController();
  const { signal } = chosen;
  home.hidden = false;
  if (document.hasFocus()) cards[0].focus({ preventScroll: true });
  addEventListener("keydown", (event) => press(event, cards), { signal });

  /** @type {Promise<HTMLAnchorElement>} */
  const choice = new Promise((resolve) => {
    for (const card of cards) {
      card.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new tab
        event.preventDefault();
        resolve(card);
      };
    }
  });
  const ready = python.then(() => {
    if (!signal.aborted) flags.state = "menu";
    return choice;
  });
  const card = await Promise.race([choice, ready]).finally(() => {
    chosen.abort();
    home.hidden = true;
  });

  flags.state = "loading";
  const picked = { ...query, ...Object.fromEntries(new URLSearchParams(card.search)) };
  history.pushState(null, "", `?${new URLSearchParams(picked)}`);
  addEventListener("popstate", () => location.reload());
  byId("container").focus({ preventScroll: true });
  return { ...picked, home: "1", play: "1" };
}

/** @param {KeyboardEvent} event @param {HTMLAnchorElement[]} cards */
function press(event, cards) {
  const at = cards.findIndex((card) => card.matches(":focus"));
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.code];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (step) cards.at((at + step) % cards.length)?.focus();
  else if (event.code === "Enter" || event.code === "Space") cards[Math.max(0, at)].click();
  else return;
  event.preventDefault();
}
