// A still picture of an author's game, for a gallery. It is the game's first drawing as JSON, and
// only a sandbox's frame ever shows it.
/** @import { Batch, Report } from "../runtime/types.js" */
/** @import { Project } from "./projects.js" */

import { isChromium } from "../runtime/browser.js";
import { connect } from "../runtime/calls.js";
import { droppedAddress } from "../runtime/dropped.js";
import { fetchFile } from "../runtime/files.js";
import { partText } from "../runtime/parts.js";
import { host } from "../runtime/python.js";
import { sandboxFrame } from "../sandbox/sandbox.js";
import { make } from "../ui/dom.js";
import { spell } from "../ui/words.js";
import { gameProblem, loadGame, runJob } from "./game-sandbox.js";
import { Input } from "./input/input.js";

const SIZE = [640, 400]; // px

/**
 * Run a game's set-up, and play no tick. Throws a GameProblem if the game is broken.
 * @param {Project} project @returns {Promise<{title: string, about: string, picture: string}>}
 */
export async function takePicture({ script, files }) {
  const request = { game: "own", script: droppedAddress(script), seed: "1" };
  const session = await connect("player.page.start_run", request, hostWith(files));
  /** @type {Report} */
  const report = {
    ...new Input().take(),
    time: 0,
    size: SIZE,
    commands: [],
    chromium: isChromium,
    reduced_motion: true,
  };
  let sandbox;
  try {
    const first = session.call("frame", report).sandbox;
    sandbox = await loadGame(first.files);
    const { outcome, still = "" } = await runJob(sandbox, first.job, true);
    const { error } = /** @type {Batch} */ (session.call("receive", outcome));
    if (error) throw gameProblem(error);
    const { title, about } = session.call("heading");
    return { title: spell(title), about: spell(about), picture: still };
  } finally {
    sandbox?.destroy();
    session.destroy();
  }
}

/**
 * The browser, with these files in place of the dropped ones, which may be a game that is being played.
 * @param {Project["files"]} files @returns {typeof host}
 */
function hostWith(files) {
  const list = [...files].map(([name, content]) => new File([content], name));
  return {
    ...host,
    fetch: (address, limit) => fetchFile(address, limit, list),
    dropped: () => JSON.stringify([...files.keys()].map(droppedAddress)),
  };
}

/** An element as wide as its parent. @param {string} picture from `takePicture` */
export function showPicture(picture) {
  const box = make("div", { className: "still" });
  box.style.aspectRatio = SIZE.join("/");
  partText("frame").then((html) => box.append(sandboxFrame(html, { still: picture, size: SIZE })));
  return box;
}
