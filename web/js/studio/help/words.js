// Fetches the lines of help, in the page's language only, and the names of colours and built-in levels.
/** @import { HelpWords } from "./reference.js" */

import { partText } from "../../runtime/parts.js";
import { language } from "../../ui/words.js";

/** Empty until it has arrived. @type {{words: HelpWords, colours: string[], levels: string[]}} */
export const help = { words: {}, colours: [], levels: [] };

/** After a failure, the next call tries again. */
export async function loadHelp() {
  if (!help.colours.length) Object.assign(help, JSON.parse(await partText(`help-${language}`)));
}
