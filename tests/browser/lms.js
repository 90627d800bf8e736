// The browser's side of an LMS. scorm-again checks each call, and so do SCORM 1.2's own limits,
// which are stricter. The rest behaves as Moodle does: see its mod/scorm/request.js,
// mod/scorm/datamodels/scorm_12.js and core/storage_validation.

const { record, login, session } = JSON.parse(document.getElementById("launch").textContent);

// Each new login clears the origin's localStorage.
if (localStorage.login !== String(login)) localStorage.clear();
localStorage.login = login;

/** After LMSFinish, a frame that is loaded again can connect again. It gets what was last set. */
function newReference() {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromFlattenedJSON(record);
  return api;
}
let reference = newReference();

const isScore = (value) => /^\d{1,3}(\.\d{1,2})?$/.test(value) && Number(value) <= 100;
const LIMITS = {
  "cmi.core.lesson_status": (value) => ["incomplete", "failed", "passed"].includes(value),
  "cmi.core.score.raw": isScore,
  "cmi.core.score.min": isScore,
  "cmi.core.score.max": isScore,
  "cmi.core.session_time": (value) => /^\d{2,4}:[0-5]\d:[0-5]\d(\.\d{1,2})?$/.test(value),
  "cmi.core.lesson_location": (value) => /^[ -~]{0,255}$/.test(value),
  "cmi.core.exit": (value) => value === "suspend",
  "cmi.suspend_data": (value) => /^[ -~]{0,4096}$/.test(value),
};
let changes = {};

/** Any console error fails the test. */
function checked(name, ...values) {
  const answer = reference[name](...values);
  if (reference.LMSGetLastError() !== "0") console.error(`scorm-again refused ${name}(${values})`);
  return answer;
}

let isClosing = false;
for (const name of ["beforeunload", "pagehide"]) {
  addEventListener(name, () => {
    isClosing = true;
  });
}

/** It sends only what changed, and forgets that even if the request fails. */
function store() {
  const body = JSON.stringify({ session, changes });
  changes = {};
  if (!isClosing && !document.hidden) {
    try {
      const request = new XMLHttpRequest();
      request.open("POST", "commit", false);
      request.send(body);
      return String(request.responseText === "true");
    } catch {
      // The beacon is the last try.
    }
  }
  return String(navigator.sendBeacon("commit", body)); // true unless it cannot even be queued
}

window.API = {
  LMSInitialize(empty) {
    if (window.finished) [reference, window.finished] = [newReference(), false];
    return reference.LMSInitialize(empty);
  },
  LMSGetLastError: () => reference.LMSGetLastError(),
  LMSGetValue: (name) => checked("LMSGetValue", name),
  LMSFinish(empty) {
    window.finished = true;
    if (!record["cmi.core.lesson_status"]) changes["cmi.core.lesson_status"] = "completed";
    checked("LMSFinish", empty);
    return store();
  },
  LMSSetValue(name, value) {
    if (typeof value !== "string" || !LIMITS[name](value)) console.error(`${name} is ${value}`);
    const kept = name.includes(".score.") ? String(Number(value)) : value; // so 50.00 is 50
    if (record[name] !== kept) record[name] = changes[name] = kept;
    return checked("LMSSetValue", name, value);
  },
  LMSCommit(empty) {
    checked("LMSCommit", empty);
    return store();
  },
};
