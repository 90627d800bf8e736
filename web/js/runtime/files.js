// Where a file comes from: a drop or a link, the page itself if it is an export, or the site.

import { flags } from "../ui/dom.js";
import { showUpdateNotice } from "../ui/update-notice.js";
import { say } from "../ui/words.js";
import { cacheBytes, cachedResponse, cacheMissing } from "./cache.js";
import { droppedFile } from "./dropped.js";
import { readUpTo, withTimeout } from "./network.js";
import { checkRelease } from "./release.js";

const SKIP_HOST = 30_000; // ms

/** The host has had a new release, and its files may not suit this page. */
class Outdated extends Error {}

/** @type {Map<string, Promise<Response>>} */
const early = new Map();
/** For a while after the host has failed, a file that is in the cache does not wait for it. */
let skipHostUntil = 0;

/** A file must be of this release, so the browser's own cache has to check. @param {string} address */
async function request(address) {
  const [response, { outdated }] = await Promise.all([
    fetch(address, { cache: "no-cache" }),
    checkRelease(),
  ]);
  if (!outdated) return response;
  showUpdateNotice();
  throw new Outdated();
}

/** Start on files that Python is about to ask for. @param {string[]} addresses */
export function fetchAhead(addresses) {
  for (const address of addresses) {
    early.set(address, request(address));
    early.get(address)?.catch(() => {}); // whoever asks for it will hear of that
  }
}

/** A file that an export carries inside its page. @param {string} address */
export async function embeddedFile(address) {
  const holders = [...document.querySelectorAll("script[data-file]")];
  const holder = holders.find((each) => each.getAttribute("data-file") === address);
  return holder && fetch(`data:;base64,${holder.textContent}`);
}

/**
 * A file's bytes, or a few more than `limit` of them if it is larger.
 * @param {string} address @param {number} limit
 * @returns {Promise<{problem: string, found?: boolean, data?: ArrayBuffer}>}
 */
export async function fetchFile(address, limit) {
  try {
    if (isElsewhere(address)) return { problem: say("error.other-host") };
    const data = await find(address, limit);
    return { problem: "", found: Boolean(data), data };
  } catch (error) {
    return { problem: error instanceof Outdated ? say("status.updated") : say("error.fetch") };
  }
}

/** @param {string} address */
function isElsewhere(address) {
  if (flags.export) return false; // it asks no host for anything but its runtime
  const url = new URL(address, location.href);
  return url.protocol !== "data:" && url.origin !== new URL(location.href).origin;
}

/** @param {string} address @param {number} limit */
async function find(address, limit) {
  if (/^data:/i.test(address)) return readUpTo((await fetch(address)).body, limit);
  const dropped = droppedFile(address);
  if (dropped === undefined && !flags.export) return fromSite(address, limit);
  const file = dropped?.slice(0, limit + 1) ?? (await embeddedFile(address));
  return file?.arrayBuffer();
}

/**
 * The host's copy if it comes in time, or else the cache's, or else the host's whenever it comes.
 * @param {string} address @param {number} limit
 */
async function fromSite(address, limit) {
  const fresh = download(address, limit);
  const arrived = withTimeout(fresh.then(() => true)).then((ok) => {
    skipHostUntil = ok ? 0 : performance.now() + SKIP_HOST;
    return ok;
  });
  if (performance.now() >= skipHostUntil && (await arrived)) return fresh;
  const copy = await cachedResponse(address);
  if (!copy) return fresh;
  return copy.ok ? readUpTo(copy.body, limit) : undefined;
}

/** Nothing if there is no such file. @param {string} address @param {number} limit */
async function download(address, limit) {
  const asked = early.get(address) ?? request(address);
  early.delete(address);
  const response = await asked;
  if (response.status === 404) {
    cacheMissing(address);
    return undefined;
  }
  if (!response.ok) throw new Error(response.statusText);
  const file = await readUpTo(response.body, limit);
  if (file.byteLength <= limit) cacheBytes(address, file);
  return file;
}
