// Lays out the menu that Python describes, with real buttons, and lets keys and gamepads control it.
/** @import { Command, Field, Menu, Words } from "../runtime/types.js" */

import { announce } from "../ui/announcer.js";
import { byId, make } from "../ui/dom.js";
import { language, rightToLeft, say, spell, write } from "../ui/words.js";
import { hasKeys } from "./focus.js";
import { isHumanPlaying } from "./hud.js";
import { describeMedal, inNextRow, levelGrid, medalRow } from "./levels.js";
import { languageSelect } from "./settings.js";

const INPUT_BLOCK_TIME = 600; // ms after a game's end, or a question, in which a late tap presses nothing
const MARGIN = 12; // px kept in view around the control that has the focus
const CONFETTI_PIECES = 36;
const screen = byId("menu");
/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -1, ArrowRight: 1 };

/** How far an arrow key moves along a row of choices. 0 for other keys. @param {string} code */
export const arrowStep = (code) =>
  (ARROW_STEPS[code] ?? 0) * (rightToLeft && isSideways(code) ? -1 : 1);

/**
 * Bring a control into view by scrolling its own screen, and never the lesson around the frame.
 * @param {HTMLElement} scroller @param {HTMLElement | undefined} control
 */
export function focusWithin(scroller, control) {
  if (!control) return;
  control.focus({ preventScroll: true });
  const { top, bottom } = control.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  const [above, below] = [top - MARGIN - view.top, bottom + MARGIN - view.bottom];
  scroller.scrollTop += Math.min(above, Math.max(0, below));
}

export class MenuScreen {
  /** @type {Menu | null} */
  #menu = null;
  #layout = "";
  #command;

  /** @param {Command} command */
  constructor(command) {
    this.#command = command;
    screen.onclick = ({ target }) => {
      if (target === screen && this.#menu?.aside) this.#pressFirst();
    };
  }

  /** Just after a game's end, when the player may still be pressing its keys. */
  get isBlocked() {
    return screen.classList.contains("input-blocked");
  }

  /** In a box for a number, the keyboard's ← and → move the caret. @param {string} code */
  movesCaret(code) {
    return isSideways(code) && Boolean(screen.querySelector("[type=number]:focus"));
  }

  clear() {
    this.show(null);
    this.#layout = "";
  }

  /** @param {Menu | null} menu */
  show(menu) {
    // A moving slider changes only its own value, and must not be replaced while it is dragged.
    const layout = JSON.stringify({ ...menu, fields: null, language });
    if (layout === this.#layout) return;
    const [previous, hadFocus] = [this.#menu, document.hasFocus() && hasKeys()];
    const choseLanguage = previous?.name === menu?.name && screen.querySelector("select:focus");
    const ended = menu && !previous && this.#layout && menu.name !== "paused";
    if (ended || menu?.confirm) {
      screen.classList.add("input-blocked");
      setTimeout(() => screen.classList.remove("input-blocked"), INPUT_BLOCK_TIME);
    }
    if (ended && isHumanPlaying()) announce(outcome(menu));
    if (menu?.confirm) announce(outcome(menu));
    this.#menu = menu;
    this.#layout = layout;
    screen.hidden = !menu;
    screen.classList.toggle("aside", Boolean(menu?.aside));
    screen.replaceChildren(...(menu ? [this.#card(menu)] : []));
    screen.scrollTop = 0;
    if (ended && menu.celebrate) screen.append(confetti());

    // In a lesson page, never take the focus from someone who is reading or typing elsewhere.
    const cameFrom = screen.querySelector(
      choseLanguage ? "select" : `button[name="${previous?.name}"]`,
    );
    const nextLevel = /** @type {HTMLElement} */ (screen.querySelector("[aria-current=true]"));
    const target = /** @type {HTMLElement} */ (cameFrom) ?? controls()[0] ?? byId("container");
    if (hadFocus && nextLevel) focusWithin(screen, nextLevel);
    else if (hadFocus) target.focus({ preventScroll: true });
  }

  /**
   * Do what a key means in a menu. False if the browser should handle it.
   * @param {string} code @param {boolean} gameKey whether this key starts an arcade game again
   */
  press(code, gameKey = false) {
    const { isBlocked } = this;
    const focused = controls().find((control) => control === document.activeElement);
    const slider = focused instanceof HTMLInputElement && focused.type !== "checkbox" && focused;
    const step = arrowStep(code);
    if (gameKey && this.#menu?.figure && (isBlocked || focused === controls()[0])) {
      if (!isBlocked) this.#pressFirst(); // after a score, any of the game's keys plays again
    } else if (slider && isSideways(code)) {
      slider.stepUp(step);
      slider.dispatchEvent(new Event("change"));
    } else if (focused instanceof HTMLSelectElement && isSideways(code)) {
      // Not by `step`, whose direction changes with the language.
      const { selectedIndex, length } = focused;
      focused.selectedIndex = (selectedIndex + length + (ARROW_STEPS[code] ?? 0)) % length;
      focused.dispatchEvent(new Event("change"));
    } else if (focused instanceof HTMLSelectElement && /Enter|Space/.test(code)) {
      return false; // the browser opens its list
    } else if (step && focused && this.#menu?.tiles && !isSideways(code)) {
      const all = controls();
      focusWithin(screen, inNextRow(focused, all, step) ?? all.at(step > 0 ? 0 : -1));
    } else if (step) {
      const all = controls();
      focusWithin(screen, all.at(focused ? (all.indexOf(focused) + step) % all.length : 0));
    } else if (code === "Enter" || code === "NumpadEnter") {
      if (focused && !slider) focused.click();
      else this.#pressFirst();
    } else if (code === "Space") {
      if (!isBlocked) this.press("Enter");
    } else if (code === "Escape" && this.#menu?.escape) {
      this.#command(this.#menu.escape);
    } else {
      return false;
    }
    return true;
  }

  /** A link gets the menu's fields as parameters. Other commands may end in a number. @param {string} command */
  #click(command) {
    const inputs = [...screen.querySelectorAll("input")];
    const [name, value] = command.split(" ");
    if (!name.startsWith("?")) this.#command(name, Number(value ?? 0));
    else if (inputs.every((input) => input.reportValidity())) {
      this.#command(name + inputs.map((input) => `&${input.name}=${readField(input)}`).join(""));
    }
  }

  #pressFirst() {
    screen.querySelector("button")?.click();
  }

  /** @param {Menu} menu */
  #card({
    name,
    title,
    figure,
    caption,
    medals,
    tiles,
    lines = [],
    head,
    rows,
    fields = [],
    buttons,
  }) {
    const card = make("div", { className: `card ${name}` });
    card.append(make("h1", { id: "heading" }, write(title)));
    const below = caption ? [make("small", {}, spell(caption))] : [];
    if (figure) card.append(make("strong", {}, spell(figure), ...below));
    if (medals) card.append(medalRow(medals));
    if (tiles) card.append(levelGrid(tiles, (command) => this.#click(command)));
    for (const line of lines) card.append(make("p", {}, write(line)));
    if (rows) card.append(table(head, rows));
    for (const field of fields) card.append(this.#field(field));
    const choices = card.appendChild(make("div", { className: "choices" }));
    for (const [command, label] of buttons) {
      choices.append(
        make("button", { name: command, onclick: () => this.#click(command) }, write(label)),
      );
    }
    return card;
  }

  /** @param {Field} field */
  #field([name, value, range]) {
    if (name === "language")
      return make("label", {}, say("setting.language"), languageSelect(this.#command));
    const [min, max, step] = range?.map(String) ?? [];
    const type = step === "1" ? "number" : "range"; // whole numbers are typed, or stepped by arrows
    const input = range
      ? make("input", { name, type, min, max, step, required: true, value: String(value) })
      : make("input", { name, type: "checkbox", checked: Boolean(value) });
    input.onchange = () => this.#command(name, readField(input));
    return make("label", {}, say(`setting.${name}`), input);
  }
}

/** @param {string} code */
const isSideways = (code) => code === "ArrowLeft" || code === "ArrowRight";

/** css/win.css lets it fall, unless the player has asked for less motion. */
function confetti() {
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, n) => {
    const piece = make("i");
    piece.style.cssText = `left: ${(100 * n) / CONFETTI_PIECES}%; --hue: ${n * 137};
      --drift: ${160 * Math.random() - 80}px;
      --delay: ${0.6 * Math.random()}s; --time: ${1.3 + Math.random()}s`;
    piece.onanimationend = () => piece.remove();
    return piece;
  });
  return make("div", { className: "confetti" }, ...pieces);
}

/** @param {HTMLInputElement} input */
const readField = (input) => Number(input.type === "checkbox" ? input.checked : input.value);

const controls = () =>
  /** @type {HTMLElement[]} */ ([...screen.querySelectorAll("input, select, button")]);

/** How a round ended, for a screen reader. The last row is that round, or the sum of all. @param {Menu} menu */
function outcome({ title, figure, medals = [], lines = [], head = [], rows = [] }) {
  const score = figure ? [`${say("counter.score")} ${spell(figure)}`] : [];
  const [name, ...cells] = rows.at(-1)?.map(spell) ?? [];
  const results = cells.map((cell, column) => cell && `${spell(head[column + 1])} ${cell}`);
  const rest = [...medals.map(describeMedal), ...lines.map(spell)];
  return [spell(title), ...score, name, ...results, ...rest].filter(Boolean).join("\n");
}

/** @param {Words[] | undefined} head @param {Words[][]} rows */
function table(head, rows) {
  const headings = head?.map((cell) => make("th", { scope: "col" }, spell(cell)));
  const body = rows.map(([first, ...rest]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, write(first)),
      ...rest.map((cell) => make("td", {}, write(cell))),
    ),
  );
  const top = headings ? [make("thead", {}, make("tr", {}, ...headings))] : [];
  return make("table", {}, ...top, make("tbody", {}, ...body));
}
