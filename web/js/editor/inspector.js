// The selection's nine values, its name and what it does, to read and to change.
/** @import { Inspected } from "./types.js" */

import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { icon } from "./icons.js";
import { listen, selection, send, state } from "./state.js";

/** Each column, and what the up arrow adds to it. */
const COLUMNS = { x: 10, y: 10, z: 10, rx: 15, ry: 15, rz: 15, width: 10, height: 10, paint: 0 };
/** The same for the numbers of a path and of a spring. */
const SETTINGS = { up: 100, dx: 100, dz: 100, seconds: 0.5, wait: 0.5, bounce: 100 };
/** Each row option that can be switched on, and its icon. */
const BEHAVIOURS = { move: "platform", opens: "door", hazard: "lava", bounce: "spring" };

/** Each shows its part of the inspector afresh. @type {((inspected: Inspected | null) => void)[]} */
const refreshers = [];

/**
 * @param {string} name
 * @param {(inspected: Inspected) => string | null | undefined} read with no value, it is hidden
 * @param {(text: string) => void} write
 * @param {number} step
 */
function field(name, read, write, step = 0) {
  const input = make("input", { type: "text", name, dir: "ltr", spellcheck: false });
  Object.assign(input, { autocomplete: "off", autocapitalize: "off" });
  const stored = () => state.inspected && read(state.inspected);
  const reset = () => {
    input.value = stored() ?? "";
  };
  input.onchange = () => {
    if (input.value !== (stored() ?? "")) write(input.value);
    reset();
  };
  input.onkeydown = (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") {
      reset();
      byId("plan").focus();
    } else if (way && step) {
      event.preventDefault();
      input.dispatchEvent(new Event("change"));
      write(String(Number((Number(stored()) + way * step).toFixed(6))));
    }
  };
  const words = name.length > 2 || name in SETTINGS ? say(`editor.column.${name}`) : name;
  const label = make("label", { className: `field-${name}` }, make("span", {}, words), input);
  refreshers.push(() => {
    label.hidden = typeof stored() !== "string";
    reset();
  });
  return label;
}

/** @param {string} option @param {string} drawing */
function behaviourButton(option, drawing) {
  const words = make("span", {}, say(`editor.behaviour.${option}`));
  const button = make("button", { type: "button", name: option }, icon(drawing), words);
  button.onclick = () => send(["switch_behaviour", option, button.ariaPressed !== "true"]);
  refreshers.push((inspected) => {
    button.hidden = inspected?.behaviours[option] === undefined;
    button.ariaPressed = String(Boolean(inspected?.behaviours[option]));
  });
  return button;
}

/** A list of the keys and switches that could open a door. */
function openerField() {
  const select = make("select", { name: "opener" });
  select.onchange = () => send(["choose_opener", Number(select.value)]);
  select.onkeydown = ({ key }) => void (key === "Escape" && byId("plan").focus());
  const words = make("span", {}, say("editor.column.opener"));
  const label = make("label", { className: "field-opener" }, words, select);
  refreshers.push((inspected) => {
    label.hidden = !inspected?.behaviours.opens;
    const openers = inspected?.openers ?? [];
    const options = openers.map(({ number, kind, name, place: [x, z] }) => {
      const text = `${say(`editor.action.${kind}`)}: ${name || `x ${x}, z ${z}`}`;
      return new Option(text, String(number));
    });
    const chosen = openers.findIndex((opener) => opener.chosen);
    if (chosen < 0) {
      options.unshift(make("option", { disabled: true }, say("editor.opener.none")));
    }
    select.replaceChildren(...options, new Option(say("editor.opener.new"), "0"));
    select.selectedIndex = Math.max(0, chosen);
    select.ariaInvalid = String(chosen < 0);
  });
  return label;
}

/** @param {Inspected | null} inspected */
function showHeading(inspected) {
  const kind = inspected?.kind;
  const isTool = kind !== "part" && kind !== "scenery";
  const one = kind && say(isTool ? `editor.action.${kind}` : `editor.kind.${kind}`);
  const many = inspected && say("editor.selected", { count: selection.length });
  byId("inspected").textContent = one || many || say("editor.inspector");
  byId("inspector").classList.toggle("empty", !inspected);
  byId("legend").hidden = selection.length !== 1;
  const isOneOfMany = inspected && inspected.rectangles > 1;
  if (!isOneOfMany && byId("rectangle").matches(":focus")) byId("plan").focus();
  byId("rectangle").hidden = !isOneOfMany;
}

export function makeInspector() {
  const buttons = Object.entries(BEHAVIOURS).map((entry) => behaviourButton(...entry));
  const settings = Object.entries(SETTINGS).map(([name, step]) => {
    const write = (/** @type {string} */ text) => send(["set_behaviour", name, text]);
    return field(name, ({ settings }) => settings[name], write, step);
  });
  const columns = Object.entries(COLUMNS).map(([name, step], column) => {
    const write = (/** @type {string} */ text) => send(["set_value", column, text]);
    return field(name, ({ values }) => values[column], write, step);
  });
  const rename = (/** @type {string} */ text) => send(["set_name", text]);
  byId("behaviours").append(...buttons);
  byId("numbers").append(
    openerField(),
    ...settings,
    ...columns,
    field("name", (it) => it.name, rename),
  );
  refreshers.push(showHeading);
  listen((batch) => {
    if (!(batch.selection || "inspected" in batch.state)) return;
    for (const refresh of refreshers) refresh(state.inspected);
  });
}
