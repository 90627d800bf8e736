// Where the page starts: load Python, let it open the game, then play.

import { chooseGame } from "./home.js";
import { host } from "./host.js";
import { play } from "./player.js";
import { startPython } from "./runtime.js";
import { Problem, showError } from "./status.js";
import { watchdog } from "./watchdog.js";
import { say, translatePage } from "./words.js";

async function main() {
  translatePage();
  if (location.protocol === "file:") throw new Problem(say("error.file"));
  const python = startPython();
  const query = await chooseGame(python);
  const pyodide = await python;
  const page = pyodide.pyimport("pyengine.bridge.page");
  const stopEndlessLoops = () => pyodide.setInterruptBuffer(watchdog());
  const opened = await page.start(JSON.stringify(query), { ...host, stopEndlessLoops });
  page.destroy();
  if (typeof opened === "string") throw new Problem(opened);
  play(opened);
}

main().catch(showError);
