// Carries jobs to an author's game in the sandbox, and its outcomes back. pyengine/bridge/sandbox/
// has both ends. Each new game gets a new sandbox, whose frame lies under the page's own controls.
/** @import { Batch, Job } from "../runtime/types.js" */
/** @import { Reply, Sandbox } from "../sandbox/sandbox.js" */

import mistakesPhrases from "phrases:mistakes";
import { loadMessages } from "../runtime/parts.js";
import { SandboxPool } from "../sandbox/pool.js";
import { stopSounds } from "../ui/audio.js";
import { byId, isPlaying, make } from "../ui/dom.js";
import { Problem } from "../ui/status.js";
import { addWords, say, spell } from "../ui/words.js";
import { hasKeys } from "./focus.js";

const LOAD_TIMEOUT = 90_000; // ms to install a game's wheels
// The worker's own watchdog comes sooner, and knows the line. This is for code that it cannot stop.
const JOB_TIMEOUT = 15_000; // ms
const SLOW_START = 500; // ms
const OVERLAP_TIME = 300; // ms for which the last game's picture stays under the new one

/** The phrase for each problem that a sandbox may have. @type {Map<string, string>} */
const PROBLEMS = new Map([
  ["timeout", "mistake.game-endless"],
  ["memory", "mistake.memory"],
  ["recursion", "mistake.recursion"],
  ["drawing", "own.draws-too-much"],
]);

addWords(mistakesPhrases);
const frames = make("div", { id: "sandboxes" });
byId("container").before(frames);
const pool = new SandboxPool("game", frames);

export function warmUpSandbox() {
  pool.warmUp();
  loadMessages();
}

/** What ended an author's game. */
export class GameProblem extends Problem {
  /** In the author's script. @type {number | null} */
  line = null;
  /** The parts of its message, if Python made it. @type {import("../runtime/types.js").Words} */
  words = "";
}

/** @param {NonNullable<Batch["error"]>} error */
export function gameProblem({ words, line }) {
  try {
    return Object.assign(new GameProblem(spell(words)), { line, words });
  } catch {
    return new GameProblem(say("own.crashed")); // the game has named a phrase that we do not have
  }
}

/** Throws the reply's problem, if it has one. @param {Reply} reply */
function checked(reply) {
  if (reply.problem) throw new GameProblem(say(PROBLEMS.get(reply.problem) ?? "own.crashed"));
  return reply;
}

/** A new sandbox that has a game's files, and has run none of them. @param {string} files */
export async function loadGame(files) {
  const [sandbox] = await Promise.all([pool.take(), loadMessages()]);
  const reply = await sandbox.run(files, LOAD_TIMEOUT);
  if (reply.problem) sandbox.destroy();
  checked(reply);
  return sandbox;
}

/** @param {Sandbox} sandbox @param {string} job @param {boolean} [asStill] */
export const runJob = (sandbox, job, asStill) =>
  sandbox.run(job, JOB_TIMEOUT, asStill).then(checked);

/** The sandbox of the game that is being played. */
export class GameSandbox {
  isStarting = false;
  #listeners;
  /** @type {Sandbox | undefined} */
  #current;
  /** Ended games, whose pictures still show. @type {Sandbox[]} */
  #ended = [];
  /** Goes up whenever a game ends, so that what comes late from it is ignored. */
  #generation = 0;

  /**
   * @param {object} listeners
   * @param {(outcome: string) => void} listeners.onOutcome
   * @param {(error: unknown) => void} listeners.onError
   * @param {() => void} listeners.onSlowStart
   */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @param {Job} job */
  async send({ job, files }) {
    if (files) this.stop();
    const generation = this.#generation;
    const isWanted = () => generation === this.#generation;
    try {
      if (files) await this.#start(files, isWanted);
      if (!this.#current || !isWanted()) return;
      const { outcome } = await runJob(this.#current, job);
      if (!isWanted()) return;
      if (files) this.#started();
      this.#listeners.onOutcome(outcome ?? "");
    } catch (error) {
      if (isWanted()) this.#listeners.onError(error);
    }
  }

  /** @param {string} files @param {() => boolean} isWanted */
  async #start(files, isWanted) {
    this.isStarting = true;
    setTimeout(() => isWanted() && this.isStarting && this.#listeners.onSlowStart(), SLOW_START);
    const sandbox = await loadGame(files);
    if (!isWanted()) return sandbox.destroy();
    this.#current = sandbox;
    sandbox.frame.hidden = false;
  }

  #started() {
    this.isStarting = false;
    const covered = [...this.#ended];
    setTimeout(() => this.#remove(covered), OVERLAP_TIME);
  }

  /** Start the next game's sandbox, unless that would make this one stutter under a player's hands. */
  prepareNext() {
    if (this.#current && !(isPlaying() && hasKeys())) pool.warmUp();
  }

  /** End the game. Its last picture stays. */
  stop() {
    this.#generation++;
    this.isStarting = false;
    if (!this.#current) return;
    this.#current.stop();
    this.#ended.push(this.#current);
    this.#current = undefined;
    stopSounds();
  }

  /** End the game, and take its picture away. */
  clear() {
    this.stop();
    this.#remove(this.#ended);
  }

  /** @param {Sandbox[]} sandboxes */
  #remove(sandboxes) {
    for (const sandbox of sandboxes) sandbox.destroy();
    this.#ended = this.#ended.filter((sandbox) => !sandboxes.includes(sandbox));
  }
}
