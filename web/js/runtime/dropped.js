// Files that the player drops or picks, or that come in a link. Python fetches them as dropped/NAME.

import { isGame, onDrop, openInStudio, pickFiles } from "../ui/drops.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { readUpTo } from "./network.js";

const FOLDER = "dropped/";
const MAX_LINK_BYTES = 40_000_000; // bytes that a link may unpack to
/** The latest first. A list is never changed, only replaced. @type {File[]} */
let files = [];
/** Each list's files by name, in lower case. @type {WeakMap<File[], Map<string, File>>} */
const indexes = new WeakMap();
/** The bytes of the files that we made. A browser is slow to read thousands. @type {WeakMap<File, ArrayBuffer>} */
const contents = new WeakMap();

/** Resolves when the files in the page's link can be fetched. publish/offer.py packs them. */
export const linkFilesReady = unpackLinkFiles(
  new URLSearchParams(location.hash.slice(1)).get("files"),
);

/** @param {string | null} packed */
export async function unpackLinkFiles(packed) {
  if (packed === null) return;
  let header;
  try {
    const { body } = await fetch(
      `data:;base64,${packed.replaceAll("-", "+").replaceAll("_", "/")}`,
    );
    const stream = body?.pipeThrough(new DecompressionStream("deflate")) ?? null;
    const bytes = await readUpTo(stream, MAX_LINK_BYTES);
    const [line] = new TextDecoder().decode(bytes).split("\n", 1); // it is ASCII, so a character is a byte
    header = JSON.parse(line);
    let offset = line.length + 1;
    const unpacked = [];
    for (const [name, size] of header.files) {
      unpacked.push(fileOf(name, bytes.slice(offset, offset + size)));
      offset += size;
    }
    addDroppedFiles(unpacked);
    if (offset === bytes.byteLength && header.format === 1) return;
  } catch {
    // The error is thrown below.
  }
  throw new Problem(say(header?.format > 1 ? "share.newer-link" : "share.bad-link"));
}

/**
 * Null if it is not here, and undefined if the address is not of that kind.
 * A drop has no folders, so a level's "img/brick.png" goes by its last part.
 * @param {string} address @param {File[]} among
 */
export function droppedFile(address, among = files) {
  if (!isDropped(address)) return undefined;
  const name = decodeURIComponent(address.split("/").at(-1) ?? "").toLowerCase();
  if (!indexes.has(among)) {
    indexes.set(
      among,
      new Map([...among].reverse().map((file) => [file.name.toLowerCase(), file])),
    );
  }
  return indexes.get(among)?.get(name) ?? null;
}

/** @param {string} name @param {ArrayBuffer} bytes */
export function fileOf(name, bytes) {
  const file = new File([bytes], name);
  contents.set(file, bytes);
  return file;
}

/** Its bytes, or one more than `limit` of them if it is larger. @param {File} file @param {number} limit */
export const readDropped = async (file, limit) =>
  contents.get(file)?.slice(0, limit + 1) ?? file.slice(0, limit + 1).arrayBuffer();

/** Let Python fetch a file, as if it had been dropped. Gives its address. @param {File} file */
export const addDroppedFile = (file) => addDroppedFiles([file])[0];

/** Each replaces any earlier file of its name. @param {File[]} added */
export function addDroppedFiles(added) {
  const latest = new Map(added.map((file) => [file.name, file]));
  files = [...latest.values()].reverse().concat(files.filter(({ name }) => !latest.has(name)));
  return added.map(({ name }) => droppedAddress(name));
}

/** Forget the earlier files, so that one project never gets another's. @param {Map<string, BlobPart>} named */
export function setDroppedFiles(named) {
  files = [...named].map(([name, content]) => new File([content], name));
}

/**
 * Let Python fetch a file for as long as `use` takes. No game gets it among its own files afterwards.
 * @template T @param {File} file @param {(address: string) => Promise<T>} use
 */
export async function withDroppedFile(file, use) {
  const before = files;
  try {
    return await use(addDroppedFile(file));
  } finally {
    files = before;
  }
}

export const droppedFiles = () => files;

/** @param {string} name */
export const droppedAddress = (name) => FOLDER + encodeURIComponent(name);

/** @param {string | undefined} address */
export const isDropped = (address) => Boolean(address?.startsWith(FOLDER));

/**
 * @param {(address: string) => void} open
 * @param {(files: import("../ui/drops.js").NamedFile[]) => Promise<boolean>} [takeRuns] true if it took them
 * @returns {() => void} a function that lets the player pick files instead
 */
export function acceptFiles(open, takeRuns) {
  /** @param {import("../ui/drops.js").NamedFile[]} files */
  async function accept(files) {
    if (!files.length || (await takeRuns?.(files))) return;
    if (await isGame(files)) return openInStudio(files);
    const list = files.map(({ file }) => file);
    const addresses = addDroppedFiles(list);
    // Pictures that come with a level or a script are its textures, not the thing to open.
    open(addresses.find((_, n) => !list[n].type.startsWith("image/")) ?? addresses[0]);
  }

  onDrop((files) => files.then(accept));
  return () => pickFiles(accept);
}
