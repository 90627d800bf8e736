// Copy and paste. A copy goes to the system's clipboard, and into the browser's storage too: a
// button may not be allowed to read the clipboard, but every tab can read the storage.

import { createFileStore } from "../runtime/file-store.js";
import { isDialogOpen } from "../ui/dialog.js";
import { say, spell } from "../ui/words.js";
import { showNote } from "./notes.js";
import { finishTyping, isEditing, page, send } from "./state.js";
import { viewport } from "./viewport.js";

const store = createFileStore("pyengine-clipboard");
const KEY = "level";

/** The browser refused our last copy, so its clipboard holds something older. */
let wasRefused = false;

/** True if anything was copied. */
export function copy() {
  finishTyping();
  const { text, refusal } = page.call("copy");
  if (refusal) showNote([spell(refusal)], "bad");
  if (!text) return false;
  store.write(KEY, new TextEncoder().encode(text).buffer);
  wasRefused = true;
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    wasRefused = false;
  };
  document.execCommand("copy"); // navigator.clipboard is missing on plain http
  document.oncopy = null;
  showNote([say("editor.copied")], "good");
  return true;
}

export const cut = () => copy() && send(["delete"]);

/** The editor's last copy, from any tab. */
export async function paste() {
  pasteText(new TextDecoder().decode(await store.read(KEY)));
}

/** @param {string} text */
function pasteText(text) {
  const corners = [viewport.toLevel([0, 0]), viewport.toLevel([viewport.width, viewport.height])];
  send(["paste", text, ...corners.flat()]);
}

export function listenToPaste() {
  document.addEventListener("paste", ({ clipboardData }) => {
    if (!isEditing() || isDialogOpen() || document.activeElement?.matches("input[type=text]"))
      return;
    if (wasRefused || !clipboardData?.types.length) paste();
    else pasteText(clipboardData.getData("text/plain"));
  });
}
