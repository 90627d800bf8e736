// The dialog of a project's levels and pictures.
/** @import { NamedFile } from "../ui/drops.js" */
/** @import { Project, ProjectFile } from "./project.js" */

import { fileStore } from "../runtime/file-store.js";
import { actionButton, showDialog } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { onPick } from "../ui/drops.js";
import { readPicture, scaledPicture } from "../ui/pictures.js";
import { Problem } from "../ui/status.js";
import { language, say, sayTime } from "../ui/words.js";
import { chooseNewLevel, editLevel } from "./levels.js";
import { attempt, explain } from "./notes.js";
import { afterChange } from "./project.js";
import { ask } from "./python.js";

const MAX_SIDE = 512; // px of a picture
const MAX_PICTURE = 300_000; // bytes of one that is kept as it is
const THUMBNAIL_SIDE = 96; // px
const MAX_READ = 50_000_000; // bytes of a file; Python's limits are lower
/** @type {Intl.NumberFormatOptions} */
const KILOBYTES = { style: "unit", unit: "kilobyte", maximumFractionDigits: 0 };

export function startFiles() {
  byId("show-files").onclick = () => showFiles();
  onPick("more-files", (files) => attempt(() => addFiles(files)));
}

/** One that is refused stops no other. @param {NamedFile[]} files */
export async function addFiles(files) {
  const problems = [];
  for (const { file } of files) {
    try {
      const { name, bytes } = await madeSmall(file);
      await ask("project.add_file", name, bytes);
    } catch (error) {
      problems.push(explain(error));
    }
  }
  showFiles(problems);
}

/** A PNG or a JPEG keeps its name, which the code may have in it already. @param {File} file */
async function madeSmall(file) {
  const asItIs = async () => ({
    name: file.name,
    bytes: await file.slice(0, MAX_READ).arrayBuffer(),
  });
  const [, stem, ending = ""] = /^(.*?)(?:\.(\w+))?$/s.exec(file.name) ?? [];
  if (!file.type.startsWith("image/") && !/^(png|jpe?g|hei[cf])$/i.test(ending)) return asItIs();
  const image = await readPicture(file);
  if (!image) throw new Problem(say("studio.bad-picture", { name: file.name }));
  const isSmall =
    Math.max(image.naturalWidth, image.naturalHeight) <= MAX_SIDE && file.size <= MAX_PICTURE;
  if (/^svg$/i.test(ending) || (isSmall && /^(png|jpe?g|gif|bmp|webp)$/i.test(ending)))
    return asItIs();

  const type = /^png$/i.test(ending)
    ? "image/png"
    : /^jpe?g$/i.test(ending)
      ? "image/jpeg"
      : undefined;
  const url = scaledPicture(image, MAX_SIDE, type);
  const name = type ? file.name : `${stem}.${url.startsWith("data:image/png") ? "png" : "jpg"}`;
  return { name, bytes: await (await fetch(url)).arrayBuffer() };
}

/** @param {string[]} problems with the files that were just added */
export function showFiles(problems = []) {
  const project = afterChange();
  if (!project) return;
  const addPicture = actionButton(
    "picture",
    say("studio.add-file"),
    () => byId("more-files").click(),
    say("studio.add-file.about", { side: MAX_SIDE }),
  );
  const newLevel = actionButton(
    "plus",
    say("studio.new-level"),
    () => attempt(chooseNewLevel),
    say("studio.new-level.about"),
  );
  showDialog(
    "work files",
    say("studio.files"),
    ...problems.map((problem) => make("p", { className: "problem", role: "alert" }, problem)),
    ...project.files.map(fileRow),
    newLevel,
    addPicture,
    ...oldFiles(project),
    make("small", {}, say("studio.limits", ask("limits"))),
  );
}

/** @param {ProjectFile} file */
function fileRow({ name, key, size, isLevel }) {
  const quoted = JSON.stringify(name);
  const use = make(
    "code",
    { dir: "ltr" },
    isLevel ? `scene.level(${quoted})` : `scene.box((1, 1, 1), picture=${quoted})`,
  );
  const kilobytes = Math.ceil(size / 1000).toLocaleString(language, KILOBYTES);
  const about = make("small", {}, kilobytes);
  const thumbnail = make("span", { className: isLevel ? "thumbnail icon maze" : "thumbnail" });
  fileStore.read(key).then(async (bytes) => {
    if (!bytes) about.textContent = say("studio.lost", { names: name });
    else if (!isLevel) showThumbnail(thumbnail, name, bytes);
  });

  const ariaLabel = say("studio.delete", { name });
  const remove = make("button", { className: "icon bin", ariaLabel, title: ariaLabel });
  remove.onclick = () => change("remove_file", name);
  const edit = make(
    "button",
    { onclick: () => attempt(() => editLevel(name)) },
    say("studio.edit-level"),
  );
  const words = make("div", {}, make("b", {}, make("bdi", {}, name)), about, use);
  return make("div", { className: "file" }, thumbnail, words, ...(isLevel ? [edit] : []), remove);
}

/**
 * As pixels. An SVG may hold a script, which would run as ours if its address were opened.
 * @param {HTMLElement} box @param {string} name @param {ArrayBuffer} bytes
 */
async function showThumbnail(box, name, bytes) {
  const image = await readPicture(
    new Blob([bytes], { type: /\.svg$/i.test(name) ? "image/svg+xml" : "" }),
  );
  if (image) box.append(make("img", { src: scaledPicture(image, THUMBNAIL_SIDE), alt: "" }));
}

/** @param {Project} project */
function oldFiles({ oldFiles }) {
  const buttons = oldFiles.map(({ name, key, time }) =>
    actionButton(
      "undo",
      say("work.bring-back", { name }),
      () => change("restore_file", name, key),
      sayTime(time * 1000),
    ),
  );
  const summary = make("summary", {}, `${say("studio.old-files")} (${buttons.length})`);
  return buttons.length ? [make("details", {}, summary, ...buttons)] : [];
}

/** @param {"remove_file" | "restore_file"} method @param {string[]} values */
function change(method, ...values) {
  attempt(() => {
    ask(`project.${method}`, ...values);
    showFiles();
  });
}
