// Shows an error when the page's own script cannot: the browser is too old to run it, or the script
// or the style sheet did not arrive whole. The build puts this inside every page, and ends each of
// those files with a mark that we look for.
// Browsers from 2017 must get as far as `show`, so on the way there use nothing newer than they have.

import guardPhrases from "phrases:guard";
import oldest from "../oldest-browsers.json";
import { flags, make } from "../ui/dom.js";
import { language } from "../ui/language.js";
import { withTimeout } from "./network.js";
import { checkRelease, reload, uncache } from "./release.js";

const LOAD_TIMEOUT = 60_000; // ms
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]); // in WebAssembly
const words = /** @type {Record<string, string>} */ (guardPhrases[language]);
let stopped = false;

/** Why this browser cannot run the page, if it cannot. */
function browserProblem() {
  // Every browser that has both of these can also read our JavaScript.
  if (!window.DecompressionStream) return tooOld("DecompressionStream");
  if (!CSS.supports("color", "color-mix(in srgb, red, blue)")) return tooOld("CSS color-mix");
  try {
    new WebAssembly.Module(EMPTY_MODULE); // a policy may forbid this, and leave the name in place
  } catch {
    return words["guard.no-webassembly"];
  }
}

/** @param {string} feature */
const tooOld = (feature) => words["guard.too-old"].replace("{feature}", feature);

function checkBrowser() {
  const problem = browserProblem();
  if (!problem) return;
  stopLoading();
  /** @type {Record<string, string>} */
  const versions = oldest;
  const advice = words["guard.oldest"].replace(/\{(\w+)\}/g, (_, name) => versions[name]);
  show(problem, make("p", {}, advice));
}

async function checkFiles() {
  const styled = getComputedStyle(document.documentElement).getPropertyValue("--whole");
  if ((styled && flags.whole) || stopped) return;
  const addresses = stopLoading();
  const outdated = (await withTimeout(checkRelease()))?.outdated;
  const button = make("button", { onclick: () => retry(addresses) }, words["guard.retry"]);
  show(outdated ? words["guard.updated"] : words["guard.broken"], button);
}

/** Gives the addresses of the script and the style sheet. */
function stopLoading() {
  stopped = true;
  const files = Array.from(document.querySelectorAll("script[src], [rel=stylesheet]"));
  window.stop();
  for (const file of files) file.remove(); // a style sheet that never comes keeps the page blank
  document.head.append(make("style", {}, STYLE));
  return files.map((file) => file.getAttribute("src") ?? file.getAttribute("href") ?? "");
}

/** @param {string} problem @param {HTMLElement} advice */
function show(problem, advice) {
  flags.state = "error";
  const message = make("p", {}, problem);
  message.setAttribute("role", "alert");
  const properties = { id: "broken", open: true, lang: language, dir: "auto" };
  document.body.append(make("dialog", properties, message, advice));
}

const STYLE = `
  body { background: #1b1a3d } body > :not(#broken) { display: none !important }
  #broken { display: block; position: static; max-width: 24em; margin: 15vh auto 0; padding: 1em;
    border: 0; background: none; color: #fff; font: 18px/1.4 system-ui, sans-serif;
    text-align: center }
  #broken button { margin: 12px; padding: 12px 32px; border: 0; border-radius: 14px;
    background: #ffd23f; color: #1b1a3d; font: inherit }`;

/** The browser's cache, or ours, may be holding the damaged copy. @param {string[]} addresses */
async function retry(addresses) {
  /** @type {RequestInit} */
  const bypassCache = { cache: "reload", mode: "no-cors", signal: AbortSignal.timeout(5000) };
  await Promise.allSettled(
    addresses.map(async (address) => {
      const response = await fetch(address, bypassCache);
      await response.blob();
      if (response.ok) await uncache(address);
    }),
  );
  reload();
}

// This comes once the HTML is all here, and before the page's own script runs.
document.addEventListener(
  "readystatechange",
  () => {
    checkBrowser();
    setTimeout(checkFiles, LOAD_TIMEOUT); // a download that stalls keeps "load" from ever coming
  },
  { once: true },
);
addEventListener("load", checkFiles);
