// The line to pyengine/bridge/lesson/page.py.

import { host, python } from "../runtime/python.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { flags } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { language } from "../ui/words.js";

/** @type {(path: string, ...values: (string | ArrayBuffer)[]) => string | Promise<string>} */
let call;

/** What tells this copy of the site from others on the same host. */
function siteFolder() {
  // A downloaded page is still the same one after it is moved to another folder.
  if (location.protocol === "file:") return "file:";
  // Moodle gives an activity's folder a new number each time its package is uploaded.
  return location.pathname.replace(/[^/]*$/, "").replace(/(\/mod_scorm\/content\/)\d+\//, "$1");
}

export async function startPython() {
  await Promise.all([python("lessons"), gradebook.ready]);
  const visit = Math.random().toString(36).slice(2);
  const site = siteFolder();
  call = await (await python())
    .pyimport("pyengine.bridge.lesson.page")
    .start(JSON.stringify({ language, visit, site, export: flags.export ?? "" }), host);
}

/**
 * Call a method of Python's LessonPage, or of one of its parts. An async one gives a promise.
 * @param {string} path @param {unknown[]} values @returns {any}
 */
export function ask(path, ...values) {
  const sent = values.map((v) => (v instanceof ArrayBuffer ? v : JSON.stringify(v ?? null)));
  const reply = call(path, ...sent);
  return typeof reply === "string" ? read(reply) : reply.then(read);
}

/** @param {string} reply */
function read(reply) {
  const { answer, problem } = JSON.parse(reply);
  if (problem) throw new Problem(problem);
  return answer;
}
