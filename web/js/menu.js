// Lays out the menu that Python describes, with real buttons, and lets keys and pads work it.
/** @import { Command, Menu, Setting, Words } from "./types.js" */

import { byId, make } from "./dom.js";
import { say, spell } from "./words.js";

const GRACE = 600; // ms after a game's end in which a late tap or jump presses nothing
const screen = byId("menu");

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

  /** @param {Menu | null} menu */
  show(menu) {
    // A moving slider changes only its own value, and must not be replaced under the finger.
    const layout = JSON.stringify({ ...menu, settings: null });
    if (layout === this.#layout) return;
    const [previous, hadFocus] = [this.#menu, document.hasFocus()];
    if (menu && !previous && this.#layout && menu.name !== "paused") {
      screen.classList.add("settling");
      setTimeout(() => screen.classList.remove("settling"), GRACE);
    }
    this.#menu = menu;
    this.#layout = layout;
    screen.hidden = !menu;
    screen.classList.toggle("aside", Boolean(menu?.aside));
    screen.replaceChildren(...(menu ? [this.#card(menu)] : []));

    // In a lesson page, never take the focus from someone who is reading or typing elsewhere.
    const cameFrom = screen.querySelector(`button[name="${previous?.name}"]`);
    const target = /** @type {HTMLElement} */ (cameFrom) ?? controls()[0] ?? byId("container");
    if (hadFocus) target.focus({ preventScroll: true });
  }

  /**
   * Do what a key means in a menu. False if the browser should handle it.
   * @param {string} code @param {boolean} gameKey whether the game listens to this key
   */
  press(code, gameKey = false) {
    const settling = screen.classList.contains("settling");
    const focused = controls().find((control) => control === document.activeElement);
    const slider = focused instanceof HTMLInputElement && focused.type === "range" && focused;
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[code];
    if (gameKey && this.#menu?.figure && code !== "Enter" && focused === controls()[0]) {
      if (!settling) this.#pressFirst(); // after a score, any of the game's keys plays again
    } else if (slider && (code === "ArrowLeft" || code === "ArrowRight")) {
      slider.stepUp(step);
      slider.dispatchEvent(new Event("change"));
    } else if (step) {
      const all = controls();
      all.at(focused ? (all.indexOf(focused) + step) % all.length : 0)?.focus();
    } else if (code === "Enter" || code === "NumpadEnter") {
      if (focused && !slider) focused.click();
      else this.#pressFirst();
    } else if (code === "Space") {
      if (!settling) this.press("Enter");
    } else if (code === "Escape" && this.#menu?.escape) {
      this.#command(this.#menu.escape);
    } else {
      return false;
    }
    return true;
  }

  #pressFirst() {
    screen.querySelector("button")?.click();
  }

  /** @param {Menu} menu */
  #card({ name, title, figure, lines = [], head, rows, settings = [], buttons }) {
    const card = make("div", { className: `card ${name}` });
    card.append(make("h1", { id: "heading" }, spell(title)));
    if (figure) card.append(make("strong", {}, spell(figure)));
    for (const line of lines) card.append(make("p", {}, spell(line)));
    if (rows) card.append(table(head, rows));
    for (const setting of settings) card.append(this.#field(setting));
    const choices = card.appendChild(make("div", { className: "choices" }));
    for (const [command, label] of buttons) {
      choices.append(
        make("button", { name: command, onclick: () => this.#command(command) }, spell(label)),
      );
    }
    return card;
  }

  /** @param {Setting} setting */
  #field({ name, value, range }) {
    const [min, max] = range?.map(String) ?? [];
    const input = range
      ? make("input", { name, type: "range", min, max, step: "0.1", value: String(value) })
      : make("input", { name, type: "checkbox", checked: Boolean(value) });
    input.onchange = () => this.#command(name, Number(range ? input.value : input.checked));
    return make("label", {}, say(`setting.${name}`), input);
  }
}

const controls = () => /** @type {HTMLElement[]} */ ([...screen.querySelectorAll("input, button")]);

/** @param {Words[] | undefined} head @param {Words[][]} rows */
function table(head, rows) {
  const headings = head?.map((cell) => make("th", { scope: "col" }, spell(cell)));
  const body = rows.map(([first, ...rest]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, spell(first)),
      ...rest.map((cell) => make("td", {}, spell(cell))),
    ),
  );
  const top = headings ? [make("thead", {}, make("tr", {}, ...headings))] : [];
  return make("table", {}, ...top, make("tbody", {}, ...body));
}
