// What a page is asked to open.
/** @import { Query } from "./types.js" */

import { flags } from "../ui/dom.js";

/** @param {string} search @returns {Query} */
export const readQuery = (search) => Object.fromEntries(new URLSearchParams(search));

/**
 * An export, or a site made of an author's own work, says in `data-query` what it opens on. The
 * address can change that, except that a gradebook must get the game that the teacher chose.
 * @returns {Query}
 */
export function pageQuery() {
  const { lang, ...rest } = readQuery(location.search);
  return {
    ...readQuery(flags.query ?? ""),
    ...(flags.export !== "scorm" && rest),
    ...(lang && { lang }),
    export: flags.export ?? "",
  };
}

/** A run travels in the fragment, which no server sees. @returns {Query} */
export function runInAddress() {
  return splitRun(readQuery(location.hash.slice(1))).run;
}

/** @param {Query} query */
export function addressOf(query) {
  const { run, rest } = splitRun(query);
  return `?${new URLSearchParams(rest)}${run.run ? `#${new URLSearchParams(run)}` : ""}`;
}

/** @param {Query} query @returns {{run: Query, rest: Query}} */
function splitRun({ name = "", run, course = "", ...rest }) {
  return { run: run === undefined ? {} : { name, run, course }, rest };
}

/** @param {string} address */
export function replaceAddress(address) {
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // A page in a sandbox may not change its address.
  }
}

/** A frame shares the Back button with its host, and must add nothing to it. @param {string} address */
export function goTo(address) {
  if (parent === window) location.assign(address);
  else location.replace(address);
}

/** Let the Back button return to what is showing now. */
export function addToHistory() {
  try {
    history.pushState(null, "");
  } catch {
    // As above.
  }
}
