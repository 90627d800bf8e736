// The studio's words. It shares many with the lesson page.

import lessonPhrases from "phrases:lesson";
import mistakesPhrases from "phrases:mistakes";
import studioPhrases from "phrases:studio";
import { addWords, say } from "../ui/words.js";

addWords(lessonPhrases);
addWords(mistakesPhrases);
addWords(studioPhrases);

export const KEY_BAR_WORDS = [
  "scene.",
  "pawn.",
  "controls.",
  "at=(",
  "def ",
  "if ",
  "for ",
  " in ",
  "True",
  "False",
];

/** @typedef {{number: number, name: string, title: string, about: string}} Example */

/** An example's title and description. One that web/lang/ lacks has those of its file. @param {Example} example */
export function wordsFor({ name, title, about }) {
  if (!(`example.${name}` in studioPhrases.en)) return { title, about };
  return { title: say(`example.${name}`), about: say(`example.${name}.about`) };
}
