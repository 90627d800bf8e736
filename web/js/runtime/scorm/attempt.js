// The browser's copy of an attempt at a SCORM activity. With it, a later launch can send again
// whatever the LMS did not get.
//
// SCORM 1.2 does not say which attempt a launch belongs to. So we give each attempt a random id,
// which the LMS keeps for us. A new attempt, a deleted one and another activity all lack that id.
/** @import { Launch } from "./lms.js" */

import { readRecord, storage, writeRecord } from "../storage.js";

/**
 * @typedef {object} Copy
 * @property {string} status
 * @property {string} score
 * @property {string} resume
 * @property {string} [confirmed] the last status that the LMS confirmed, if it has confirmed any
 * @property {number} [loaded] of the launch that wrote this
 */

const FORMAT = 1;
const FOLDER = "attempts/";
const activity = location.pathname;

/** @param {string} id @returns {Copy | undefined} */
export const readCopy = (id) => readRecord(FOLDER + id, FORMAT);

/** @param {string} id @param {Copy} copy */
export const writeCopy = (id, copy) =>
  writeRecord(FOLDER + id, { ...copy, format: FORMAT, activity });

/** The id that the LMS has kept, or else a new one. @param {Launch} launch */
export const attemptId = ({ attempt }) =>
  /^pyengine-\d+-\d+$/.test(attempt)
    ? attempt
    : ["pyengine", ...crypto.getRandomValues(new Uint32Array(2))].join("-");

/**
 * An LMS with no id may be one that got no commit of the last launch, not even the first.
 * Then that launch's copy belongs to this attempt.
 * @param {string} id the new one @param {Launch} launch
 */
export function claimUnconfirmed(id, launch) {
  const keys = storage.keys(FOLDER).filter((key) => {
    const copy = readRecord(key, FORMAT);
    return copy?.activity === activity && !copy.confirmed;
  });
  // Release 0.1.0 gave no ids. It kept an unsent result under the activity's address.
  const hasBegun = !["", "not attempted"].includes(launch.status);
  if (hasBegun && readRecord(`gradebook${activity}`, 1)) keys.push(`gradebook${activity}`);
  if (!keys.length) return;
  writeCopy(id, readRecord(keys[0], FORMAT));
  storage.remove(keys[0]);
}
