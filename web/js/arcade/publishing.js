// The Publish dialog: how much of the pupils' names to show, and the two downloads.
/** @import { PythonBytes } from "../runtime/file-store.js" */

import { pageQuery } from "../runtime/query.js";
import { attempt } from "../studio/notes.js";
import { showDialog } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { saveFile } from "../ui/share.js";
import { language, say } from "../ui/words.js";
import { ask } from "./python.js";

const NAME_STYLES = ["first", "initials", "hidden", "full"]; // as in pyengine/publish/arcade.py
const FORMATS = {
  html: { ending: "html", type: "text/html" },
  site: { ending: "zip", type: "application/zip" },
};

/** @param {{title: string, style: string}} arcade */
export function showPublishDialog({ title, style }) {
  const preview = make("p", { id: "published-names", role: "status" });
  /** @param {string} chosen */
  function choose(chosen) {
    /** @type {string[]} */
    const names = [...new Set(ask("choose_names", chosen))].filter(Boolean);
    preview.replaceChildren(make("bdi", {}, listOf(names)));
  }
  const choices = NAME_STYLES.map((value) => {
    const radio = make("input", { type: "radio", name: "names", value, checked: value === style });
    radio.onchange = () => choose(value);
    return make("label", {}, radio, say(`arcade.names.${value}`));
  });
  choose(style);
  const inCode = make("small", {}, say("arcade.names.about"));
  ask("with_last_names").then((/** @type {string[]} */ pupils) => {
    const text = say("arcade.names.in-code", { names: listOf(pupils) });
    if (pupils.length) inCode.append(" ", make("strong", {}, text));
  });
  const name =
    title
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) || "arcade";
  showDialog(
    "publish",
    say("arcade.publish"),
    make("fieldset", {}, make("legend", {}, say("arcade.names")), ...choices),
    preview,
    inCode,
    downloadButton("html", name),
    downloadButton("site", name),
  );
}

/** @param {string[]} names */
const listOf = (names) => new Intl.ListFormat(language, { style: "narrow" }).format(names);

/** @param {keyof typeof FORMATS} format @param {string} name of the file, without its ending */
function downloadButton(format, name) {
  const { ending, type } = FORMATS[format];
  const about = make("small", {}, say(`arcade.${format}.about`));
  const label = make("span", {}, say(`arcade.${format}`), about);
  const button = make("button", { name: format, className: "action icon download" }, label);
  /** @param {PythonBytes} bytes */
  const save = (bytes) => saveFile(new Blob([bytes.toJs()], { type }), `${name}.${ending}`);
  button.onclick = () =>
    attempt(async () => {
      if (button.ariaDisabled) return;
      button.ariaDisabled = "true";
      about.textContent = say("share.preparing");
      await ask("export", format, pageQuery().lang ? language : null, save);
      about.textContent = say(`arcade.${format}.about`);
      button.ariaDisabled = null;
    });
  return button;
}
