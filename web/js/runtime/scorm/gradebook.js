// What a SCORM export tells its LMS: status, score, time, and what it needs to resume.
// A result is committed at once, since a page can be killed without warning. It also stays in the
// browser (attempt.js), since a commit can fail unseen. Outside a SCORM export, this does nothing.
/** @import { Launch } from "./lms.js" */

import { flags } from "../../ui/dom.js";
import { storage } from "../storage.js";
import { attemptId, claimUnconfirmed, readCopy, writeCopy } from "./attempt.js";
import { showNoCredit, showRecorded, showUnrecorded } from "./gradebook-notice.js";
import { commit, connect, finish, isScorm, timespan } from "./lms.js";

/** @typedef {{status: string, score: string, resume: string}} Entry */

// A commit stops the page until the server answers, so none is made while keys are being pressed.
const QUIET = 3000; // ms since the last key
const AFTER_TYPING = 15_000; // ms
const [FIRST_RETRY, LAST_RETRY] = [2000, 30_000]; // ms; the wait doubles from one to the other
const MAX_RESUME = 4095; // characters: SCORM 1.2's limit, less the space that `resend` adds
/** From worst to best. A pupil's status only ever moves along it. */
const STATUSES = ["incomplete", "failed", "passed"];

/** What the LMS should hold. An empty resume text is not sent. @type {Entry} */
const entry = { status: "incomplete", score: "", resume: "" };
/** Undefined until the LMS has answered. @type {Launch | undefined} */
let launch;
let attempt = "";
/** What the LMS last confirmed. @type {Partial<Entry>} */
let confirmed = {};
let failures = 0; // commits in a row that it did not confirm
let hasNews = false; // a result that the pupil has not yet seen recorded
let isReady = false; // to read the browser's copy
let isSaving = false;
let isDue = false;
let lastKey = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {(() => void) | undefined} */
let refresh;

export const gradebook = {
  /** The query of what the teacher has set. Empty outside a SCORM export. */
  assignment: (isScorm && flags.query) || "",
  /** The game's own score that earns full marks, or 0. */
  target: Number(flags.target ?? 0),
  /** Of 100. Python decides whether a score is a pass. */
  pass_mark: Number(flags.pass ?? 0),
  /** Wait for this before reading `storage` or the resume texts. */
  ready: storage.ready.then(() => {
    isReady = true;
    if (launch) recover(launch);
    save();
  }),

  /** The pupil's name, if the LMS has given it. */
  name: () => launch?.name ?? "",

  /** This attempt's resume texts, for Python to merge: the LMS's, and the browser's copy. */
  resumes() {
    const texts = [launch?.resume, readCopy(attempt)?.resume, entry.resume];
    return /** @type {string[]} */ ([...new Set(texts.filter(Boolean))]);
  },

  /**
   * Before each commit, let the page merge `resumes()` and then call `keep` and `report`. Another
   * tab, or an LMS that answered late, may have brought a text that the page has not seen.
   * @param {() => void} merge
   */
  beforeCommit(merge) {
    refresh = merge;
    saveSoon();
  },

  /**
   * A worse score or status never replaces a better one.
   * @param {number} score from 0 to 100 @param {string} status one of STATUSES
   */
  report(score, status) {
    improve({ score: String(Math.floor(score)), status });
    hasNews ||= !isSaving;
    saveSoon();
  },

  /** False if it is too long to keep. @param {string} text */
  keep(text) {
    if (text.length > MAX_RESUME) return false;
    entry.resume = text;
    saveSoon();
    return true;
  },

  saveSoon,
  saveAfterTyping: () => isScorm && saveAfter(AFTER_TYPING),
};

/** @param {{score: string, status: string}} other */
function improve({ score, status }) {
  if (Number.parseFloat(score) > Number(entry.score || -1)) entry.score = String(Number(score));
  if (STATUSES.indexOf(status) > STATUSES.indexOf(entry.status)) entry.status = status;
}

/** A score and the resume text that goes with it share one commit. */
function saveSoon() {
  if (isDue || isSaving) return;
  isDue = true;
  queueMicrotask(save);
}

/** @param {number} ms */
function saveAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => (performance.now() - lastKey < QUIET ? saveAfter(QUIET) : save()), ms);
}

function save(isLeaving = false) {
  isDue = false;
  if (!isScorm || !isReady) return;
  clearTimeout(timer);
  if (!launch) {
    launch = start();
    if (launch) recover(launch);
  }
  if (launch && update(launch, isLeaving)) {
    if (!launch.forCredit) showNoCredit(hasNews || failures > 0);
    else if (hasNews || failures) showRecorded(entry, gradebook.pass_mark);
    [failures, hasNews] = [0, false];
  } else {
    if (!document.hidden) showUnrecorded();
    // Looking for an LMS that is not there yet costs nothing, so that wait does not grow.
    saveAfter(launch ? Math.min(FIRST_RETRY * 2 ** failures, LAST_RETRY) : FIRST_RETRY);
    failures += 1;
  }
}

/** Connect, and begin from what the LMS has on record. */
function start() {
  const found = connect();
  if (!found) return undefined;
  storage.usePupil(found.pupil);
  attempt = attemptId(found);
  improve(found);
  confirmed = { score: entry.score, status: found.attempt === attempt ? found.status : undefined };
  // Moodle takes an attempt with no status for a completed one, so this cannot wait.
  if (send(entry)) confirmed = { ...entry };
  else failures += 1;
  return found;
}

/** Find out whether an earlier launch left something to send. @param {Launch} launch */
function recover(launch) {
  if (launch.attempt !== attempt) claimUnconfirmed(attempt, launch);
  const copy = readCopy(attempt);
  // If only our frame was loaded again, the LMS has repeated what we last told it, stored or not.
  if (copy && copy.loaded === launch.loaded) {
    confirmed = { status: copy.confirmed };
    entry.resume ||= launch.resume;
    failures += 1;
  }
}

/**
 * Bring the browser's copy and the LMS up to date. True if the LMS has confirmed all of it.
 * @param {Launch} launch @param {boolean} isLeaving
 */
function update({ forCredit, loaded }, isLeaving) {
  isSaving = true;
  try {
    if (flags.state !== "error") refresh?.();
  } finally {
    isSaving = false;
  }
  const copy = readCopy(attempt);
  if (copy) improve(copy);
  const resume = entry.resume || copy?.resume || "";
  const keepCopy = () =>
    forCredit && writeCopy(attempt, { ...entry, resume, confirmed: confirmed.status, loaded });
  keepCopy();

  hasNews ||= entry.score !== confirmed.score;
  const isChanged = entry.status !== confirmed.status || entry.resume !== confirmed.resume;
  if (!(isChanged || hasNews || failures || isLeaving)) return true;
  // Two commits from a page that is closing could reach the server in the wrong order.
  const mustResend = failures > 0 && !isLeaving && !document.hidden;
  const isConfirmed = mustResend ? resend() : send(entry) && !failures;
  if (isConfirmed) {
    confirmed = { ...entry };
    keepCopy();
  }
  return isConfirmed;
}

/**
 * Moodle sends only the values that changed since the last commit, even if that one failed.
 * So we first commit values that are a little different. It compares scores as numbers.
 */
function resend() {
  const isNewScore = entry.score && entry.score !== confirmed.score;
  const nearly = {
    status: STATUSES.find((status) => status === confirmed.status) ?? "incomplete",
    score: isNewScore ? Math.abs(Number(entry.score) - 0.01).toFixed(2) : entry.score,
    resume: entry.resume && `${entry.resume} `,
  };
  return send(nearly, `${attempt} `) && send(entry);
}

/** @param {Entry} entry */
const send = ({ status, score, resume }, id = attempt) =>
  commit({
    "core.lesson_location": id,
    ...(score && { "core.score.min": "0", "core.score.max": "100", "core.score.raw": score }),
    "core.lesson_status": status,
    "core.session_time": timespan(performance.now()),
    "core.exit": "suspend", // or the LMS may start the next visit from nothing
    ...(resume && { suspend_data: resume }),
  });

if (isScorm) {
  launch = start();
  const keyPressed = () => {
    lastKey = performance.now();
  };
  addEventListener("keydown", keyPressed, { capture: true });
  document.addEventListener("visibilitychange", saveSoon);
  addEventListener("online", saveSoon);
  addEventListener("pagehide", ({ persisted }) => {
    save(true);
    // After "Try again" the page comes straight back, and an LMS need not connect twice.
    if (!persisted && flags.state !== "error") finish();
  });
}
