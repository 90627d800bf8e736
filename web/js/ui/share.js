// The Share dialog: a link, a frame, one file and a SCORM zip. pyengine/publish/ makes all four.
/** @import { PythonObject } from "../runtime/calls.js" */
/** @import { Offer, Query, Values } from "../runtime/types.js" */

import sharePhrases from "phrases:share";
import { connect } from "../runtime/calls.js";
import { loadPack } from "../runtime/python.js";
import { pageQuery } from "../runtime/query.js";
import { openDialog } from "./dialog.js";
import { flags, make } from "./dom.js";
import { addWords, language, say, spell } from "./words.js";

addWords(sharePhrases);

export const MAX_ADDRESS = 1_000_000; // characters; Firefox opens none longer
const LOCALHOST = /(^|\.)localhost$|^127\.|^0\.0\.0\.0$|^\[::1?\]$/;
/** @type {Intl.NumberFormatOptions} */
const MEGABYTES = { style: "unit", unit: "megabyte", maximumFractionDigits: 1 };

/** Python's Sharing, to destroy() after use. @param {Offer} offer */
async function openSharing(offer) {
  await loadPack("publish");
  const { lang } = pageQuery();
  return connect("share.start", {
    ...offer,
    page: (offer.page === "index.html" && flags.player) || offer.page,
    title: spell(offer.title),
    query: { ...offer.query, ...(lang && { lang }) },
    folder: new URL(".", location.href).href,
  });
}

/**
 * The address of one of our pages, carrying those of the files that are not on the site.
 * @param {string} page @param {Query} query @param {string[]} files @returns {Promise<string>}
 */
export async function linkTo(page, query, files) {
  const sharing = await openSharing({ page, title: "", query, files });
  const link = sharing.call("link", {});
  sharing.destroy();
  return link;
}

/** Given several offers, the dialog lets the teacher choose. @param {Offer[]} offers */
export function share(...offers) {
  const titles = offers.map(({ title }) => spell(title));
  const choice = make("select", { ariaLabel: say("share.what") });
  choice.append(...titles.map((title) => make("option", {}, title)));
  const close = make("button", { className: "close" }, say("menu.close"));
  const heading = make("h1", { id: "share-heading" }, say("share.title"));
  const name = offers.length > 1 ? choice : make("bdi", {}, titles[0]);
  const sections = make("div", { className: "sections" });
  const dialog = make(
    "dialog",
    { id: "share", className: "sheet" },
    make("div", { className: "top" }, heading, name, close),
    sections,
  );
  dialog.setAttribute("aria-labelledby", heading.id);

  let loading = new AbortController();
  choice.onchange = () => {
    loading.abort();
    loading = new AbortController();
    fill(sections, offers[choice.selectedIndex], loading.signal);
  };
  dialog.onclose = () => loading.abort();
  openDialog(dialog);
  fill(sections, offers[0], loading.signal);
}

/** @param {HTMLElement} sections @param {Offer} offer @param {AbortSignal} signal */
async function fill(sections, offer, signal) {
  const status = make("p", { role: "status" }, say("share.preparing"));
  sections.replaceChildren(status);
  try {
    const sharing = await openSharing(offer);
    if (signal.aborted) return sharing.destroy();
    signal.addEventListener("abort", () => sharing.destroy());
    sections.prepend(...linkSections(sharing, offer));
    await sharing.call("prepare");
    if (!signal.aborted) status.replaceWith(...fileSections(sharing, offer));
  } catch (error) {
    const hasLink = sections.childElementCount > 1;
    const cause = /** @type {Error} */ (error).message;
    status.replaceChildren(hasLink ? say("share.no-files", { cause }) : cause);
  }
}

/** @param {string} name @param {Node[]} controls */
function section(name, ...controls) {
  const about = make("p", {}, say(`share.${name}.about`));
  return make(
    "section",
    { className: name },
    make("h2", {}, say(`share.${name}`)),
    about,
    ...controls,
  );
}

/** @param {string} key @param {Values} [values] */
const warning = (key, values) => make("p", { className: "warning" }, say(key, values));

/** @param {PythonObject} sharing @param {Offer} offer */
function linkSections(sharing, offer) {
  const { maxLink } = sharing.call("constants");
  if (sharing.call("link", offer.run ? {} : (offer.beat ?? {})).length > maxLink)
    return offer.run ? [linkSection(sharing, offer)] : [warning("share.too-large")];
  return [
    ...(LOCALHOST.test(location.hostname) ? [warning("share.localhost")] : []),
    ...(offer.problem ? [warning("share.no-run", { cause: offer.problem })] : []),
    linkSection(sharing, offer),
    section("frame", copyable("frame", sharing.call("iframe")).row),
    ...(offer.query.script
      ? [section("playground", copyable("playground", sharing.call("playground")).row)]
      : []),
  ];
}

/**
 * After a result, the link carries its run. An author's game has none, and gets just the score.
 * @param {PythonObject} sharing @param {Offer} offer
 */
function linkSection(sharing, { beat, run, title }) {
  const { maxLink, maxName } = sharing.call("constants");
  const link = copyable("link", "");
  const withScore = make("input", { type: "checkbox", checked: true });
  // With no autocomplete, the browser does not offer the name to the next pupil.
  const name = make("input", {
    name: "runner",
    maxLength: maxName,
    autocomplete: "off",
    dir: "auto",
  });
  const runLink = () => sharing.call("run_link", name.value, run);
  const save = make("button", { className: "save-run" }, say("share.save-run"));
  save.onclick = () => {
    const file = new Blob([`${runLink()}\n`], { type: "text/plain" });
    saveFile(file, `${fileName(`${name.value} ${spell(title)}`)}.run.txt`);
  };
  const nameRow = make("label", {}, say("share.name"), name);
  const tooLong = warning("share.run-too-long");

  function update() {
    const hasRun = Boolean(run) && withScore.checked;
    const query = withScore.checked ? beat : {};
    const address = hasRun ? runLink() : sharing.call("link", query ?? {});
    link.row.hidden = address.length > maxLink;
    link.field.value = link.row.hidden ? "" : address;
    tooLong.textContent = say(hasRun ? "share.run-too-long" : "share.too-large");
    tooLong.hidden = !link.row.hidden;
    nameRow.hidden = save.hidden = !hasRun;
  }
  withScore.onchange = name.oninput = update;
  update();

  const isTimeOnly = beat?.beat === "0" && beat["beat-seconds"];
  const key = run ? "share.race" : isTimeOnly ? "share.beat-time" : "share.beat";
  const challenge = make("label", {}, withScore, say(key, { score: beat?.beat ?? "" }));
  const controls = run ? [nameRow, link.row, tooLong, save] : [link.row];
  return section("link", ...(beat ? [challenge] : []), ...controls);
}

/** Just its letters and digits. @param {string} title */
const fileName = (title) =>
  title
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60) || "pyengine";

/** @param {string} name @param {string} value */
function copyable(name, value) {
  const ariaLabel = say(`share.${name}`);
  const field = make("input", { name, value, ariaLabel, readOnly: true, dir: "ltr" });
  field.onfocus = () => field.select();
  const copy = make("button", { ariaLive: "polite" }, say("share.copy"));
  copy.onclick = () => {
    field.focus();
    // navigator.clipboard is missing on plain http, which is what a classroom's own server uses.
    if (!document.execCommand("copy")) return;
    copy.focus();
    copy.textContent = say("share.copied");
    setTimeout(() => copy.replaceChildren(say("share.copy")), 2000);
  };
  return { field, row: make("div", { className: "row" }, field, copy) };
}

/** @param {PythonObject} sharing @param {Offer} offer */
function fileSections(sharing, offer) {
  const name = fileName(spell(offer.title));
  const page = fileFrom(sharing, "single_file", "text/html");
  const savePage = saveButton(page.size, () => saveFile(page, `${name}.html`));
  return [
    section("file", savePage),
    section("scorm", scormForm(sharing, offer, `${name}-scorm.zip`)),
  ];
}

/** @param {PythonObject} sharing @param {Offer} offer @param {string} name */
function scormForm(sharing, { levels = 1, target }, name) {
  const { maxLevels, passMark } = sharing.call("constants");
  if (!levels) return warning("share.no-score");
  if (levels > maxLevels) return warning("share.too-many-levels", { most: maxLevels });
  const mark = numberField("pass-mark", passMark, 100);
  const full = numberField("target", target ?? 0, 100_000);
  const zip = () =>
    fileFrom(sharing, "scorm", "application/zip", +mark.field.value, +full.field.value);
  // The click does the work, since a frame's sandbox may forbid submitting a form.
  const button = saveButton(zip().size, () => form.reportValidity() && saveFile(zip(), name));
  const form = make("form", {}, mark.label, ...(target ? [full.label] : []), button);
  return form;
}

/** @param {PythonObject} sharing @param {string} method @param {string} type @param {number[]} values */
function fileFrom(sharing, method, type, ...values) {
  /** @type {BlobPart[]} */
  const parts = [];
  sharing.call(method, (/** @type {any} */ bytes) => void parts.push(bytes.toJs()), ...values);
  return new Blob(parts, { type });
}

/** @param {string} name @param {number} value @param {number} most */
function numberField(name, value, most) {
  const range = { min: "1", max: String(most), value: String(value) };
  const field = make("input", { name, type: "number", required: true, ...range });
  return { field, label: make("label", {}, say(`share.${name}`), field) };
}

/** @param {number} bytes @param {() => unknown} download */
function saveButton(bytes, download) {
  const size = (bytes / 1e6).toLocaleString(language, MEGABYTES);
  const button = make("button", {}, say("share.download", { size }));
  button.onclick = (event) => {
    event.preventDefault();
    download();
  };
  return button;
}

/** Download a file. @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
