// What is done with a finished form: trying it as a pupil, downloading it, and sharing it.
/** @import { Draft } from "../runtime/draft.js" */

import { addDroppedFile } from "../runtime/dropped.js";
import { attempt } from "../studio/notes.js";
import { openDialog } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { linkTo, MAX_ADDRESS, saveFile, share } from "../ui/share.js";
import { Problem } from "../ui/status.js";
import { say } from "../ui/words.js";
import { check, isReadable, review } from "./checking.js";
import { change, current, draftsIn, form, formOf, formsOf, set, textIn } from "./drafts.js";
import { ask } from "./python.js";

/** From now on each id stays, whatever happens to the title. */
async function finishDrafts() {
  if (!form.id) set("id", (await review()).id);
  if (current) await forgetEarlierStarters(current);
  for (const draft of (await draftsIn(form)).values()) {
    const lesson = formOf(draft);
    if (!lesson.id) change(draft, { id: ask("review", lesson, {}).id });
    await forgetEarlierStarters(draft);
  }
}

/** A starter is often made by cutting the answer down. @param {Draft} draft */
async function forgetEarlierStarters(draft) {
  const edits = draft.journal.slice(1);
  if (edits.some((edit) => "starter" in JSON.parse(edit))) await draft.forgetHistory();
}

/** The teacher's answer is not in it. */
async function makeFile() {
  const text = ask("file", form, formsOf(await draftsIn(form)));
  const name = `${(await review()).id}.${form.entries ? "course" : "lesson"}.json`;
  return new File([text], name, { type: "application/json" });
}

async function makeOffer() {
  const lesson = addDroppedFile(await makeFile());
  const title = textIn(form.title, form.language);
  return { page: "lesson.html", title, query: { lesson }, ...(await ask("contents", lesson)) };
}

/** @param {string} anyway what the button says that goes on despite a fault @param {() => Promise<unknown>} act */
async function afterCheck(anyway, act) {
  const go = () => attempt(() => finishDrafts().then(act));
  if (await check([anyway, go])) await go();
}

export const shareForm = () =>
  afterCheck(say("write.share-anyway"), async () => share(await makeOffer()));

export const download = () =>
  afterCheck(say("write.download-anyway"), async () => {
    const file = await makeFile();
    saveFile(file, file.name);
    if (current) current.downloaded = true;
  });

/** In a frame of this name, lesson.html stores nothing. So no pupil finds what is typed there. */
export async function tryAsPupil() {
  const found = await review(true);
  if (!isReadable(found)) return;
  if (found.toFill.length) await check();
  if ((await review()).toFill.length) return;

  const { page, title, query, files } = await makeOffer();
  const src = await linkTo(page, query, files);
  if (src.length > MAX_ADDRESS) throw new Problem(say("share.too-large"));
  const back = make("button", { className: "icon close" }, say("write.back"));
  const top = make("div", { className: "top" }, make("p", {}, say("write.trying")), back);
  const frame = make("iframe", { name: "pyengine-trial", title, src });
  openDialog(
    make("dialog", { className: "dialog trial", ariaLabel: say("write.try") }, top, frame),
  );
}
