// Key-value storage for records. It never throws.
//
// The records are in localStorage. An export may run on Moodle's own origin, and Moodle clears
// localStorage at every login. So an export keeps a backup of each record in IndexedDB.

import { flags } from "../ui/dom.js";

const OUR_KEYS = /^pyengine[/@]/;
const RUN_KEYS = /^pyengine(@[^/]*)?\/runs\//; // see pyengine/bridge/player/best_runs.py
// IndexedDB may never answer. But if it is only slow, new records would replace the backup's.
const BACKUP_TIMEOUT = 30_000; // ms

let prefix = "pyengine/";
/** Records that the browser would not store. They last until the page is left. */
const unsaved = new Map();
/** What the backup holds, so that reading it needs no wait. @type {Map<string, string>} */
const backup = new Map();
/** @type {IDBDatabase | undefined} */
let database;

/**
 * In a sandbox, merely naming localStorage throws.
 * @template T @param {(store: Storage) => T} use
 */
function ifAllowed(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * Ghosts' runs matter least. In a full store they give way to anything else, if that lets it fit.
 * @param {Storage} store @param {string} name @param {string} text
 */
function setMakingRoom(store, name, text) {
  const removed = [];
  for (;;) {
    try {
      return store.setItem(name, text);
    } catch (error) {
      const run = !RUN_KEYS.test(name) && Object.keys(store).find((key) => RUN_KEYS.test(key));
      if (!run) {
        for (const [key, value] of removed) store.setItem(key, value);
        throw error;
      }
      removed.push([run, store[run]]);
      store.removeItem(run);
    }
  }
}

/** An IndexedDB request as a promise. @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const requestResult = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openBackup() {
  const request = indexedDB.open("pyengine-backup", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("records");
  const opened = await requestResult(request);
  const records = opened.transaction("records").objectStore("records");
  const [keys, texts] = await Promise.all(
    [records.getAllKeys(), records.getAll()].map(requestResult),
  );
  for (const [n, key] of keys.entries()) backup.set(key, texts[n]);
  database = opened;
  for (const [key, text] of ifAllowed(Object.entries) ?? [])
    if (OUR_KEYS.test(key)) backUp(key, text);
  addEventListener("storage", ({ key, newValue }) => {
    if (key && OUR_KEYS.test(key)) setInMemory(key, newValue);
  });
}

/** @param {string} key @param {string | null} text null if the record is removed */
const setInMemory = (key, text) => (text === null ? backup.delete(key) : backup.set(key, text));

/** @param {string} key @param {string | null} text */
function backUp(key, text) {
  if (!database || backup.get(key) === text) return;
  setInMemory(key, text);
  try {
    const records = database.transaction("records", "readwrite").objectStore("records");
    if (text === null) records.delete(key);
    else records.put(text, key);
    records.transaction.commit(); // at once, for the page may be closing
  } catch {
    // The browser has closed the database. The next visit backs up all that localStorage has.
  }
}

/** A damaged record counts as none. @param {string} key */
function parseRecord(key) {
  try {
    return { ...JSON.parse(storage.read(key)) };
  } catch {
    return {};
  }
}

/**
 * A versioned record, as in pyengine/bridge/storage.py, for what is needed with no Python running.
 * @param {string} key @param {number} format @returns {any} undefined if there is none of that format
 */
export function readRecord(key, format) {
  const record = parseRecord(key);
  return record.format === format ? record : undefined;
}

/**
 * A newer release's record is never overwritten. False if this one will not outlast the page.
 * @param {string} key @param {{format: number, [field: string]: unknown}} record
 */
export function writeRecord(key, record) {
  return !(parseRecord(key).format > record.format) && storage.write(key, JSON.stringify(record));
}

export const storage = {
  /** Wait for this before the first read. @type {Promise<void>} */
  ready: new Promise((resolve) => {
    if (!flags.export) return resolve();
    openBackup().then(resolve, () => resolve());
    setTimeout(resolve, BACKUP_TIMEOUT);
  }),

  /** Pupils who share a computer have their own records, if an LMS says who they are. @param {string} id */
  usePupil(id) {
    if (id) prefix = `pyengine@${encodeURIComponent(id)}/`;
  },

  /** The text under a key. Empty if there is none. @param {string} key @returns {string} */
  read(key) {
    const name = prefix + key;
    return unsaved.get(name) ?? ifAllowed((store) => store.getItem(name)) ?? backup.get(name) ?? "";
  },

  /** False if it will not outlast the page. @param {string} key @param {string} text */
  write(key, text) {
    const name = prefix + key;
    unsaved.set(name, text);
    ifAllowed((store) => {
      setMakingRoom(store, name, text);
      unsaved.delete(name);
    });
    backUp(name, text);
    return !unsaved.has(name);
  },

  /** @param {string} key */
  remove(key) {
    const name = prefix + key;
    unsaved.delete(name);
    ifAllowed((store) => store.removeItem(name));
    backUp(name, null);
  },

  /** The whole keys that start with this, in order. @param {string} start @returns {string[]} */
  keys(start) {
    const names = new Set([...(ifAllowed(Object.keys) ?? []), ...backup.keys(), ...unsaved.keys()]);
    const found = [...names].filter((name) => name.startsWith(prefix + start));
    return found.map((name) => name.slice(prefix.length)).sort();
  },

  /** Call `listener` when another tab writes or removes a record. @param {(key: string) => void} listener */
  onChange(listener) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(prefix)) listener(key.slice(prefix.length));
    });
  },
};
