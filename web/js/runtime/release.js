// Finds out whether the host has had a new release since this page was loaded.
// Every page names its release, so we fetch this page again and compare.

import { byId, flags } from "../ui/dom.js";

const RELEASE = /"release":"(\w+)"/; // in the table of contents that the build puts in each page
const TIMEOUT = 10_000; // ms

/** As it was loaded: a CDN may hold different releases under different queries. */
const address = location.href;
/** Where the cache keeps this page. */
export const pagePath = location.pathname.replace(/\/$/, "/index.html");

/** @type {Promise<{page?: string, outdated?: boolean}> | undefined} */
let pending;
let knownOutdated = false;

/** The host's copy of this page, and whether it has replaced ours. Neither, if it gives none. */
export function checkRelease() {
  pending ??= compareWithHost().catch(() => ({}));
  // Only calls made at the same moment share a request. An earlier answer could be out of date.
  queueMicrotask(() => {
    pending = undefined;
  });
  return pending;
}

async function compareWithHost() {
  if (flags.export === "html") return {};
  const response = await fetch(address, {
    cache: "no-cache",
    signal: AbortSignal.timeout(TIMEOUT),
  });
  const page = await response.text();
  const [theirs, ours] = [page, byId("contents").innerHTML].map((text) => RELEASE.exec(text)?.[1]);
  if (!theirs) return {}; // an error page, a login page or a web filter's page
  knownOutdated = theirs !== ours;
  return { page, outdated: knownOutdated };
}

/** Reload the page. On a slow host the service worker must not bring an outdated one back. */
export async function reload() {
  if (knownOutdated) await uncache(pagePath);
  location.reload();
}

/** @param {string} file */
export async function uncache(file) {
  try {
    for (const name of await caches.keys()) await (await caches.open(name)).delete(file);
  } catch {
    // This page may not have a cache.
  }
}
