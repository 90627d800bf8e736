// Runs that are dropped or pasted on a game. One is a friend's challenge, and opens at once. More
// are a class's, and get a ranked table. pyengine/bridge/class_race/ is the other end.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Batch, Query, Words } from "../runtime/types.js" */
/** @import { NamedFile } from "../ui/drops.js" */

import racePhrases from "phrases:race";
import zipPhrases from "phrases:zips";
import { connect } from "../runtime/calls.js";
import { unpackLinkFiles } from "../runtime/dropped.js";
import { loadPack } from "../runtime/python.js";
import { openDialog } from "../ui/dialog.js";
import { flags, make } from "../ui/dom.js";
import { MAX_CARRIED, pickFiles } from "../ui/drops.js";
import { saveFile } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { addWords, language, say, spell, withoutIsolates, write } from "../ui/words.js";
import { RacerPanel } from "./watching.js";

addWords(racePhrases);
addWords(zipPhrases);

/**
 * @typedef {{name: string, file: string, note: Words, rank?: number, score?: number,
 *   seconds?: number, time?: string}} Row
 * @typedef {{heats: {title: Words, rows: Row[]}[], unranked: Row[]}} Table
 */

const HAS_RUN = /[#&;]run=/;
const MAX_TEXT = 20_000_000; // bytes in which a link is looked for
const COLUMNS = /** @type {const} */ (["rank", "name", "score", "time"]);

export class ClassRace {
  #page;
  /** @type {Promise<PythonObject> | undefined} */
  #python;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** The files of one drop are checked before those of the next. */
  #checking = Promise.resolve();
  /** The race on the screen. @type {{python: PythonObject, panel: RacerPanel, state: string} | undefined} */
  #watched;

  /**
   * @param {object} page
   * @param {(link: Query) => void} page.openLink
   * @param {() => void} page.stop
   * @param {(session: PythonObject) => void} page.play
   * @param {(name: string) => void} page.command
   * @param {() => void} page.leave goes back to the game that was open
   * @param {(error: unknown) => void} page.onError
   */
  constructor(page) {
    this.#page = page;
  }

  /** A link that is dragged, or text that is pasted, counts as a file with no name. */
  listenForLinks() {
    /** @param {Event} event @param {DataTransfer | null} data */
    const take = (event, data) => {
      const texts = ["text/plain", "text/uri-list", "text/html"].map((type) => data?.getData(type));
      const text = texts.find((each) => each && HAS_RUN.test(each));
      if (!text || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.accept([{ name: "", file: new File([text], "") }]);
    };
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.some((type) => type.startsWith("text/")))
        event.preventDefault();
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) take(event, event.dataTransfer);
    });
    addEventListener("paste", (event) => take(event, event.clipboardData));
  }

  /** False if the files hold no run, and so are meant for something else. @param {NamedFile[]} files */
  async accept(files) {
    try {
      if (!(await Promise.all(files.map(mayHoldRun))).includes(true)) return false;
      if (flags.export) throw new Problem(say("share.no-runs-here"));
      const python = await this.#connect();
      const names = files.map(({ name }) => name);
      const contents = files.map(({ file }) => file.slice(0, MAX_CARRIED + 1).arrayBuffer());
      if (!python.call("add", names, ...(await Promise.all(contents)))) return false;
      const link = !this.#dialog && python.call("only_link");
      if (link) await this.#race(link);
      else this.#check(python);
    } catch (error) {
      this.#fail(error);
    }
    return true;
  }

  /** While a race is watched, its pause and its end both show the table. @param {Batch} batch */
  onBatch({ racers, state }) {
    const watched = this.#watched;
    if (racers) watched?.panel.show(racers);
    if (!watched || !state) return;
    watched.state = state;
    // Wait a moment: the page also pauses a race just before it opens something else.
    queueMicrotask(() => {
      if (watched !== this.#watched || this.#dialog?.querySelector("progress")) return;
      if (state === "playing") this.#close();
      else this.#showTable(watched.python);
    });
  }

  #connect() {
    this.#python ??= loadPack("class-race").then(() =>
      connect("class_race.page.start", { language }),
    );
    this.#python.catch(() => (this.#python = undefined)); // so that the next drop tries again
    return this.#python;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#close();
    this.#page.onError(error);
  }

  /** @param {Query} link */
  async #race({ files, replay, autoplay, ...link }) {
    this.#close();
    await unpackLinkFiles(files ?? null);
    this.#page.openLink(link);
  }

  /** @param {PythonObject} python */
  #check(python) {
    const progress = make("progress", { ariaLabel: say("race.checking") });
    this.#show(make("p", { role: "status" }, say("race.checking")), progress);
    this.#page.command("pause");
    this.#checking = this.#checking
      .then(async () => {
        while (progress.position < 1) {
          const [done, total] = await python.call("check_next");
          progress.value = total ? done / total : 1;
        }
        if (progress.isConnected) this.#showTable(python);
      })
      .catch((error) => this.#fail(error));
  }

  /** @param {PythonObject} python */
  #showTable(python) {
    /** @type {Table} */
    const table = python.call("table");
    const sections = table.heats.map(({ title, rows }, heat) => {
      const heading = heat ? say("race.other-course", { title }) : write(title);
      const race = (/** @type {number} */ row) =>
        this.#race(python.call("link", heat, row)).catch((error) => this.#fail(error));
      const watch = button("race.watch", () => this.#watch(python, heat));
      const top = make("div", { className: "top" }, make("h2", {}, heading), watch);
      return make("section", {}, top, rankedTable(rows, race));
    });
    const clear = () => {
      python.call("clear");
      this.#dialog?.close();
    };
    const buttons = [
      button("race.csv", () => saveCsv(python, table)),
      button("race.add", () => pickFiles((files) => this.accept(files))),
      button("race.clear", clear),
    ];
    this.#show(
      make("p", {}, say("race.about")),
      make("div", { className: "top" }, ...buttons),
      ...sections,
      ...(table.unranked.length ? [unrankedList(table.unranked)] : []),
    );
  }

  /** @param {Node[]} content */
  #show(...content) {
    this.#close();
    const heading = make("h1", {}, say("race.title"));
    const close = make("button", { className: "close" }, say("menu.close"));
    const dialog = make(
      "dialog",
      { id: "class-race", className: "sheet", ariaLabel: say("race.title") },
      make("div", { className: "top" }, heading, close),
      ...content,
    );
    dialog.onclose = () => {
      this.#dialog = undefined;
      if (this.#watched?.state === "paused") this.#page.command("play");
      else if (this.#watched?.state === "over") this.#page.leave();
    };
    this.#dialog = dialog;
    openDialog(dialog);
  }

  /** Unlike the dialog's own button, this leads nowhere. */
  #close() {
    if (this.#dialog) this.#dialog.onclose = null;
    this.#dialog?.close();
    this.#dialog?.remove();
    this.#dialog = undefined;
  }

  /** @param {PythonObject} python @param {number} heat */
  #watch(python, heat) {
    this.#close();
    this.#page.stop();
    python.call("watch", heat);
    const panel = new RacerPanel((racer) => python.call("screen.follow", racer), this.#page.leave);
    this.#watched = { python, panel, state: "" };
    this.#page.play({
      call: (path, ...values) => python.call(`screen.${path}`, ...values),
      destroy: () => {
        panel.remove();
        this.#watched = undefined;
      },
    });
  }
}

/** A quick look, so that a level or a picture opens with no wait for the pack. @param {NamedFile} named */
async function mayHoldRun({ name, file }) {
  if (/\.zip$/i.test(name)) return !flags.export;
  if (/\.run\W[^/]*$/i.test(name)) return true;
  if (file.type.startsWith("image/")) return false;
  return HAS_RUN.test((await file.slice(0, MAX_TEXT).text()).replaceAll("\0", "")); // UTF-16 has zeros
}

/** @param {string} key @param {() => unknown} onclick */
const button = (key, onclick) => make("button", { name: key, onclick }, say(key));

/** @param {Row[]} rows @param {(row: number) => unknown} race */
function rankedTable(rows, race) {
  const head = COLUMNS.map((name) => make("th", { scope: "col" }, say(`race.column.${name}`)));
  const body = rows.map((row, n) => {
    const cells = COLUMNS.map((name) => make("td", { className: name }, spell(row[name] ?? "")));
    const title = say("race.this-run");
    const name = write(row.name || say("race.no-name"));
    cells[1].replaceChildren(make("button", { title, onclick: () => race(n) }, name));
    if (row.note) cells[1].append(make("p", { className: "note" }, spell(row.note)));
    return make("tr", {}, ...cells);
  });
  return make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...body));
}

/** @param {Row[]} rows */
function unrankedList(rows) {
  const items = rows.map(({ name, note }) =>
    make("li", {}, make("b", {}, write(name || say("race.no-name"))), " ", spell(note)),
  );
  return make("section", {}, make("h2", {}, say("race.unranked")), make("ul", {}, ...items));
}

/** @param {PythonObject} python @param {Table} table */
function saveCsv(python, { heats, unranked }) {
  const plain = (/** @type {Words} */ words) => withoutIsolates(spell(words));
  /** @param {Words} level @param {Row} row */
  const cells = (level, { rank, name, score, seconds, note, file }) => {
    return [plain(level), rank ?? "", name, score ?? "", seconds ?? "", plain(note), file];
  };
  const columns = ["level", "rank", "name", "score", "seconds", "note", "file"];
  const text = python.call("csv", [
    columns.map((name) => say(`race.column.${name}`)),
    ...heats.flatMap(({ title, rows }) => rows.map((row) => cells(title, row))),
    ...unranked.map((row) => cells("", row)),
  ]);
  saveFile(new Blob([text], { type: "text/csv" }), "runs.csv");
}
