// Where studio.html starts: load Python, and open what the address names, or else the last project.

import "./words.js";
import { warmUpSandbox } from "../player/game-sandbox.js";
import { linkFilesReady } from "../runtime/dropped.js";
import { postToHost } from "../runtime/embedding.js";
import { python } from "../runtime/python.js";
import { pageQuery } from "../runtime/query.js";
import { byId, flags } from "../ui/dom.js";
import { keepLanguage } from "../ui/language.js";
import { showError } from "../ui/status.js";
import { translatePage } from "../ui/words.js";
import { startFiles } from "./files.js";
import { openExample, startGallery } from "./gallery.js";
import { startHelp } from "./help/panel.js";
import { takeBackLevels } from "./levels.js";
import { attempt } from "./notes.js";
import { acceptFiles, openCarried, openLinked, startDownloads } from "./open-files.js";
import {
  currentProject,
  openProject,
  playableProject,
  refresh,
  show,
  startProject,
} from "./project.js";
import { ask, startPython } from "./python.js";
import { startRunning } from "./running.js";
import { shareProject } from "./sharing.js";

linkFilesReady.catch(() => {}); // reported if the address asks for one of its files

async function start() {
  await python();
  warmUpSandbox(); // it has a thread of its own, so it starts while the project opens
  await startPython();
  startProject();
  startHelp(() => currentProject()?.files ?? []);
  startGallery();
  startRunning({
    project: playableProject,
    onStarted: (code) => ask("project.keep_version", code),
    commands: { share: shareProject },
  });
  byId("show-share").onclick = shareProject;
  startFiles();
  startDownloads();
  await openAddress();
  addEventListener("popstate", openAddress);
  flags.state = "editing";
  postToHost({ type: "ready" });
  ask("tidy");
}

async function openAddress() {
  const query = pageQuery();
  await attempt(() => {
    if (query.example?.trim()) return openExample(query.example);
    if (query.carried) return openCarried(query.carried);
    if (query.open) return openLinked(query.open);
    if (!query.gallery) return openProject(query.project);
    ask("close");
    return show();
  });
  if (!flags.view) {
    flags.view = "gallery"; // that was refused, and a note says why
    await refresh();
  }
  await attempt(takeBackLevels);
}

translatePage();
byId("home-link").setAttribute("href", keepLanguage("./"));
const ready = start();
ready.catch((error) => showError(error));
acceptFiles(ready);
