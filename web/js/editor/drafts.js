// Keeps every edit. What the browser will not store stays in memory, and leaving then asks first.
/** @import { Head } from "./types.js" */

import {
  append,
  FORMAT,
  isReadable,
  newId,
  readHeads,
  readJournal,
  remove,
} from "../runtime/draft-store.js";
import { loadPack } from "../runtime/python.js";
import { readQuery } from "../runtime/query.js";
import { byId } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { askForPersistentStorage } from "../ui/own-tab.js";
import { say } from "../ui/words.js";
import { showNote } from "./notes.js";
import { finishTyping, listen, loadJournal, page, send, state } from "./state.js";

const MAX_EXTRA_EDITS = 500_000; // characters by which the edits may outgrow their snapshot

/** Those with something that is not stored yet. @type {Set<Draft>} */
const unstored = new Set();
/** @type {Draft | undefined} */
export let current;

class Draft {
  failed = false;
  downloaded = false; // since its last edit
  #busy = false;
  #writing = Promise.resolve();
  #due = false; // something has changed since the last write began
  #edits; // characters in the journal after its snapshot
  /** The draft that this one replaces, once it is stored. @type {[string, number] | undefined} */
  #replaces;

  /** @param {Head} head @param {string[]} journal @param {number} stored how much of it is */
  constructor(head, journal, stored) {
    this.head = head;
    this.journal = journal;
    this.stored = stored;
    this.#edits = journal.slice(1).reduce((sum, entry) => sum + entry.length, 0);
  }

  /** @param {string} entry */
  add(entry) {
    this.head = { ...this.head, title: state.title, count: state.count, edited: true };
    this.head.time = Date.now();
    this.downloaded = false;
    askForPersistentStorage();
    this.journal.push(entry);
    this.#edits += entry.length;
    if (!this.#busy && this.#edits > this.journal[0].length + MAX_EXTRA_EDITS) {
      this.#replaces ??= [this.head.id, this.stored];
      [this.journal, this.#edits] = [[page.call("snapshot")], 0];
      this.#branch();
    }
    this.store();
  }

  /** Settles when everything is stored, or the browser has refused. */
  store() {
    this.#due = true;
    unstored.add(this);
    if (!this.#busy) this.#writing = this.#writeAll();
    return this.#writing;
  }

  async #writeAll() {
    this.#busy = true;
    try {
      while (this.#due) await this.#write();
      unstored.delete(this);
      this.failed = false;
    } catch {
      this.failed = true;
    }
    this.#busy = false;
    if (!this.failed) [...unstored].find(({ failed }) => failed)?.store(); // there may be room now
    showUnsavedWarning();
  }

  async #write() {
    const journal = [...this.journal];
    this.#due = false;
    if (!(await append(this.head, journal, this.stored))) {
      this.#branch();
      return showNote([say("editor.branched")]);
    }
    this.stored = journal.length;
    if (this === current) remember(this.head.id);
    if (this.#replaces) await remove(...this.#replaces);
    this.#replaces = undefined;
  }

  #branch() {
    [this.head, this.stored, this.#due] = [{ ...this.head, id: newId() }, 0, true];
  }
}

/** The latest first. */
export async function listDrafts() {
  const stored = await readHeads().catch(() => []);
  const all = [...stored, ...[...unstored].map(({ head }) => head)];
  const heads = new Map(all.map((head) => [head.id, head]));
  return [...heads.values()].sort((a, b) => b.time - a.time);
}

const readable = async () => (await listDrafts()).filter(isReadable);

/** @param {Head} head */
export async function fetchDraft(head) {
  const held = [...unstored].find((draft) => draft.head.id === head.id);
  if (held) return held;
  // A lesson of format 1 has no stored cells, so they must be found before its walls can change.
  // If the pack does not arrive, the draft still opens, and the check of its cells says why.
  if (head.format === 1 && head.lesson) await loadPack("authoring").catch(() => {});
  const journal = await readJournal(head.id);
  return new Draft(head, journal, journal.length);
}

/**
 * A draft for a level that has just been read. Reading the same one again makes no second draft.
 * @param {{text: string, origin: string, title: string, count: number}} level
 */
export async function newDraft({ text, ...about }) {
  const same = (await readable()).find(({ origin, edited }) => origin === about.origin && !edited);
  const found = same && (await fetchDraft(same));
  if (found?.journal.length === 1 && found.journal[0] === text) return found;
  return new Draft({ id: newId(), format: FORMAT, time: Date.now(), ...about }, [text], 0);
}

/**
 * A draft from another tab's storage. If it has come before, the copy with more edits is used, and
 * if each has edits of its own, both are kept.
 * @param {Head} head @param {string[]} journal @returns {Promise<Draft>}
 */
export async function adopt(head, journal) {
  const known = (await listDrafts()).find(({ id }) => id === head.id);
  const here = known && (await fetchDraft(known));
  const agree = here?.journal.every((entry, n) => n >= journal.length || entry === journal[n]);
  if (here && agree && here.journal.length >= journal.length) return here;
  if (here && !agree) return adopt({ ...head, id: `${head.id}-copy` }, journal);
  const { id, title, count, time, origin, edited, lesson, formatOne, format } = head;
  const about = { title: String(title), count: Number(count), origin, edited, lesson, formatOne };
  const checked = {
    ...about,
    id: String(id),
    format,
    time: Math.min(Number(time) || 0, Date.now()),
  };
  return new Draft(checked, journal, here?.stored ?? 0);
}

/** The latest draft that began as this level. @param {{origin: string}} level */
export async function draftFrom(level) {
  const head = (await readable()).find(({ origin }) => origin === level.origin);
  return head && fetchDraft(head);
}

/** @param {Draft} draft */
export async function discard(draft) {
  if (draft.stored) await remove(draft.head.id, draft.stored);
  unstored.delete(draft);
  draft.stored = 0;
  showUnsavedWarning();
}

/** @param {Draft} draft */
export function openDraft(draft) {
  finishTyping();
  loadJournal(draft.journal);
  current = draft;
  byId("of-game").hidden = !draft.head.game;
  draft.head.time = Date.now();
  if (draft.head.format === 1) upgrade(draft.head);
  return draft.store();
}

/** Python reads the journal as it is. A lesson's id has to be noted before the next edit. @param {Head} head */
function upgrade(head) {
  head.format = FORMAT;
  head.formatOne = page.call("upgrade", head.lesson?.title ?? "");
  send();
}

/** The draft that the studio has sent, or this tab's or, in a new tab, the latest. */
export async function lastDraft() {
  const heads = await readable();
  const wanted = readQuery(location.search).draft ?? history.state?.draft;
  const head = heads.find(({ id }) => id === wanted) ?? heads[0];
  return head && fetchDraft(head);
}

/** From now on a reload opens this draft, and not the level that the address named. @param {string} id */
function remember(id) {
  if (history.state?.draft === id && !location.hash) return;
  history.replaceState({ ...history.state, draft: id }, "", keepLanguage(location.pathname));
}

/** The studio takes the level from the stored draft. */
export async function backToGame() {
  finishTyping();
  await current?.store();
  if (!current?.head.game || current.failed) return;
  location.assign(
    keepLanguage(`studio.html?project=${encodeURIComponent(current.head.game.project)}`),
  );
}

function showUnsavedWarning() {
  byId("unsaved").hidden = ![...unstored].some(({ failed }) => failed);
}

listen(({ entry }) => entry && current?.add(entry));
document.addEventListener("visibilitychange", finishTyping);
addEventListener("beforeunload", (event) => {
  finishTyping();
  if ([...unstored].some((draft) => draft.head.edited && !draft.downloaded)) event.preventDefault();
});
