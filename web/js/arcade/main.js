// Where arcade.html starts. It shows a published arcade if it has one, or else the teacher's own.

import arcadePhrases from "phrases:arcade";
import gradingPhrases from "phrases:grading";
import lessonPhrases from "phrases:lesson";
import studioPhrases from "phrases:studio";
import zipPhrases from "phrases:zips";
import { postToHost } from "../runtime/embedding.js";
import { readQuery } from "../runtime/query.js";
import { flags } from "../ui/dom.js";
import { showError } from "../ui/status.js";
import { addWords, translatePage } from "../ui/words.js";
import { startEditing } from "./editing.js";
import { showPublished } from "./published.js";

for (const phrases of [lessonPhrases, gradingPhrases, studioPhrases, arcadePhrases, zipPhrases])
  addWords(phrases);
translatePage();

// Only the page itself can name a list. One from its address would run code with no press.
const { games } = readQuery(flags.query ?? "");
flags.role = games ? "visitor" : "teacher";
(games ? showPublished(games) : startEditing()).then(
  () => postToHost({ type: "ready" }),
  (error) => showError(error),
);
