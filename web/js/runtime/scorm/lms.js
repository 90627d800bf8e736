// The connection to a SCORM 1.2 learning management system (LMS). gradebook.js decides what to send.
// The LMS's functions take and give only strings, and report failure by LMSGetLastError.

import { flags } from "../../ui/dom.js";

/**
 * @typedef {Window & {API: Record<string, (...values: string[]) => unknown>}} LmsWindow
 * @typedef {NonNullable<ReturnType<typeof connect>>} Launch
 */

export const isScorm = flags.export === "scorm";

/** @type {LmsWindow | undefined} */
let lms;

/** The LMS's API is in a window above ours, or above the one that opened ours. */
function findLms() {
  for (const frame of [...windowAndParents(window), ...windowAndParents(top?.opener)]) {
    try {
      const candidate = /** @type {LmsWindow} */ (frame);
      if (candidate.API?.LMSInitialize) return candidate;
    } catch {
      // This window is of another origin. The one above it may be of ours.
    }
  }
}

/** @param {Window | null | undefined} frame @returns {Window[]} */
const windowAndParents = (frame) =>
  frame ? [frame, ...windowAndParents(frame.parent === frame ? null : frame.parent)] : [];

/** Throws if the LMS refuses. @param {string} name @param {string[]} values */
function call(name, ...values) {
  const answer = String(lms?.API[name](...values) ?? "");
  const refused = name === "LMSGetValue" ? Number(lms?.API.LMSGetLastError()) : answer !== "true";
  if (!lms || refused) throw new Error(`The LMS refused ${name}(${values[0]}).`);
  return answer;
}

/** What the LMS has on record. Undefined if there is no LMS, or it does not answer. */
export function connect() {
  try {
    lms = findLms();
    lms?.API.LMSInitialize(""); // refused after a reload, when the connection is still open
    const get = (/** @type {string} */ name) => call("LMSGetValue", `cmi.${name}`).trim();
    return {
      pupil: get("core.student_id"),
      name: get("core.student_name"),
      forCredit: get("core.credit") !== "no-credit",
      attempt: get("core.lesson_location"),
      status: get("core.lesson_status"),
      score: get("core.score.raw"),
      resume: get("suspend_data"),
      /** When the LMS's own page was loaded. Only then did these values come from its server. */
      loaded: lms?.performance.timeOrigin,
    };
  } catch {
    lms = undefined;
  }
}

/**
 * Whether the LMS has confirmed that it stored them. When Moodle cannot reach its server, or the
 * page is hidden, it sends a beacon, which gets no reply, and still answers "true".
 * @param {Record<string, string>} values by names under `cmi.`
 */
export function commit(values) {
  try {
    for (const [name, value] of Object.entries(values)) call("LMSSetValue", `cmi.${name}`, value);
    return !sendsBeacon(() => call("LMSCommit", "")) && navigator.onLine;
  } catch {
    return false;
  }
}

/** Whether the LMS's window sends a beacon while this runs. @param {() => void} run */
function sendsBeacon(run) {
  const { navigator } = /** @type {LmsWindow} */ (lms);
  const { sendBeacon } = navigator;
  let sent = false;
  navigator.sendBeacon = (...request) => {
    sent = true;
    return sendBeacon.apply(navigator, request);
  };
  try {
    run();
  } finally {
    navigator.sendBeacon = sendBeacon;
  }
  return sent;
}

export function finish() {
  lms?.API.LMSFinish("");
}

/** A length of time as HHHH:MM:SS.SS. @param {number} ms */
export function timespan(ms) {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(4, "0");
  return hours + new Date(ms).toISOString().slice(13, 22);
}
