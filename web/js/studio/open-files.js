// Games and their files come in by a drop, a picker, another page or a link, and go out as a download.
// A game that comes in is only shown. It runs when someone presses Run.
/** @import { NamedFile } from "../ui/drops.js" */
/** @import { PythonBytes } from "./python.js" */

import { addDroppedFile, droppedFile, linkFilesReady } from "../runtime/dropped.js";
import { onShortcut } from "../ui/code-editor.js";
import { byId, flags } from "../ui/dom.js";
import { carryTo, onDrop, onPick, readWanted, takeCarriedFiles } from "../ui/drops.js";
import { keepLanguage } from "../ui/language.js";
import { offerOwnTab } from "../ui/own-tab.js";
import { asOwner } from "../ui/pupils.js";
import { linkTo, MAX_ADDRESS, saveFile } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { addFiles } from "./files.js";
import { takeBackLevels } from "./levels.js";
import { attempt, noteIfLarge, showNote } from "./notes.js";
import { show } from "./project.js";
import { ask } from "./python.js";

const MAX_NAMED = 5; // files in a note

/** @param {Promise<unknown>} ready */
export function acceptFiles(ready) {
  /** @param {NamedFile[] | Promise<NamedFile[]>} files */
  const take = (files) => ready.then(() => attempt(async () => openFiles(await files)));
  onPick("game-file", take);
  onDrop(take);
}

/** A game opens as a new project. Levels and pictures alone join the open one. @param {NamedFile[]} files */
export async function openFiles(files) {
  if (!files.length) return;
  const sizes = files.map(({ name, file }) => [name, file.size]);
  if (!ask("holds_game", sizes) && flags.view === "project") return addFiles(files);
  noteIfLarge(files);
  if (await isClass(files, sizes)) return openInArcade(files, sizes);
  const contents = await readWanted(files, ask("files_to_read", sizes));
  /** @type {string[]} */
  const leftOut = await ask(
    "open_files",
    files.map(({ name }) => name),
    ...contents,
  );
  await show();
  const also = leftOut.length ? ` ${say("studio.left-out", { names: listOf(leftOut) })}` : "";
  showNote(say("studio.opened") + also);
}

/** @param {NamedFile[]} files @param {unknown} sizes */
async function isClass(files, sizes) {
  const wanted = ask("class_files", sizes);
  const paths = files.map(({ name }) => name);
  return wanted.length > 0 && ask("is_class", paths, ...(await readWanted(files, wanted)));
}

/** Of a file that no game could use, only the name is taken along. @param {NamedFile[]} files @param {unknown} sizes */
function openInArcade(files, sizes) {
  const wanted = ask("class_files", sizes);
  const empty = new File([], "");
  const needed = files.map(({ name, file }) => ({
    name,
    file: wanted.includes(name) ? file : empty,
  }));
  return carryTo("arcade.html", needed);
}

/** @param {string[]} names */
const listOf = (names) => names.slice(0, MAX_NAMED).join(", ") + (names[MAX_NAMED] ? "…" : "");

/** Those that were dropped on another page of the site. @param {string} id */
export async function openCarried(id) {
  const files = await takeCarriedFiles(id);
  if (!files.length) throw new Problem(say("studio.drop-again"));
  await openFiles(files);
}

/** A .py or a zip that came in the page's link. @param {string} address */
export async function openLinked(address) {
  await linkFilesReady;
  const file = droppedFile(address);
  if (!file) throw new Problem(say("share.bad-link"));
  const open = () => openFiles([{ name: file.name, file }]);
  const pupil = new URLSearchParams(location.hash.slice(1)).get("pupil");
  if (!pupil) return open();
  let opening; // stays undefined while a dialog asks whose it is
  asOwner(file.name, { pupil, owner: ask("pupils.owner", pupil) }, () => {
    opening = attempt(open);
  });
  await opening;
}

export function startDownloads() {
  const save = () => flags.view === "project" && attempt(download);
  byId("download").onclick = byId("download-unsaved").onclick = save;
  onShortcut("KeyS", save);
  offerOwnTab(byId("own-tab"), addressWithProject);
}

/** The open project as a .py or a zip. */
async function projectFile() {
  await attempt(takeBackLevels);
  let file = new File([], "");
  /** @param {string} name @param {PythonBytes} bytes */
  const take = (name, bytes) => {
    file = new File([bytes.toJs()], name, { type: "application/octet-stream" });
  };
  /** @type {string[]} */
  const lost = await ask("download", take);
  if (lost.length) showNote(say("studio.lost", { names: listOf(lost) }), { bad: true });
  return file;
}

async function download() {
  byId("name").dispatchEvent(new Event("change")); // a name that is still being typed
  const file = await projectFile();
  saveFile(file, file.name);
  ask("mark_downloaded");
}

/** A project that is too large for an address is downloaded, for the pupil to open there. */
async function addressWithProject() {
  if (flags.view === "project") {
    const address = addDroppedFile(await projectFile());
    const link = await linkTo("studio.html", { open: address }, [address]);
    if (link.length <= MAX_ADDRESS) return link;
    await download();
  }
  return keepLanguage("studio.html");
}
