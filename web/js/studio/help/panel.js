// The Help panel: the reference by topic, its search, and its examples. It stays open beside the code.
/** @import { Entry } from "./reference.js" */
/** @import { ListFiles } from "./completion.js" */

import sharePhrases from "phrases:share";
import { EditorView } from "@codemirror/view";
import { isDialogOpen } from "../../ui/dialog.js";
import { byId, flags, make } from "../../ui/dom.js";
import { addWords, say, withInlineCode } from "../../ui/words.js";
import { attempt } from "../notes.js";
import { programOf, startCompletion } from "./completion.js";
import { exampleChanges, exampleText } from "./insertion.js";
import { ENTRIES, fullName, search, TOPICS } from "./reference.js";
import { help, loadHelp } from "./words.js";

addWords(sharePhrases);

const [panel, button, list] = ["help", "show-help", "help-list"].map(byId);
const query = /** @type {HTMLInputElement} */ (byId("help-search"));
/** The last example that was added, and the editor's state just after that. @type {{entry: Entry, state: EditorView["state"]} | undefined} */
let lastAdded;

const editor = () => /** @type {EditorView} */ (EditorView.findFromDOM(byId("code")));
const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
/** On a phone there is room for only one of them. */
const coversCode = () => getComputedStyle(byId("program")).visibility === "hidden";

/** Call this before the editor shows any code. @param {ListFiles} listFiles */
export function startHelp(listFiles) {
  startCompletion(listFiles);
  button.onclick = () => (panel.hidden ? attempt(open) : close());
  byId("close-help").onclick = close;
  query.placeholder = isTouchScreen() ? say("studio.search") : say("studio.search-or-key");
  query.oninput = showEntries;
  query.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const first = list.querySelector("details");
    if (first) reveal(first);
  };
  addEventListener("keydown", onKey);
  const hideIfInTheWay = () => flags.run === "working" && coversCode() && setOpen(false);
  new MutationObserver(hideIfInTheWay).observe(document.documentElement, {
    attributeFilter: ["data-run"],
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (flags.view !== "project" || isDialogOpen() || byId("program").inert) return;
  const isInPanel = panel.contains(document.activeElement);
  if (event.key !== "F1" && !(event.key === "Escape" && isInPanel)) return;
  event.preventDefault();
  if (!isInPanel) attempt(open);
  else if (event.key === "Escape" || coversCode()) close();
  else editor().focus();
}

async function open() {
  await loadHelp();
  const entry = entryAtCursor();
  setOpen(true);
  if (entry) query.value = "";
  if (entry || !list.firstChild) showEntries();
  if (entry) reveal(/** @type {HTMLDetailsElement} */ (byId(`help-${entry.id}`)));
  else if (isTouchScreen())
    list.focus(); // no keyboard over the panel
  else query.select();
}

/** The example that was just added, or the name under the cursor, or the call that the cursor is in. */
function entryAtCursor() {
  const { state } = editor();
  if (lastAdded?.state.doc === state.doc && lastAdded.state.selection.eq(state.selection)) {
    return lastAdded.entry; // so a phone, which closes Help, keeps its place in the tutorial
  }
  const program = programOf(state);
  if (program.cursor.kind === "comment") return undefined;
  return entryFor(program) ?? program.callAround(program.cursor)?.entry;
}

/** On `pawn` in `pawn.move`, it is `move`. @param {ReturnType<typeof programOf>} program */
function entryFor(program) {
  const { cursor } = program;
  if (cursor.text === "step") return ENTRIES.find(({ id }) => id === "basics.step");
  const member = cursor.next?.text === "." ? cursor.next.next : undefined;
  return program.entryOf(cursor) ?? (member && program.entryOf(member));
}

function close() {
  setOpen(false);
  editor().focus();
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  panel.hidden = !isOpen;
  byId("workspace").toggleAttribute("data-help", isOpen);
  button.ariaExpanded = String(isOpen);
}

/** @param {HTMLDetailsElement} details */
function reveal(details) {
  details.open = true;
  const topic = details.parentElement?.closest("details");
  if (topic) topic.open = true;
  details.querySelector("summary")?.focus({ preventScroll: true });
  list.scrollTop += details.getBoundingClientRect().top - list.getBoundingClientRect().top;
}

function showEntries() {
  const found = query.value.trim() ? search(query.value, help.words) : undefined;
  list.replaceChildren(...(found ? found.map(entryBox) : TOPICS.map(topicBox)));
  list.scrollTop = 0;
  const status = byId("help-found");
  status.className = found?.length === 0 ? "" : "visually-hidden";
  status.textContent = !found
    ? ""
    : found.length
      ? say("studio.found", { number: found.length })
      : say("studio.not-found");
}

/** @param {string} topic */
function topicBox(topic) {
  const title = make("summary", {}, help.words[`topic.${topic}`]);
  const entries = ENTRIES.filter((entry) => entry.topic === topic).map(entryBox);
  return make("details", { className: "topic", open: topic === "basics" }, title, ...entries);
}

/** @param {Entry} entry */
function entryBox(entry) {
  const title = help.words[`${entry.id}.title`];
  const signature = make("span", {}, entry.signature ?? "");
  const name = title ?? make("code", { dir: "ltr" }, fullName(entry), signature);
  const line = make("span", {}, ...withInlineCode(help.words[entry.id]));
  const example = make("pre", { dir: "ltr" }, exampleText(entry));
  const insert = make("button", { className: "icon plus" }, say("studio.insert"));
  const copy = make("button", { className: "icon copy", ariaLive: "polite" }, say("share.copy"));
  insert.onclick = () => insertExample(entry);
  copy.onclick = () => copyExample(example, copy);
  return make(
    "details",
    { className: "entry", id: `help-${entry.id}` },
    make("summary", {}, make("b", {}, name), line),
    example,
    make("div", {}, insert, copy),
  );
}

/** @param {Entry} entry */
function insertExample(entry) {
  if (coversCode()) setOpen(false);
  const view = editor();
  const added = exampleChanges(view.state.doc.toString(), entry);
  const changes = view.state.changes(added.changes);
  const anchor = changes.mapPos(added.end, 1);
  const effects = EditorView.scrollIntoView(anchor, { yMargin: 80 });
  view.dispatch({ changes, selection: { anchor }, effects, userEvent: "input.paste" });
  view.focus();
  lastAdded = { entry, state: view.state };
}

/** @param {HTMLElement} example @param {HTMLElement} copy its button */
function copyExample(example, copy) {
  getSelection()?.selectAllChildren(example);
  // navigator.clipboard is missing on plain http, which is what a classroom's own server uses.
  if (!document.execCommand("copy")) return;
  copy.textContent = say("share.copied");
  setTimeout(() => copy.replaceChildren(say("share.copy")), 2000);
}
