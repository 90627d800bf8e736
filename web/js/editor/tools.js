// The tools' buttons, in groups. On a phone one group shows at a time, and its heading is a tab.

import ITEM_KINDS from "items:table";
import { byId, flags, make } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { icon } from "./icons.js";
import { listen, send } from "./state.js";

const { guards, finish, ...items } = Object.fromEntries(
  ITEM_KINDS.map((it) => [it.field, it.shortcut]),
);

/** The key of each tool, in the order of their buttons. @type {Record<string, Record<string, string>>} */
const GROUPS = {
  always: { select: "V", erase: "E", pan: "H" },
  build: { wall: "W", floor: "F", box: "B", opening: "O", ramp: "M", stairs: "T" },
  things: { ...items, start: "S", finish },
  action: { door: "D", lift: "I", platform: "Y", lava: "A", spring: "J", guards },
};

/** @type {Record<string, string>} */
export const TOOLS = Object.assign({}, ...Object.values(GROUPS));

/** @param {string} tool */
export function chooseTool(tool) {
  byId("plan").focus({ preventScroll: true });
  send(["choose_tool", tool]);
}

/** It chooses the group's first tool. @param {string} name */
function groupTab(name) {
  const [first] = Object.keys(GROUPS[name]);
  const words = make("span", {}, say(`editor.group.${name}`));
  const tab = make("button", { type: "button", className: "tab", name }, icon(first), words);
  tab.onclick = () => chooseTool(first);
  return tab;
}

/** toolbar.js then gives each its icon, its name and its work. */
export function makeToolButtons() {
  const groups = Object.entries(GROUPS).map(([name, tools]) => {
    const buttons = Object.keys(tools).map((tool) => {
      const button = make("button", { type: "button" });
      button.dataset.action = tool;
      return button;
    });
    const box = make("div", { className: `group ${name}` }, ...buttons);
    if (name === "always") return { tools, buttons, box, parts: [box] };
    const heading = make("h2", {}, say(`editor.group.${name}`));
    const tab = groupTab(name);
    return { tools, buttons, box, tab, parts: [tab, heading, box] };
  });
  byId("tools").append(...groups.flatMap(({ parts }) => parts));
  listen(({ state: { tool } }) => {
    if (!tool) return;
    flags.tool = tool;
    for (const { tools, buttons, box, tab } of groups) {
      for (const button of buttons) button.ariaPressed = String(button.dataset.action === tool);
      if (!tab || tool in GROUPS.always) continue;
      tab.ariaExpanded = String(tool in tools);
      box.classList.toggle("open", tool in tools);
    }
  });
}
