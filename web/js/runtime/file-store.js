// Files in IndexedDB, by key: the levels and pictures of the studio's games. It never throws.
// pyengine/bridge/studio/file_store.py chooses the keys.

import { requestResult } from "./storage.js";

/** Python's bytes, which are freed when the call that gave them returns. @typedef {{toJs(): Uint8Array<ArrayBuffer>}} PythonBytes */

/** @param {string} name */
async function open(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("files").createIndex("time", "time");
  const opened = await requestResult(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

/** @param {string} name of its database */
export function createFileStore(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;
  /** Files that the browser would not store. They last until the page is left. @type {Map<string, ArrayBuffer>} */
  const unsaved = new Map();

  /**
   * Make one request, and wait until its transaction has ended. Undefined if the browser refuses.
   * @template T @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => IDBRequest<T>} makeRequest
   */
  async function transact(mode, makeRequest) {
    try {
      database ??= open(name);
      const transaction = (await database).transaction("files", mode);
      const request = makeRequest(transaction.objectStore("files"));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      return request.result;
    } catch {
      database = undefined; // it may open next time
      return undefined;
    }
  }

  const store = {
    /** @param {string} key @returns {Promise<ArrayBuffer | undefined>} */
    async read(key) {
      return unsaved.get(key) ?? (await transact("readonly", (files) => files.get(key)))?.bytes;
    },

    /** False if it will not outlast the page. @param {string} key @param {ArrayBuffer} bytes */
    async write(key, bytes) {
      unsaved.set(key, bytes);
      const record = { bytes, time: Date.now() };
      if (await transact("readwrite", (files) => files.put(record, key))) unsaved.delete(key);
      return !unsaved.has(key);
    },

    /** @param {string} key */
    async remove(key) {
      unsaved.delete(key);
      await transact("readwrite", (files) => files.delete(key));
    },

    /** Read a file, and remove it. @param {string} key */
    async take(key) {
      const bytes = await store.read(key);
      await store.remove(key);
      return bytes;
    },

    /** The keys of the files that were written before a time. @param {number} time in ms since 1970 */
    async keysBefore(time) {
      /** @param {IDBObjectStore} files */
      const find = (files) => files.index("time").getAllKeys(IDBKeyRange.upperBound(time));
      return (await transact("readonly", find)) ?? [];
    },
  };
  return store;
}

export const fileStore = createFileStore("pyengine-files");

/** The FileStorage of pyengine/bridge/studio/file_store.py. @param {typeof fileStore} store */
export const forPython = (store) => ({
  read_file: store.read,
  /** @param {string} key @param {PythonBytes} bytes */
  write_file: (key, bytes) => store.write(key, bytes.toJs().buffer),
  remove_file: store.remove,
  /** @param {number} seconds */
  files_before: (seconds) => store.keysBefore(seconds * 1000),
});
