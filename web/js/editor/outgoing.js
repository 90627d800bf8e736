// The ways out of the editor: a download, and Share.

import { addDroppedFile } from "../runtime/dropped.js";
import { make } from "../ui/dom.js";
import { saveFile as download, share } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { facts, finishTyping, page } from "./desk.js";
import { current } from "./drafts.js";
import { tell } from "./notes.js";
import { opened } from "./opening.js";

/** Pictures that lay beside the level stay there unless asked, so that no value changes. */
export async function save(picturesInside = false) {
  await opened;
  finishTyping();
  let level;
  try {
    level = page.call("file", picturesInside);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return tell([error.message], "bad");
  }
  const { name, text, beside } = level;
  const file = `${name}.json`;
  download(new Blob([text], { type: "application/json" }), file);
  if (current) current.downloaded = true;
  const saved = say("editor.saved", { file });
  if (!beside.length) return tell([saved], "good");
  const again = make("button", { onclick: () => save(true) }, say("editor.inside"));
  tell([saved, say("editor.beside", { names: beside.join(", ") })], "good", again);
}

/** Make the level and its pictures fetchable. Gives their addresses, the level's first. */
export function attachLevel() {
  /** @type {string[]} */
  const addresses = [];
  /** @param {string} name @param {{toJs(): Uint8Array<ArrayBuffer>}} bytes */
  const take = (name, bytes) => void addresses.push(addDroppedFile(new File([bytes.toJs()], name)));
  page.call("travelling", take);
  return addresses;
}

export function shareLevel() {
  finishTyping();
  const files = attachLevel();
  const title = facts.title || say("maze.untitled");
  share({ page: "index.html", title, query: { game: "maze", level: files[0] }, files });
}
