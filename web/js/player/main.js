// Where the page starts: load Python, let it open a game, then play. Python stays when another opens.
/** @import { Batch, Offer, Query } from "../runtime/types.js" */

import { contents } from "../runtime/cache.js";
import { connect } from "../runtime/calls.js";
import { acceptFiles, isDropped, linkFilesReady } from "../runtime/dropped.js";
import { fetchAhead } from "../runtime/files.js";
import { python } from "../runtime/python.js";
import { gradebook } from "../runtime/scorm/gradebook.js";
import { announceChanges } from "../ui/announcer.js";
import { byId, flags } from "../ui/dom.js";
import { linkTo, MAX_ADDRESS, share } from "../ui/share.js";
import { Problem, showError, showProgress } from "../ui/status.js";
import { say, translatePage } from "../ui/words.js";
import { askedFor, goHome, showHome } from "./home.js";
import { createPlayer } from "./player.js";

python().catch((error) => showError(error));
translatePage();
announceChanges(byId("message"), () => byId("status").offsetHeight > 0);
/** @type {Query} */
const first = askedFor() ?? {};
let current = first;
/** @type {Query | undefined} */
let lastGood;
let leaveHome = () => {};
/** @type {ReturnType<typeof createPlayer> | undefined} */
let player;
/** @type {Offer[]} */
let offers = [];

/** @param {Query} query */
async function open(query) {
  current = query;
  leaveHome();
  player?.stop();
  flags.state = "loading";
  const builtIn = !query.level && !flags.query && Object.hasOwn(contents.ahead, query.game);
  if (builtIn) fetchAhead(contents.ahead[query.game]);
  await Promise.all([python(), linkFilesReady, gradebook.ready]);
  showProgress("loading.level", 0.95);
  if (player) await new Promise((shown) => setTimeout(shown, 20)); // the loading screen is new

  const strayed = query.game !== first.game || query.level !== first.level;
  const opened = await connect("player.page.start", { ...query, strayed: String(strayed) });
  if (query !== current) return opened.destroy(); // something else was opened meanwhile
  lastGood = query;
  player ??= createPlayer({ commands, follow, heard });
  player.play(opened);
}

/** Open a link from a menu or a card, and let the address bar show it. @param {Query} link */
function follow(link) {
  const { home = "1", look, lang } = current;
  const { play, home: _, ...chosen } = link;
  const lasting = { ...chosen, ...(look && { look }), ...(lang && { lang }) };
  if (!isDropped(link.level) && !flags.export)
    history.pushState(null, "", `?${new URLSearchParams(lasting)}`);
  // If it cannot be opened, the way back leads to the last thing that could: a dropped file, say.
  const back = lastGood && (() => follow({ ...lastGood, play: "" }));
  open({ home, ...lasting, export: flags.export ?? "", ...(play && { play }) }).catch((error) =>
    showError(error, back),
  );
}

/** @param {Batch} batch */
function heard(batch) {
  offers = batch.offers ?? offers;
}

async function edit() {
  const { game, look, ...query } = offers[0].query;
  if (current.lang) query.lang = current.lang;
  const link = await linkTo("editor.html", query, offers[0].files);
  if (link.length > MAX_ADDRESS) throw new Problem(say("share.too-large-to-edit"));
  location.assign(link);
}

/** @param {string} level */
const openDropped = (level) => follow({ game: flags.game ?? current.game ?? "", level });
const commands = {
  home: goHome,
  return: () => follow(first),
  file: flags.export === "scorm" ? () => {} : acceptFiles(openDropped),
  share: () => share(...offers),
  edit: () => edit().catch((error) => showError(error, () => follow({ ...current, play: "" }))),
};
addEventListener("popstate", () => location.reload());
if (askedFor()) open(current).catch((error) => showError(error));
else leaveHome = showHome(python(), follow);
