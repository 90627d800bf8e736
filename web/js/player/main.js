// Where index.html starts: load Python, let it open a game, then play. The same Python opens every
// later game.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Offer, Query } from "../runtime/types.js" */

import { contents } from "../runtime/cache.js";
import { connect } from "../runtime/calls.js";
import { acceptFiles, isDropped, linkFilesReady } from "../runtime/dropped.js";
import { prefetch } from "../runtime/files.js";
import { withTimeout } from "../runtime/network.js";
import { loadMessages } from "../runtime/parts.js";
import { host, python } from "../runtime/python.js";
import { goTo, pageQuery } from "../runtime/query.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { announceChanges } from "../ui/announcer.js";
import { byId, flags } from "../ui/dom.js";
import { askForGuide } from "../ui/guide.js";
import { linkTo, MAX_ADDRESS, share } from "../ui/share.js";
import { readSource, remix, showSource } from "../ui/source.js";
import { needsGuide, Problem, paintLoading, showError, showProgress } from "../ui/status.js";
import { say, translatePage } from "../ui/words.js";
import { ClassRace } from "./class-race.js";
import { warmUpSandbox } from "./game-sandbox.js";
import {
  copyDroppedFiles,
  keepInHistory,
  keptInHistory,
  opensDropped,
  restoreDroppedFiles,
  showInAddress,
} from "./history.js";
import { goHome, requestedGame, showHome } from "./home.js";
import { cachePictures } from "./levels.js";
import { createPlayer } from "./player.js";

python().catch((error) => showError(error));
translatePage();
announceChanges(byId("message"), () => byId("status").offsetHeight > 0);
/** @type {Query} */
const first = requestedGame() ?? {};
let current = first;
/** @type {{query: Query, files: import("./history.js").Copies} | undefined} */
let lastGood;
let hideHome = () => {};
/** @type {ReturnType<typeof createPlayer> | undefined} */
let player;
/** @type {Offer[]} */
let offers = [];

/** Gives nothing if something else was opened meanwhile. @param {Query} query */
async function open(query) {
  current = query;
  stop();
  flags.state = "loading";
  const builtIn =
    !query.level && !query.day && !flags.query && Object.hasOwn(contents.prefetch, query.game);
  if (builtIn) {
    await host.rest(); // so that Python's own parts are asked for first
    prefetch(contents.prefetch[query.game]);
  }
  if (query.game === "own") warmUpSandbox(); // side by side with the page's own Python
  await Promise.all([python(), linkFilesReady, gradebook.ready]);
  if (query.run) await withTimeout(loadMessages()); // in case the run is refused
  if (builtIn && !player) showProgress("loading.level", 0.95);
  else await paintLoading();

  const hasMoved = ["game", "level", "seed", "day"].some((name) => query[name] !== first[name]);
  const opened = await connect("player.page.start", {
    ...query,
    ...(query.day?.trim().toLowerCase() === "today" && { day: today() }),
    back: String(hasMoved),
    page: parent === window ? "top" : "frame",
    edit: pageQuery().edit || String(parent === window),
  });
  const files = opensDropped(query) ? await copyDroppedFiles() : [];
  if (query !== current) return void opened.destroy();
  lastGood = { query, files };
  play(opened);
  return lastGood;
}

/** @param {PythonObject} session */
function play(session) {
  player ??= createPlayer({ commands, openLink, onBatch });
  player.play(session);
}

function stop() {
  hideHome();
  player?.stop();
}

/** The date where the player is, as 2030-12-31. Python reads no clock. */
function today() {
  const now = new Date();
  const date = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return new Date(date).toISOString().slice(0, 10);
}

/**
 * Open a link from a menu or a card, and put it in the browser's history.
 * @param {Query} link @param {boolean} isNew false for a return to what was open already
 */
async function openLink(link, isNew = true) {
  const { home = "1", look } = current;
  const { play, home: _, export: __, lang, ...chosen } = link;
  const query = { ...chosen, ...(look && { look }), ...languageQuery() };
  if (!opensDropped(link)) showInAddress(query, isNew);
  try {
    const good = await open({ home, ...query, export: flags.export ?? "", ...(play && { play }) });
    if (good && opensDropped(link)) keepInHistory(chosen, good.files, isNew);
  } catch (error) {
    showError(error, lastGood || opensDropped(link) ? goBack : undefined);
    if (needsGuide(error)) guide(isNew && opensDropped(link));
  }
}

/** Ask where the picture's maze is, and open it again. @param {boolean} isNew to the history */
async function guide(isNew = false) {
  const asked = current;
  const guided = await askForGuide(asked).catch(showErrorWithWayBack);
  if (!guided || current !== asked) return;
  // A run or a score to beat belongs to the maze as it was.
  const { game = "", level, crop, start, finish } = guided;
  const link = Object.entries({ game, level, crop, start, finish }).filter(([, value]) => value);
  await openLink({ game, ...Object.fromEntries(link) }, isNew);
}

/** To the last thing that could be opened, with the files that it had then. */
function goBack() {
  if (!lastGood) return goHome();
  restoreDroppedFiles(lastGood.files);
  openLink({ ...lastGood.query, play: "" }, false);
}

/** Settings may have changed the address's `lang=`. @returns {Query} */
function languageQuery() {
  const { lang } = pageQuery();
  return lang ? { lang } : {};
}

async function start() {
  const kept = keptInHistory();
  if (kept) {
    await linkFilesReady;
    restoreDroppedFiles(kept.files);
    await openLink(kept.link, false);
  } else if (requestedGame()) await open(current);
  else hideHome = showHome(python(), openLink);
}

/** @param {Batch} batch */
function onBatch(batch) {
  offers = batch.offers ?? offers;
  if (batch.levels) cachePictures(batch.levels);
  classRace.onBatch(batch);
}

async function edit() {
  const offer = offers.find(({ current }) => current) ?? offers[0];
  const { game, look, ...query } = offer.query;
  const link = await linkTo("editor.html", { ...query, from: wayBack(offer) }, offer.files);
  if (link.length > MAX_ADDRESS) throw new Problem(say("share.too-large-to-edit"));
  goTo(link);
}

/** The query that opens this game again. A random maze keeps its seed, and a campaign its levels. @param {Offer} offer */
function wayBack({ query, files }) {
  const {
    play,
    run,
    name,
    course,
    watch,
    export: _,
    ...opened
  } = { ...current, ...(current.level && query), ...languageQuery() };
  const kept = Object.entries(opened).filter(
    ([, value]) => !isDropped(value) || files.includes(value),
  );
  return String(new URLSearchParams(kept));
}

/** @param {unknown} error */
const showErrorWithWayBack = (error) => showError(error, goBack);

/** @param {string} level */
const openDropped = (level) => openLink({ game: flags.game ?? current.game ?? "", level });
const classRace = new ClassRace({
  openLink,
  play,
  stop,
  command: (name) => player?.command(name),
  leave: goBack,
  onError: showErrorWithWayBack,
});
if (flags.export !== "scorm") classRace.listenForLinks();
const commands = {
  home: goHome,
  return: () => openLink(first),
  file:
    flags.export === "scorm"
      ? () => {}
      : acceptFiles(openDropped, (files) => classRace.accept(files)),
  "watch-run": () => open({ ...current, watch: "1" }).catch(showErrorWithWayBack),
  "race-run": () =>
    open({ ...current, watch: "", autoplay: "", play: "1" }).catch(showErrorWithWayBack),
  guide: () => guide(),
  share: () => share(...offers),
  edit: () => edit().catch(showErrorWithWayBack),
  code: () => readSource(current).then(showSource).catch(showErrorWithWayBack),
  remix: () => readSource(current).then(remix).catch(showErrorWithWayBack),
};
addEventListener("popstate", () => location.reload());
start().catch((error) => {
  showError(error);
  if (needsGuide(error)) guide();
});
