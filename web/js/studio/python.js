// Starts Python for the studio, and calls pyengine/bridge/studio/page.py.
/** @import { PythonObject } from "../runtime/calls.js" */

import { connect } from "../runtime/calls.js";
import { newId } from "../runtime/draft-store.js";
import { fileStore } from "../runtime/file-store.js";
import { host } from "../runtime/python.js";
import { language } from "../ui/words.js";

/** Python's bytes, which are freed when the call that gave them returns. @typedef {{toJs(): Uint8Array<ArrayBuffer>}} PythonBytes */

/** What every page has, and the FileStorage of pyengine/bridge/studio/file_store.py. */
const browser = {
  ...host,
  read_file: fileStore.read,
  /** @param {string} key @param {PythonBytes} bytes */
  write_file: (key, bytes) => fileStore.write(key, bytes.toJs().buffer),
  remove_file: fileStore.remove,
  /** @param {number} seconds */
  files_before: (seconds) => fileStore.keysBefore(seconds * 1000),
};

/** @type {PythonObject} */
let page;

export async function startPython() {
  page = await connect("studio.page.start", { language, visit: newId() }, browser);
}

/**
 * Call a method of Python's StudioPage, or of one of its parts. An async one gives a promise.
 * @param {string} path @param {unknown[]} values @returns {any}
 */
export const ask = (path, ...values) => page.call(path, ...values);
