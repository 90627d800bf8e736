// The nine values of the selected rectangle, and the selection's name, to read and to change.

import { byId, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { listen, selection, send, state } from "./state.js";

/** Each column, and what the up arrow adds to it. */
const STEPS = { x: 10, y: 10, z: 10, rx: 15, ry: 15, rz: 15, width: 10, height: 10, paint: 0 };

/**
 * @param {string} name
 * @param {() => string | null | undefined} read its value in the draft; with none, it is hidden
 * @param {(text: string) => void} write
 * @param {number} step
 */
function field(name, read, write, step = 0) {
  const input = make("input", { type: "text", name, dir: "ltr", spellcheck: false });
  Object.assign(input, { autocomplete: "off", autocapitalize: "off" });
  const stored = () => read() ?? "";
  input.onchange = () => {
    if (input.value !== stored()) write(input.value);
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
      write(String(Number((Number(stored()) + way * step).toFixed(6))));
    }
  };
  const words = name.length > 2 ? say(`editor.column.${name}`) : name;
  const label = make("label", { className: name }, make("span", {}, words), input);
  byId("numbers").append(label);
  return function refresh() {
    label.hidden = typeof read() !== "string";
    input.value = stored();
  };
}

export function makeInspector() {
  const refreshers = Object.entries(STEPS).map(([name, step], column) =>
    field(
      name,
      () => state.inspected?.values[column],
      (text) => send(["set_value", column, text]),
      step,
    ),
  );
  refreshers.push(
    field(
      "name",
      () => state.name,
      (text) => send(["set_name", text]),
    ),
  );
  listen((batch) => {
    if (!(batch.selection || "inspected" in batch.state || "name" in batch.state)) return;
    const { inspected } = state;
    const many = selection.length > 1 && say("editor.selected", { count: selection.length });
    const kind = inspected && say(`editor.action.${inspected.kind}`);
    byId("inspected").textContent = kind || many || say("editor.inspector");
    byId("inspector").classList.toggle("empty", !inspected);
    for (const refresh of refreshers) refresh();
  });
}
