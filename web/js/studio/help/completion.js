// Completion in the editor: the list of words under the cursor, and the call's signature above it.
/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Text } from "@codemirror/state" */
/** @import { Tooltip } from "@codemirror/view" */
/** @import { Option, Suggestions } from "./suggestions.js" */

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  startCompletion as openList,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView, keymap, showTooltip, tooltips } from "@codemirror/view";
import { extendEditor } from "../../ui/code-editor.js";
import { byId, make } from "../../ui/dom.js";
import { rightToLeft, say, withInlineCode } from "../../ui/words.js";
import { importChanges } from "./insertion.js";
import { Program } from "./program.js";
import { parameterName, withBritishSpelling } from "./reference.js";
import { suggest } from "./suggestions.js";
import { help, loadHelp } from "./words.js";

/** @typedef {Completion & {option: Option, found: Suggestions}} Offer */
/** @typedef {() => {name: string, isLevel: boolean}[]} ListFiles those of the game */

/** @type {WeakMap<Text, Program>} */
const programs = new WeakMap();
/** The code as it was when an arrow key last moved in the list. @type {Text | undefined} */
let chosenIn;

/** The code is read once for each key, however many ask. @param {EditorState} state */
export function programOf({ doc, selection: { main } }) {
  const known = programs.get(doc);
  const program = known?.position === main.head ? known : new Program(doc.toString(), main.head);
  programs.set(doc, program);
  return program;
}

/** Call this before the editor shows any code. @param {ListFiles} listFiles */
export function startCompletion(listFiles) {
  extendEditor(extensions(listFiles));
  loadHelp().catch(() => {}); // names complete without it, and opening Help tries again
}

/** @param {ListFiles} listFiles */
const extensions = (listFiles) => [
  autocompletion({
    override: [(context) => offers(context, listFiles)],
    activateOnTypingDelay: 30,
    interactionDelay: 0,
    defaultKeymap: false,
    icons: false,
    addToOptions: [
      { position: 20, render: (offer) => swatch(/** @type {Offer} */ (offer).option) },
      { position: 90, render: (offer) => helpLine(/** @type {Offer} */ (offer).option) },
    ],
  }),
  keymap.of([
    { key: "Ctrl-Space", run: openList },
    { mac: "Alt-i", run: openList }, // there, Ctrl+Space changes the keyboard's language
    { key: "ArrowDown", run: (view) => moveInList(view, true) },
    { key: "ArrowUp", run: (view) => moveInList(view, false) },
    { key: "Enter", run: (view) => acceptIf(view, ({ found }) => found.isUnfinished) },
    { key: "Tab", run: (view) => acceptIf(view, ({ label, found }) => label !== found.typed) },
    { key: "Escape", run: closeAll },
  ]),
  signatureTooltip,
  EditorView.focusChangeEffect.of((_, hasFocus) => (hasFocus ? null : hideSignature.of(null))),
  tooltips({ parent: byId("code").closest("main") ?? undefined, tooltipSpace: visibleSpace }),
  EditorState.phrases.of({ Completions: say("studio.completions") }),
  // The key bar's keys count as typing too.
  EditorState.transactionExtender.of((change) =>
    change.docChanged && !change.annotation(Transaction.userEvent)
      ? { annotations: Transaction.userEvent.of("input.type") }
      : null,
  ),
];

/** @param {CompletionContext} context @param {ListFiles} listFiles @returns {CompletionResult | null} */
function offers({ state, explicit }, listFiles) {
  const program = programOf(state);
  const files = program.cursor.kind === "string" ? listFiles() : [];
  const named = (/** @type {boolean} */ isLevel) =>
    files.filter((file) => file.isLevel === isLevel).map(({ name }) => name);
  const levels = [...named(true), ...help.levels];
  const found = suggest(program, { ...help, levels, pictures: named(false) }, explicit);
  if (!found) return null;
  const { from, typed, options } = found;
  if (options.length === 1 && options[0].label === typed && !explicit) return null;
  return {
    from,
    filter: false,
    options: options.map((option) => {
      const { label, signature } = option;
      // The defaults would leave no room.
      const detail = signature?.replace(/=(\(.*?\)|[^,)]+)/g, "");
      return { label, detail, apply, option, found };
    }),
    // At once, so that a quick Enter or Tab never meets the list of the key before.
    update: (_result, _from, _to, context) => offers(context, listFiles),
  };
}

/** @param {EditorView} view @param {Completion} offer */
function apply(view, offer) {
  const { option, found } = /** @type {Offer} */ (offer);
  const { from, to, quote = "" } = found;
  const imports = importChanges(programOf(view.state), option.needs ? [option.needs] : []);
  const changes = view.state.changes([...imports, { from, to, insert: option.label + quote }]);
  const selection = { anchor: changes.mapPos(to, 1) };
  view.dispatch({ changes, selection, scrollIntoView: true, userEvent: "input.complete" });
}

/** @param {EditorView} view @param {boolean} down */
function moveInList(view, down) {
  const moved = moveCompletionSelection(down)(view);
  if (moved) chosenIn = view.state.doc;
  return moved;
}

/** Otherwise the key does what it always does. @param {EditorView} view @param {(offer: Offer) => boolean} isWanted */
function acceptIf(view, isWanted) {
  const offer = /** @type {Offer | null} */ (selectedCompletion(view.state));
  return Boolean(
    offer && (chosenIn === view.state.doc || isWanted(offer)) && acceptCompletion(view),
  );
}

/** It gives false, so that the editor sees the key too, and a Tab after it leaves. @param {EditorView} view */
function closeAll(view) {
  closeCompletion(view);
  view.dispatch({ effects: hideSignature.of(null) });
  return false;
}

/** The part of the page that is under the key bar, and that a screen's keyboard does not cover. */
function visibleSpace() {
  const { offsetLeft, offsetTop, width, height } = /** @type {VisualViewport} */ (visualViewport);
  return {
    left: offsetLeft + 4,
    right: offsetLeft + width - 4,
    top: Math.max(offsetTop, byId("code").getBoundingClientRect().top),
    bottom: offsetTop + height - 4,
  };
}

/** @param {Option} option */
function swatch({ label, isColour }) {
  if (!isColour) return null;
  const square = make("span", { className: "swatch" });
  square.style.background = label;
  return square;
}

/** @param {Option} option */
function helpLine({ entry }) {
  const line = entry && help.words[entry.id];
  if (!line) return null;
  return make("p", { dir: rightToLeft ? "rtl" : "ltr" }, ...withInlineCode(line));
}

// The signature appears when a call is typed in, and stays until the cursor leaves that call.

/** @type {import("@codemirror/state").StateEffectType<null>} */
const hideSignature = StateEffect.define();

/** @type {StateField<(Tooltip & {text: string}) | null>} */
const signatureTooltip = StateField.define({
  create: () => /** @type {(Tooltip & {text: string}) | null} */ (null),
  update(shown, change) {
    if (change.effects.some((effect) => effect.is(hideSignature))) return null;
    if (!change.docChanged && !change.selection) return shown;
    const isTyping = ["input.type", "input.complete", "delete"].some((e) => change.isUserEvent(e));
    if (!shown && !isTyping) return null;
    const program = programOf(change.state);
    const call = program.callAround(program.cursor);
    if (!call?.parameters.length || (!isTyping && call.callee.from !== shown?.pos)) return null;
    const { callee, parameters, current } = call;
    const text = `${callee.text} ${parameters} ${current}`;
    if (shown?.text === text && shown.pos === callee.from) return shown;
    const create = () => ({ dom: signatureBox(callee.text, parameters, current) });
    return { pos: callee.from, above: true, create, text };
  },
  provide: (field) => showTooltip.from(field),
});

/** @param {string} name @param {string[]} parameters @param {string} current the one being typed */
function signatureBox(name, parameters, current) {
  const pieces = parameters.flatMap((each, n) => [
    n ? ", " : "",
    make(parameterName(each) === withBritishSpelling(current) ? "b" : "span", {}, each),
  ]);
  return make("div", { className: "signature" }, `${name}(`, ...pieces, ")");
}
