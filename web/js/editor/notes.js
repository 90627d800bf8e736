// One note at a time, above the plan.

import { byId, make } from "../ui/dom.js";
import { say, spell } from "../ui/words.js";
import { listen } from "./desk.js";
import { icon } from "./icons.js";

const note = byId("note");

/**
 * It stays until the next edit or tool, or until it is closed.
 * @param {(string | Node)[]} lines
 * @param {"plain" | "good" | "bad" | "busy"} tone
 * @param {HTMLElement[]} buttons
 */
export function tell(lines, tone = "plain", ...buttons) {
  const close = make("button", { ariaLabel: say("editor.close"), onclick: hush }, icon("close"));
  const text = make("div", {}, ...lines.map((line) => make("p", {}, line)), ...buttons);
  note.className = tone;
  note.replaceChildren(text, close);
}

function hush() {
  if (note.contains(document.activeElement)) byId("plan").focus();
  note.replaceChildren();
}

listen(({ entry, refusal, facts }, afresh) => {
  const outdated = entry || afresh || (facts.tool && note.className !== "busy");
  if (refusal) tell([spell(refusal)], "bad");
  else if (facts.missing?.length) {
    tell(facts.missing.slice(-3).map((name) => say("maze.missing-picture", { name })));
  } else if (outdated) hush();
});
