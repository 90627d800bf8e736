// Starts Python for the studio, and calls pyengine/bridge/studio/page.py.
/** @import { PythonObject } from "../runtime/calls.js" */

import { connect } from "../runtime/calls.js";
import { newId } from "../runtime/draft-store.js";
import { fileStore, forPython } from "../runtime/file-store.js";
import { host } from "../runtime/python.js";
import { language } from "../ui/words.js";

/** @typedef {import("../runtime/file-store.js").PythonBytes} PythonBytes */

const browser = { ...host, ...forPython(fileStore) };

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
