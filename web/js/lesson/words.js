// The lesson page's words, and the little markup that tasks, hints and verdicts are written in.
/** @import { Words } from "../runtime/types.js" */

import enginePhrases from "phrases:engine";
import lessonPhrases from "phrases:lesson";
import mistakesPhrases from "phrases:mistakes";
import { make } from "../ui/dom.js";
import { addWords, say, spell, withInlineCode, withoutIsolates } from "../ui/words.js";

addWords(lessonPhrases);
addWords(mistakesPhrases);
addWords(enginePhrases);

/**
 * A blank line separates paragraphs, code is in backticks, and an indented paragraph is all code.
 * @param {string} text
 */
export function prose(text) {
  return text
    .split(/\n\s*\n/)
    .filter((block) => block.trim())
    .map((block) =>
      block.startsWith("    ")
        ? make("pre", { dir: "ltr" }, withoutIsolates(block.replace(/^ {4}/gm, "")).trimEnd())
        : make("p", { dir: "auto" }, ...withInlineCode(block)),
    );
}

/** A verdict as one plain line. @param {{message: Words, line?: number | null}} verdict */
export function plainText({ message, line }) {
  const text = line ? say("lesson.at-line", { line, message }) : spell(message);
  return withoutIsolates(text)
    .replace(/`([^`]+)`/g, "$1")
    .replace(/\s*\n\s*/g, " ");
}
