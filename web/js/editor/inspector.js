// The nine values of the selected rectangle, to read and to change.

import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { listen, selection, send, state } from "./state.js";

/** Each column, and what the up arrow adds to it. */
const STEPS = { x: 10, y: 10, z: 10, rx: 15, ry: 15, rz: 15, width: 10, height: 10, paint: 0 };

/** @param {string} name @param {number} step @param {number} column */
function field(name, step, column) {
  const input = make("input", { type: "text", name, dir: "ltr", spellcheck: false });
  Object.assign(input, { autocomplete: "off", autocapitalize: "off" });
  const stored = () => state.inspected?.values[column] ?? "";
  input.onchange = () => {
    if (input.value !== stored()) send(["set_value", column, input.value]);
    input.value = stored();
  };
  input.onkeydown = (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") {
      input.value = stored();
      byId("plan").focus();
    } else if (way && step) {
      event.preventDefault();
      input.dispatchEvent(new Event("change"));
      send(["set_value", column, String(Number((Number(stored()) + way * step).toFixed(6)))]);
    }
  };
  const label = name.length > 2 ? say(`editor.column.${name}`) : name;
  return make("label", { className: name }, make("span", {}, label), input);
}

export function makeInspector() {
  const fields = Object.entries(STEPS).map(([name, step], column) => field(name, step, column));
  byId("numbers").append(...fields);
  listen((batch) => {
    if (!batch.selection && !("inspected" in batch.state)) return;
    const { inspected } = state;
    const many = selection.length > 1 && say("editor.selected", { count: selection.length });
    const name = inspected && say(`editor.action.${inspected.kind}`);
    byId("inspected").textContent = name || many || say("editor.inspector");
    byId("inspector").classList.toggle("empty", !inspected);
    for (const [column, label] of fields.entries()) {
      const value = inspected?.values[column];
      label.hidden = value === undefined;
      /** @type {HTMLInputElement} */ (label.control).value = value ?? "";
    }
  });
}
