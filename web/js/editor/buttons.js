// The buttons and fields round the plan, and keeping them in step with Python.

import { byId, flags, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { ACTIONS, TOOLS } from "./actions.js";
import { facts, listen, selection, send } from "./desk.js";
import { icon } from "./icons.js";
import { paintWithPicture } from "./pictures.js";

const TYPING_PAUSE = 700; // ms after which a title that is still being typed is stored
const SWATCHES = {
  pink: "#F0C0FF",
  red: "#FF8A75",
  yellow: "#FFD97A",
  green: "#9BDE9B",
  blue: "#7CC8F5",
  white: "#EEEEEE",
  dark: "#6B6A8F",
};

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} name */
const button = (name) =>
  /** @type {HTMLButtonElement} */ (document.querySelector(`[data-action=${name}]`));

/** Give a button its icon, its name and its work. @param {HTMLElement} element */
function dress(element) {
  const { action = "", icon: drawing = action } = element.dataset;
  const [act, key] = ACTIONS[action];
  const label = say(`editor.action.${action}`);
  element.title = key ? `${label} (${key})` : label;
  element.onclick = () => act();
  if (drawing) element.append(icon(drawing), make("span", {}, label));
  if (action in TOOLS) element.append(make("kbd", { ariaHidden: "true" }, key));
}

export function makeButtons() {
  for (const tool in TOOLS) byId("tools").appendChild(make("button")).dataset.action = tool;
  for (const element of document.querySelectorAll("button[data-action]")) {
    dress(/** @type {HTMLElement} */ (element));
  }
  const swatches = Object.entries(SWATCHES).map(([name, value]) => {
    const title = say(`editor.colour.${name}`);
    const swatch = make("button", { className: "swatch", title, ariaLabel: title, value });
    swatch.style.setProperty("--colour", value);
    swatch.onclick = () => send(["paint", value]);
    return swatch;
  });
  byId("paints").prepend(...swatches);
  input("colour").onchange = () => send(["paint", input("colour").value.toUpperCase()]);
  byId("picture").append(icon("picture"));
  byId("picture").onclick = paintWithPicture;
  for (const id of ["colour", "picture"]) byId(id).title = say(`editor.${id}`);
  input("title").placeholder = say("maze.untitled");
  input("title").onchange = rename;
  let pause = 0;
  input("title").oninput = () => {
    clearTimeout(pause);
    pause = window.setTimeout(rename, TYPING_PAUSE);
  };
  input("title").onkeydown = ({ key }) =>
    void (key === "Enter" && setTimeout(() => byId("plan").focus()));
  listen((batch) => show(batch.facts, Boolean(batch.selection)));
}

function rename() {
  if (input("title").value !== oneLine(facts.title)) send(["rename", input("title").value]);
}

/** As a field holds it. @param {string} text */
const oneLine = (text) => text.replace(/[\r\n]/g, "");

/** @param {Partial<typeof facts>} news @param {boolean} reselected */
function show(news, reselected) {
  if ("title" in news) {
    input("title").value = facts.title;
    document.title = `${facts.title || say("maze.untitled")} · ${say("editor.title")}`;
  }
  if (news.tool) {
    flags.tool = facts.tool;
    for (const tool in TOOLS) button(tool).ariaPressed = String(tool === facts.tool);
  }
  if ("storey" in news) byId("storey").textContent = say("editor.storey", { n: facts.storey });
  if (news.grid) button("grid").textContent = say("editor.grid", { n: facts.grid });
  if ("undo" in news) button("undo").ariaDisabled = String(!facts.undo);
  if ("redo" in news) button("redo").ariaDisabled = String(!facts.redo);
  if ("paint" in news) {
    for (const swatch of byId("paints").querySelectorAll("button[value]")) {
      swatch.ariaPressed = String(swatch.getAttribute("value") === facts.paint.toUpperCase());
    }
    if (/^#[0-9a-f]{6}$/i.test(facts.paint)) input("colour").value = facts.paint;
  }
  if (reselected || news.tool) {
    if (!selection.length && byId("changes").matches(":focus-within")) byId("plan").focus();
    byId("changes").hidden = !selection.length;
  }
}
