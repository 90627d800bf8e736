// Caches what a page has used, so that it works offline afterwards. offline.js serves the copies.
//
// Each release has a cache of its own. It is written only once that release has started, and only
// after the earlier one is gone, so the two never mix.

import { byId, flags } from "../ui/dom.js";
import { checkRelease, pagePath } from "./release.js";

/**
 * The build fills this in.
 * @type {{release: string, page: string, prefetch: Record<string, string[]>,
 *   summaries: Record<string, unknown[]>, startPacks: Record<string, string[]>,
 *   parts: Record<string, {url: string, size: number, unzipped: number}>}}
 */
export const contents = JSON.parse(byId("contents").textContent ?? "");

const HTML = { headers: { "Content-Type": "text/html; charset=utf-8" } };
const CHUNK_SIZE = 500_000; // bytes to store at a time, so that no frame waits for it

/** Several sites may share a host, so a cache's name starts with its site's folder. */
const sitePrefix = `pyengine ${location.pathname.replace(/[^/]*$/, "")} `;
const cacheName = sitePrefix + contents.release;

/** An export has no site to cache, and a sandbox or a plain http address has no cache. */
export const mayCache = !flags.export && isSecureContext && window.origin !== "null";

/** @type {(cache: Promise<Cache>) => void} */
let allowWriting;
/** @type {Promise<Cache>} */
const writable = new Promise((resolve) => {
  allowWriting = resolve;
});

/**
 * The page works without a cache, which a private window or a full disk may refuse.
 * @template T @param {() => Promise<T>} attempt
 */
async function ifAllowed(attempt) {
  try {
    return mayCache ? await attempt() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} address @param {ArrayBuffer} bytes
 * @param {boolean} fresh false if it came from a cache, which may well be this one
 */
export function cacheBytes(address, bytes, fresh = true) {
  ifAllowed(async () => {
    const cache = await writable;
    if (fresh || !(await cache.match(address)))
      await cache.put(address, new Response(inChunks(bytes)));
  });
}

/** @param {ArrayBuffer} bytes */
function inChunks(bytes) {
  let offset = 0;
  return new ReadableStream({
    async pull(output) {
      if (offset) await new Promise((resolve) => setTimeout(resolve, 10));
      output.enqueue(new Uint8Array(bytes.slice(offset, offset + CHUNK_SIZE)));
      offset += CHUNK_SIZE;
      if (offset >= bytes.byteLength) output.close();
    },
  });
}

/** A level does without a picture that is not there, and must do so offline too. @param {string} address */
export function cacheMissing(address) {
  ifAllowed(async () => (await writable).put(address, new Response(null, { status: 404 })));
}

/** An asset's name has a hash of its contents, so any release's copy will do. @param {string} address */
export const cachedResponse = (address) =>
  ifAllowed(() => caches.match(address, address.startsWith("assets/") ? {} : { cacheName }));

/**
 * Opening the cache is slow, and on a first visit or a hard reload there is no service worker to
 * make it worth the wait.
 * @param {string} address
 */
export const cachedBytes = (address) =>
  ifAllowed(async () => {
    if (navigator.serviceWorker.controller) return (await cachedResponse(address))?.arrayBuffer();
  });

/** Call this once Python has started, which shows that the release arrived whole. True if it can. */
export function startCaching() {
  return ifAllowed(async () => {
    const { page, outdated } = await checkRelease();
    if (outdated) return; // the newer release may have its cache already
    allowWriting(replaceEarlierCaches());
    const cache = await writable;
    if (page) await cache.put(pagePath, new Response(page, HTML));
    cacheAssets(cache);
    await navigator.serviceWorker.register("offline.js");
    return true;
  });
}

async function replaceEarlierCaches() {
  for (const name of await caches.keys()) {
    if (name.startsWith(sitePrefix) && name !== cacheName) await caches.delete(name);
  }
  return caches.open(cacheName);
}

/** The scripts, styles, fonts and pictures that the page has loaded or will. @param {Cache} cache */
function cacheAssets(cache) {
  new PerformanceObserver((list) => {
    for (const { name } of list.getEntries()) {
      if (!/\/assets\/[^/]+\.(js|css|woff2|webp|svg)$/.test(name)) continue;
      ifAllowed(async () => (await cache.match(name)) ?? cacheAsset(cache, name));
    }
  }).observe({ type: "resource", buffered: true });
}

/** @param {Cache} cache @param {string} address */
async function cacheAsset(cache, address) {
  const response = await fetch(address);
  const isFilterPage = response.headers.get("Content-Type")?.includes("html");
  if (response.ok && !isFilterPage) await cache.put(address, response);
}
