// Runs pupils' programs. Each gets a Python of its own, so none can leave a mark on the next.
// To make that quick, Python starts only once: every cell is a copy of that first one's memory.
// And a spare cell is made ready while the pupil is typing.
/** @import { Kit } from "./sandbox.worker.js" */

import { partBytes } from "../runtime/parts.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { Cell } from "./cell.js";

// Time decides no verdict. These only say when to give up on a try.
const [FIRST_TRY, SECOND_TRY, LONGEST_TRY] = [5000, 10_000, 40_000]; // ms
// A slow computer starts a cell slowly too. Its second try lasts as long as this many starts.
const STARTS_PER_TRY = 16;
const LONGEST_OUTCOME = 8e6; // characters

/** @type {Promise<{script: string, kit: Kit}> | undefined} */
let mould;
/** @type {Promise<Cell> | undefined} */
let spare;

/** Have a cell ready for the next program. If that fails, `runInSandbox` will say why. */
export function warmUp() {
  spare ??= newCell();
  spare.catch(() => {});
}

/**
 * Throws a Problem if the sandbox cannot start.
 * @param {string} job @param {AbortSignal} stop @param {() => void} onRetry
 * @returns {Promise<string | undefined>} the outcome: empty after a crash, none if no try finished
 */
export async function runInSandbox(job, stop, onRetry) {
  const outcome = await tryOnce(job, () => FIRST_TRY, stop).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return undefined;
  });
  if (outcome !== undefined || stop.aborted) return outcome;
  onRetry();
  // If the browser has ended one cell's process, the spare went with it, and nobody is told.
  discard(spare);
  spare = undefined;
  return tryOnce(job, secondTryLimit, stop);
}

/** @param {Cell} cell */
const secondTryLimit = ({ startTime }) =>
  Math.min(Math.max(STARTS_PER_TRY * startTime, SECOND_TRY), LONGEST_TRY);

/** @param {string} job @param {(cell: Cell) => number} limit in ms @param {AbortSignal} stop */
async function tryOnce(job, limit, stop) {
  const taken = takeCell();
  /** @type {() => void} */
  let onStop = () => {};
  /** @type {Promise<undefined>} */
  const stopped = new Promise((resolve) => {
    onStop = () => resolve(undefined);
  });
  stop.addEventListener("abort", onStop);
  try {
    const cell = await Promise.race([taken, stopped]);
    if (!cell) return undefined;
    const answer = await Promise.race([cell.ask(job, limit(cell)), stopped]);
    if (!answer || answer.problem) return undefined;
    const { outcome } = answer;
    return typeof outcome === "string" && outcome.length <= LONGEST_OUTCOME ? outcome : "";
  } finally {
    stop.removeEventListener("abort", onStop);
    discard(taken);
  }
}

async function takeCell() {
  const waiting = spare;
  spare = undefined;
  const cell = await waiting?.catch(() => undefined);
  return cell && !cell.isDestroyed ? cell : newCell();
}

/** @param {Promise<Cell> | undefined} cell */
const discard = (cell) => cell?.then((ready) => ready.destroy()).catch(() => {});

async function newCell() {
  mould ??= makeMould();
  try {
    const { script, kit } = await mould;
    const cell = new Cell(script, kit);
    await started(cell);
    return cell;
  } catch (error) {
    mould = undefined; // so that the next Run tries afresh
    throw error;
  }
}

async function makeMould() {
  const [script, glue, wasm, library, pupil, stdlib] = await Promise.all([
    partBytes("sandbox").then(scriptUrl),
    partBytes("glue").then(scriptUrl),
    partBytes("wasm"),
    partBytes("library"),
    partBytes("pupil"),
    partBytes("stdlib"),
  ]);
  const kit = { glue, wasm, library, packs: { pupil, stdlib } };
  const first = new Cell(script, kit);
  const { snapshot } = await started(first);
  first.destroy();
  return { script, kit: { ...kit, snapshot } };
}

/** @param {Cell} cell */
async function started(cell) {
  const answer = await cell.started;
  if (!answer.problem) return answer;
  cell.destroy();
  throw new Problem(say("lesson.no-sandbox", { cause: answer.problem }));
}

/** @param {ArrayBuffer} script @returns {Promise<string>} */
function scriptUrl(script) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([script], { type: "text/javascript" }));
  });
}
