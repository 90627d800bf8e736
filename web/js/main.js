// Where the page starts: load Python, let it open a game, then play. Python stays when another opens.
/** @import { Query } from "./types.js" */

import { flags } from "./dom.js";
import { acceptFiles, isDropped } from "./dropped.js";
import { askedFor, goHome, showHome } from "./home.js";
import { host } from "./host.js";
import { newPlayer } from "./player.js";
import { startPython } from "./runtime.js";
import { Problem, showError, showProgress } from "./status.js";
import { watchdog } from "./watchdog.js";
import { say, translatePage } from "./words.js";

translatePage();
const python =
  location.protocol === "file:" ? Promise.reject(new Problem(say("error.file"))) : startPython();
/** @type {Query} */
let current = askedFor() ?? {};
/** @type {Query | undefined} */
let lastGood;
let leaveHome = () => {};
/** @type {ReturnType<typeof newPlayer> | undefined} */
let player;

/** @param {Query} query */
async function open(query) {
  current = query;
  leaveHome();
  player?.stop();
  flags.state = "loading";
  const pyodide = await python;
  showProgress("loading.level", 0.95);
  await new Promise((shown) => setTimeout(shown, 20));

  const page = pyodide.pyimport("pyengine.bridge.page");
  const stopEndlessLoops = () => pyodide.setInterruptBuffer(watchdog());
  const opened = await page.start(JSON.stringify(query), { ...host, stopEndlessLoops });
  page.destroy();
  if (typeof opened === "string") throw new Problem(opened);
  if (query !== current) return opened.destroy(); // something else was opened meanwhile
  lastGood = query;
  player ??= newPlayer({ goHome, pickFiles, follow });
  player.play(opened);
}

/** Open a link from a menu or a card, and let the address bar show it. @param {Query} link */
function follow(link) {
  const { home = "1", look, lang } = current;
  const { play, home: _, ...chosen } = link;
  const lasting = { ...chosen, ...(look && { look }), ...(lang && { lang }) };
  if (!isDropped(link.level)) history.pushState(null, "", `?${new URLSearchParams(lasting)}`);
  // If it cannot be opened, the way back leads to the last thing that could: a dropped file, say.
  const back = lastGood && (() => follow({ ...lastGood, play: "" }));
  open({ home, ...lasting, ...(play && { play }) }).catch((error) => showError(error, back));
}

const pickFiles = acceptFiles((level) => follow({ game: flags.game ?? current.game ?? "", level }));
addEventListener("popstate", () => location.reload());
python.catch((error) => showError(error));
if (askedFor()) open(current).catch((error) => showError(error));
else leaveHome = showHome(python, follow);
