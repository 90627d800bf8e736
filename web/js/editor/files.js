// Opens, downloads and shares a level. If one cannot be opened, the open level stays as it was.
/** @import { Query } from "../runtime/types.js" */

import { addDroppedFiles } from "../runtime/dropped.js";
import { isDialogOpen } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { isGame, onDrop, onPick, openInStudio } from "../ui/drops.js";
import { askForGuide } from "../ui/guide.js";
import { saveFile as download, share } from "../ui/share.js";
import { needsGuide, Problem } from "../ui/status.js";
import { say, spell } from "../ui/words.js";
import { current, draftFrom, newDraft, openDraft } from "./drafts.js";
import { add, addByName } from "./missing-pictures.js";
import { showNote } from "./notes.js";
import { waitForRuns } from "./runs.js";
import { finishTyping, isEditing, page, state } from "./state.js";

const MAX_NOTES = 3; // from an importer

/** Settles once the level that was last asked for is open, or has been refused. */
let opened = Promise.resolve();

/**
 * Throws a Problem if it cannot be read.
 * @param {Query} query @param {boolean} resumeDraft with the latest draft of that level, if there is one
 */
export async function openLevel(query, resumeDraft = false) {
  const { drafts, notes, source } = await page.call("read", query);
  const [first, ...others] = drafts;
  const earlier = resumeDraft ? await draftFrom(first) : undefined;
  if (earlier?.head.edited) {
    openDraft(earlier);
    const again = make("button", { onclick: () => queueOpen(query) }, say("editor.original"));
    return showNote([say("editor.carried-on")], "plain", again);
  }
  for (const other of others.reverse()) await (await newDraft(other)).store();
  openDraft(await newDraft(first));

  const lines = notes.slice(0, MAX_NOTES).map(spell);
  if (others.length) lines.unshift(say("editor.more-levels"));
  if (source === "script") {
    const swapped = { ...query, "height-first": query["height-first"] === "1" ? "0" : "1" };
    const swap = make("button", { onclick: () => queueOpen(swapped) }, say("maze.swap"));
    showNote([say("editor.swap"), ...lines], "plain", swap);
  } else if (source === "picture") showNote([say("editor.traced")], "plain", guideButton(query));
  else if (lines.length) showNote(lines);
}

/** @param {Query} query */
const guideButton = (query) => make("button", { onclick: () => guide(query) }, say("menu.guide"));

/** Ask where a picture's maze is, and open it as a new draft. @param {Query} query */
async function guide(query) {
  const guided = await askForGuide(query).catch((error) => showNote([error.message], "bad"));
  if (guided) queueOpen(guided);
}

/** The same while editing, where a problem is only a note. @param {Query} query */
export function queueOpen(query) {
  opened = opened.then(() => tryToOpen(query));
}

/** @param {Query} query */
async function tryToOpen(query) {
  /** @type {HTMLDialogElement} */ (byId("levels")).close();
  showNote([say("loading.level")], "busy");
  await new Promise((shown) => setTimeout(shown, 30));
  try {
    await openLevel(query);
  } catch (error) {
    if (!(error instanceof Problem)) console.error(error);
    showRefusal(query, error);
  }
}

/** @param {Query} query @param {unknown} error */
export function showRefusal(query, error) {
  const lines = [say("editor.not-opened"), /** @type {Error} */ (error).message];
  if (!needsGuide(error)) return showNote(lines, "bad");
  showNote(lines, "bad", guideButton(query));
  guide(query);
}

/**
 * Files may be picked or dropped before the editor is `ready`, during play, or over an error.
 * @param {Promise<unknown>} ready @param {() => unknown} backToEditing
 */
export function acceptLevels(ready, backToEditing) {
  /** Pictures that come with a level or a script are its paint. @param {import("../ui/drops.js").NamedFile[]} named */
  async function take(named) {
    const files = named.map(({ file }) => file);
    if ((await isGame(named)) && !(await isScormZip(files[0]))) return openInStudio(named);
    await ready;
    if (!files.length || !page) return;
    if (!isEditing()) await backToEditing();
    if (!(state.missing.length && files.every(isPicture))) openFiles(files);
    else if (!(await addByName(files))) askAbout(files[0]);
  }
  onPick("file", take);
  onDrop((files) => files.then(take));
}

/** @param {File} file */
const isPicture = (file) => file.type.startsWith("image/");

/** Ours begin with their manifest, after the 30 bytes of its header. @param {File} file */
const isScormZip = async (file) => (await file.slice(30, 45).text()) === "imsmanifest.xml";

/** @param {File[]} files */
function openFiles(files) {
  const addresses = addDroppedFiles(files);
  queueOpen({ level: addresses.find((_, n) => !isPicture(files[n])) ?? addresses[0] });
}

/** It may be a missing picture under another name, or a drawing of a maze. @param {File} picture */
function askAbout(picture) {
  const [name] = state.missing;
  const use = make(
    "button",
    { onclick: () => add(picture, [name]) },
    say("editor.use-for", { name }),
  );
  const trace = make("button", { onclick: () => openFiles([picture]) }, say("editor.as-maze"));
  showNote([say("editor.not-missing", { name: picture.name })], "plain", use, trace);
}

/** Pictures that lay beside the level stay there unless asked, so that no value changes. */
export async function save(picturesInside = false) {
  await opened;
  finishTyping();
  await waitForRuns();
  let level;
  try {
    level = page.call("file", picturesInside);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return showNote([error.message], "bad");
  }
  const { name, text, beside } = level;
  const file = `${name}.json`;
  download(new Blob([text], { type: "application/json" }), file);
  if (current) current.downloaded = true;
  const saved = say("editor.saved", { file });
  if (!beside.length) return showNote([saved], "good");
  const again = make("button", { onclick: () => save(true) }, say("editor.inside"));
  showNote([saved, say("editor.beside", { names: beside.join(", ") })], "good", again);
}

/** Make the level and its pictures fetchable. Gives their addresses, the level's first. */
export function attachLevel(withRun = false) {
  /** @type {File[]} */
  const files = [];
  /** @param {string} name @param {{toJs(): Uint8Array<ArrayBuffer>}} bytes */
  const take = (name, bytes) => void files.push(new File([bytes.toJs()], name));
  page.call("level_files", take, withRun);
  return addDroppedFiles(files);
}

export async function shareLevel() {
  finishTyping();
  await waitForRuns();
  if (!isEditing() || isDialogOpen()) return; // the author has not waited
  const files = attachLevel(true);
  const title = state.title || say("maze.untitled");
  share({ page: "index.html", title, query: { game: "maze", level: files[0] }, files });
}
