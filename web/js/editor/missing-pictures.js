// Names the pictures that the level lacks, and takes them when they are chosen or dropped.

import { byId, make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { showNote } from "./notes.js";
import { listen, page, send, state } from "./state.js";

const MAX_NAMED = 3; // the next are named as these are added
const MAX_BYTES = 11_000_000; // read from a file: enough for Python to see that it is too large

/** Each file goes to the missing pictures of its name. False if none has such a name. @param {File[]} files */
export async function addByName(files) {
  let hasAdded = false;
  for (const file of files) {
    const paths = page.call("missing_named", file.name);
    if (paths.length && !(await add(file, paths))) return true;
    hasAdded ||= paths.length > 0;
  }
  return hasAdded;
}

/** False if it is refused. @param {File} file @param {string[]} paths */
export async function add(file, paths) {
  try {
    page.call("add_picture", file.name, await file.slice(0, MAX_BYTES).arrayBuffer(), paths);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showNote([error.message], "bad");
    return false;
  }
  send();
  return true;
}

/** One file stands for this picture, whatever its name. Several go by their names. @param {string} path */
function choose(path) {
  const picker = make("input", { type: "file", accept: "image/*", multiple: true });
  picker.onchange = async () => {
    const files = [...(picker.files ?? [])];
    if (files.length === 1 || !(await addByName(files))) await add(files[0], [path]);
    byId("plan").focus();
  };
  picker.click();
}

listen(({ state: { missing } }) => {
  if (!missing) return;
  const buttons = state.missing
    .slice(0, MAX_NAMED)
    .map((path) => make("button", { dir: "ltr", onclick: () => choose(path) }, path));
  const text = make("span", {}, say("editor.missing", { count: missing.length }));
  byId("missing").replaceChildren(text, ...buttons);
  byId("missing").hidden = !missing.length;
});
