// What a SCORM export tells its LMS: status, score, time, and what it needs to resume.
// Everything is committed as soon as it is known, since a page can be killed without warning.
// Outside a SCORM export, all of this does nothing.

import { flags } from "./dom.js";
import { showRecorded, showUnrecorded } from "./gradebook-notice.js";
import { atLaunch, commit, connect, finish, isScorm, timespan } from "./lms.js";
import { storage } from "./storage.js";

/** @typedef {{status: string, score: string, resume: string}} Entry */

const MAX_RESUME = 4096; // characters; SCORM 1.2's limit
const [FIRST_RETRY, LAST_RETRY] = [2000, 30_000]; // ms; the wait doubles from one to the other
const FORMAT = 1;
/** From worst to best. A pupil's status only ever moves along it. */
const STATUSES = ["incomplete", "failed", "passed"];
/** Where an entry that the LMS did not take waits for the same pupil's next launch. */
const UNSENT = `gradebook${location.pathname}`;

const passMark = Number(flags.pass || 70);
/** What the LMS should hold. @type {Entry} */
const entry = { status: "incomplete", score: "", resume: "" };
/** What it is known to hold. Undefined until it has answered. @type {Entry | undefined} */
let held;
/** Whether it turned out to hold progress that this page began without, and must leave alone. */
let behind = false;
let failures = 0; // in a row
let news = false; // whether there is a result that the pupil has not yet seen recorded
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
let due = false;

export const gradebook = {
  /** The query of what the teacher has set. Empty outside a SCORM export. */
  assignment: (isScorm && flags.query) || "",
  /** The game's own score that earns full marks, or 0. */
  target: Number(flags.target ?? 0),

  /** The text that was kept last, perhaps on another computer. */
  get resume() {
    return entry.resume;
  },
  resumes: () => [entry.resume].filter(Boolean),

  /**
   * A worse score never replaces a better one.
   * @param {number} score from 0 to 100
   * @param {boolean} [final] whether a whole try is over, so that a low score is a fail
   */
  report(score, final = false) {
    const below = final ? "failed" : "incomplete";
    improve({ score: String(Math.floor(score)), status: score >= passMark ? "passed" : below });
    news = true;
    saveSoon();
  },

  /** False if it is too long to keep. @param {string} text */
  keep(text) {
    if (!isScorm) return true;
    if (text.length > MAX_RESUME) return false;
    if (!behind) entry.resume = text;
    saveSoon();
    return true;
  },
};

/** @param {{score: string, status: string}} other */
function improve({ score, status }) {
  if (Number.parseFloat(score) > Number(entry.score || -1)) entry.score = score;
  if (STATUSES.indexOf(status) > STATUSES.indexOf(entry.status)) entry.status = status;
}

/** Start from what the LMS has on record. @param {Entry} found */
function adopt(found) {
  const status = STATUSES.includes(found.status) ? found.status : "incomplete";
  held = { status, score: found.score, resume: found.resume };
  improve(found);
  entry.resume = found.resume || entry.resume;
}

/** A score and the resume text that goes with it share one commit. */
function saveSoon() {
  if (due || !isScorm) return;
  due = true;
  queueMicrotask(save);
}

function save() {
  due = false;
  clearTimeout(retry);
  if (!held) connectLate();
  if (held && (!failures || rewind(held)) && send(entry)) {
    if (news || failures) showRecorded(entry, passMark);
    [held, failures, news] = [{ ...entry }, 0, false];
  } else {
    showUnrecorded();
    retry = setTimeout(save, Math.min(FIRST_RETRY * 2 ** failures++, LAST_RETRY));
  }
  if (atLaunch?.pupil) keepUnsent();
}

function connectLate() {
  const found = connect();
  if (found) adopt(found);
  behind = Boolean(found?.resume);
}

/** @param {Entry} entry */
const send = ({ status, score, resume }) =>
  commit({
    ...(score && { "core.score.min": "0", "core.score.max": "100", "core.score.raw": score }),
    "core.lesson_status": status,
    "core.session_time": timespan(performance.now()),
    "core.exit": "suspend", // or the LMS may start the next visit from nothing
    suspend_data: resume,
  });

/**
 * Moodle sends only what has changed since the last commit, even if that one failed.
 * So after a failure we go back to what it holds, in order to make the change again.
 * @param {Entry} held
 */
const rewind = (held) => send({ ...held, score: held.score || (entry.score && "0") });

function keepUnsent() {
  if (readUnsent().format > FORMAT) return;
  if (JSON.stringify(entry) === JSON.stringify(held)) storage.remove(UNSENT);
  else storage.write(UNSENT, JSON.stringify({ format: FORMAT, ...entry, after: held?.resume }));
}

function readUnsent() {
  try {
    return { ...JSON.parse(storage.read(UNSENT)) };
  } catch {
    return {};
  }
}

if (atLaunch) {
  adopt(atLaunch);
  const unsent = readUnsent();
  if (unsent.format === FORMAT) {
    improve(unsent);
    if (unsent.after === atLaunch.resume) entry.resume = unsent.resume; // unless it went on elsewhere
  }
}
if (isScorm) {
  save(); // Moodle takes an attempt with no status for a completed one
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", ({ persisted }) => {
    save();
    // After "Try again" the page comes straight back, and an LMS need not open the line twice.
    if (!persisted && flags.state !== "error") finish();
  });
}
