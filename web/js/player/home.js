// The home page. Its cards are plain links, and they show at once while Python loads behind them.
/** @import { Query } from "../runtime/types.js" */

import { goTo, pageQuery, readQuery, runInAddress } from "../runtime/query.js";
import { byId, flags } from "../ui/dom.js";
import { keepLanguage, language, languageLinks } from "../ui/language.js";
import { listenToGamepads } from "./input/gamepad.js";
import { Input } from "./input/input.js";
import { arrowStep, focusWithin } from "./menu.js";

/** Parameters that mean a game even when `game=` is left out. */
const GAME_PARAMETERS = ["game", "level", "replay", "look", "autoplay", "seed", "day"];
/** @type {Intl.DateTimeFormatOptions} */
const DAY_FORMAT = { weekday: "long", day: "numeric", month: "long", numberingSystem: "latn" };

export const goHome = () => goTo(keepLanguage(location.pathname));

/** The game that the address asks for, if any. @returns {Query | undefined} */
export function requestedGame() {
  const query = pageQuery();
  // A lesson that frames one game should not offer its pupils the others.
  if (GAME_PARAMETERS.some((name) => query[name]))
    return { home: String(parent === window && !flags.export), ...query, ...runInAddress() };
}

/**
 * @param {Promise<unknown>} python @param {(link: Query) => void} openLink
 * @returns {() => void} a function that hides the home page
 */
export function showHome(python, openLink) {
  const home = byId("home");
  for (const link of home.querySelectorAll("a")) link.href = keepLanguage(link.href);
  byId("languages").append(...languageLinks());
  byId("today").textContent = new Date().toLocaleDateString(language, DAY_FORMAT);
  const cards = [...byId("games").querySelectorAll("a")];
  const links = [...home.querySelectorAll("a")];
  const listening = new AbortController();
  home.hidden = false;
  byId("player").classList.add("at-home");
  if (document.hasFocus()) cards[0].focus({ preventScroll: true });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && press(event.code, links)) event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal: listening.signal });
  listenToGamepads(
    new Input(),
    { press: (code) => press(code, links) },
    () => {},
    listening.signal,
  );
  for (const link of links) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new tab
      event.preventDefault();
      if (!cards.includes(link)) return goTo(link.href);
      const query = readQuery(link.search);
      openLink(query.day ? query : { ...query, play: "1" }); // the menu shows the day's medals
      byId("container").focus({ preventScroll: true });
    };
  }

  const hide = () => {
    listening.abort();
    home.hidden = true;
    byId("player").classList.remove("at-home");
  };
  python.then(() => {
    if (!home.hidden) flags.state = "menu";
  }, hide);
  return hide;
}

/** Do what a key means here. False if nothing. @param {string} code @param {HTMLElement[]} links */
function press(code, links) {
  const focused = links.findIndex((link) => link.matches(":focus"));
  const step = arrowStep(code);
  if (step) focusWithin(byId("home"), links.at((focused + step) % links.length));
  else if (code === "Enter" || code === "Space") links[Math.max(0, focused)].click();
  else return false;
  return true;
}
