// Files that the player drops on the page, or picks. Python fetches them as dropped/NAME.

import { make } from "./dom.js";

const FOLDER = "dropped/";
/** @type {File[]} */
let files = [];

/** A drop has no folders, so a level's "img/brick.png" goes by its last part. @param {string} address */
export function droppedFile(address) {
  const name = decodeURIComponent(address.split("/").at(-1) ?? "").toLowerCase();
  return files.find((file) => file.name.toLowerCase() === name);
}

/** @param {string | undefined} address */
export const isDropped = (address) => Boolean(address?.startsWith(FOLDER));

/**
 * @param {(address: string) => void} open
 * @returns {() => void} a function that lets the player pick files instead
 */
export function acceptFiles(open) {
  /** @param {FileList | null | undefined} list */
  function take(list) {
    if (!list?.length) return;
    files = [...list];
    // Pictures that come with a level or a script are its paint.
    const main = files.find((file) => !file.type.startsWith("image/")) ?? files[0];
    open(FOLDER + encodeURIComponent(main.name));
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  return () => {
    const picker = make("input", { type: "file", multiple: true });
    picker.onchange = () => take(picker.files);
    picker.click();
  };
}
