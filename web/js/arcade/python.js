// Calls pyengine/bridge/arcade/page.py, which only the teacher's side needs.
/** @import { PythonObject } from "../runtime/calls.js" */

import { connect } from "../runtime/calls.js";
import { newId } from "../runtime/draft-store.js";
import { createFileStore, forPython } from "../runtime/file-store.js";
import { host, loadPack } from "../runtime/python.js";
import { language } from "../ui/words.js";

/** The games' files and pictures. They are apart from those of the studio's own projects. */
export const files = createFileStore("pyengine-arcades");

/** @type {PythonObject} */
let page;

export async function startPython() {
  await loadPack("arcade");
  const browser = { ...host, ...forPython(files) };
  page = await connect("arcade.page.start", { language, visit: newId() }, browser);
}

/**
 * Call a method of Python's ArcadePage. An async one gives a promise.
 * @param {string} path @param {unknown[]} values @returns {any}
 */
export const ask = (path, ...values) => page.call(path, ...values);
