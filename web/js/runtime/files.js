// Where a file comes from: a drop or a link, the page itself if it is an export, or the site.

import { flags } from "../ui/dom.js";
import { outdatedProblem, Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { cacheBytes, cachedResponse, cacheMissing } from "./cache.js";
import { droppedAddress, droppedFile, droppedFiles, isDropped, readDropped } from "./dropped.js";
import { readUpTo, withTimeout } from "./network.js";
import { checkRelease } from "./release.js";

const [PAGE] = location.href.split("#", 1); // a link's fragment may be very long
const SKIP_HOST_TIME = 30_000; // ms

/** @type {Map<string, Promise<Response>>} */
const prefetched = new Map();
/** For a while after the host has failed, a file that is in the cache does not wait for it. */
let skipHostUntil = 0;
/** @type {Map<string, Element> | undefined} */
let embedded;

/** A file must be of this release, so the browser's own cache has to check. @param {string} address */
async function request(address) {
  const [response, { outdated }] = await Promise.all([
    fetch(address, { cache: "no-cache" }),
    checkRelease(),
  ]);
  if (outdated) throw outdatedProblem(); // a newer release's files may not suit this page
  return response;
}

/** Start to fetch files that Python is about to ask for. @param {string[]} addresses */
export function prefetch(addresses) {
  for (const address of addresses) {
    prefetched.set(address, request(address));
    prefetched.get(address)?.catch(() => {}); // the error is reported when the file is asked for
  }
}

/** The files that an export carries inside its page, by their addresses. */
function embeddedFiles() {
  if (!embedded) {
    const scripts = [...document.querySelectorAll("script[data-file]")];
    embedded = new Map(scripts.map((script) => [script.getAttribute("data-file") ?? "", script]));
  }
  return embedded;
}

/** With those that had been dropped when the page was exported. */
export const droppedAddresses = () => [
  ...droppedFiles().map(({ name }) => droppedAddress(name)),
  ...[...embeddedFiles().keys()].filter(isDropped),
];

/** @param {string} address */
export async function embeddedFile(address) {
  const script = embeddedFiles().get(address);
  if (!script) return undefined;
  const response = await fetch(`data:;base64,${script.textContent}`);
  if (!script.hasAttribute("data-deflated")) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("deflate")));
}

/**
 * A file's bytes, or a few more than `limit` of them if it is larger.
 * @param {string} address @param {number} limit @param {File[]} [dropped] in place of the page's own
 * @returns {Promise<{problem: string, found?: boolean, data?: ArrayBuffer}>}
 */
export async function fetchFile(address, limit, dropped) {
  try {
    if (isOtherHost(address)) return { problem: say("error.other-host") };
    const data = await find(address, limit, dropped);
    return { problem: "", found: Boolean(data), data };
  } catch (error) {
    return { problem: error instanceof Problem ? error.message : say("error.fetch") };
  }
}

/** @param {string} address */
function isOtherHost(address) {
  if (flags.export) return false; // it asks no host for anything but its runtime
  const url = new URL(address, PAGE);
  return url.protocol !== "data:" && url.origin !== new URL(PAGE).origin;
}

/** @param {string} address @param {number} limit @param {File[]} [among] */
async function find(address, limit, among) {
  if (/^data:/i.test(address)) return readUpTo((await fetch(address)).body, limit);
  const dropped = droppedFile(address, among);
  if (dropped === undefined && !flags.export) return fromSite(address, limit);
  return dropped ? readDropped(dropped, limit) : (await embeddedFile(address))?.arrayBuffer();
}

/**
 * The host's copy if it comes in time, or else the cache's, or else the host's whenever it comes.
 * @param {string} address @param {number} limit
 */
async function fromSite(address, limit) {
  const fresh = download(address, limit);
  const arrived = withTimeout(fresh.then(() => true)).then((ok) => {
    skipHostUntil = ok ? 0 : performance.now() + SKIP_HOST_TIME;
    return ok;
  });
  if (performance.now() >= skipHostUntil && (await arrived)) return fresh;
  const copy = await cachedResponse(address);
  if (!copy) return fresh;
  return copy.ok ? readUpTo(copy.body, limit) : undefined;
}

/** Nothing if there is no such file. @param {string} address @param {number} limit */
async function download(address, limit) {
  const pending = prefetched.get(address) ?? request(address);
  prefetched.delete(address);
  const response = await pending;
  if (response.status === 404) {
    cacheMissing(address);
    return undefined;
  }
  if (!response.ok) throw new Error(response.statusText);
  const file = await readUpTo(response.body, limit);
  if (file.byteLength <= limit) cacheBytes(address, file);
  return file;
}
