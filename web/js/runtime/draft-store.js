// The level editor's drafts in IndexedDB, which has room for levels with pictures. Each is a head and
// a journal. Every function throws if the browser refuses.
/** @import { Head } from "../editor/types.js" */

import { requestResult } from "./storage.js";

export const FORMAT = 2;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Head} head */
export const isReadable = ({ format }) => format <= FORMAT;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function open() {
  const request = indexedDB.open("pyengine-editor", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("heads", { keyPath: "id" });
    request.result.createObjectStore("entries");
  };
  const opened = await requestResult(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  database ??= open();
  try {
    const transaction = (await database).transaction(["heads", "entries"], mode);
    const [heads, entries] = ["heads", "entries"].map((name) => transaction.objectStore(name));
    return { transaction, heads, entries };
  } catch (error) {
    database = undefined; // it may open next time
    throw error;
  }
}

/** @param {string} id */
const journalOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** @returns {Promise<Head[]>} */
export const readHeads = async () => requestResult((await begin("readonly")).heads.getAll());

/** @param {string} id @returns {Promise<string[]>} */
export const readJournal = async (id) =>
  requestResult((await begin("readonly")).entries.getAll(journalOf(id)));

/**
 * Store a journal from entry number `first` on. False if another tab has written that entry, or has
 * deleted the draft. Nothing is read beforehand, so the write goes through even if the page closes.
 * @param {Head} head @param {string[]} journal @param {number} first
 */
export async function append(head, journal, first) {
  const { transaction, heads, entries } = await begin("readwrite");
  for (let n = first; n < journal.length; n++) entries.add(journal[n], [head.id, n]);
  heads.put(head);
  const snapshots = entries.count([head.id, 0]);
  transaction.commit();
  await new Promise((ended) => {
    transaction.oncomplete = transaction.onabort = ended;
  });
  if (transaction.error?.name === "ConstraintError") return false;
  if (transaction.error || snapshots.error) throw transaction.error ?? snapshots.error;
  if (!snapshots.result) await remove(head.id);
  return snapshots.result > 0;
}

/** @param {string} id @param {number} most it stays if its journal has grown longer than this */
export async function remove(id, most = Infinity) {
  const { heads, entries } = await begin("readwrite");
  if ((await requestResult(entries.count(journalOf(id)))) > most) return;
  entries.delete(journalOf(id));
  await requestResult(heads.delete(id));
}
