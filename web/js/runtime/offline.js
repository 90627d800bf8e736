// The service worker. It answers from what the pages have put in the cache.

import { withTimeout } from "./network.js";

const worker = /** @type {any} */ (self);
const ASSETS = new URL("assets/", location.href).href;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ e) => e.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  // The pages look in the cache themselves for what they fetch(), which has no destination.
  if (!request.destination || request.method !== "GET") return;
  event.respondWith(request.url.startsWith(ASSETS) ? cacheFirst(request) : networkFirst(request));
});

/** An asset's name has a hash of its contents, so it never changes. @param {Request} request */
async function cacheFirst(request) {
  return (await cached(request)) ?? fetch(request);
}

/** A page may have a new release. @param {Request} request */
async function networkFirst(request) {
  const copy = await cached(request);
  if (!copy) return fetch(request);
  const cancel = new AbortController();
  const response = await withTimeout(fetchWhole(request, cancel.signal));
  if (response && !hostFailed(response)) return response;
  cancel.abort();
  return copy;
}

/** The host is broken or too busy, which says nothing about the page. @param {Response} response */
const hostFailed = ({ status }) => status >= 500 || status === 408 || status === 429;

/** A host can also stop halfway through a file. @param {Request} request @param {AbortSignal} signal */
async function fetchWhole(request, signal) {
  const response = await fetch(request, { signal });
  await response.clone().arrayBuffer();
  return response;
}

/** @param {Request} request */
function cached(request) {
  const url = new URL(request.url);
  url.search = "";
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  return caches.match(url, { ignoreVary: true }).catch(() => undefined);
}
