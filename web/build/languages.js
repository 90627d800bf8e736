// Gives the pages the table of languages, and what web/lang/ holds for each. No page names a language.

import { readFileSync } from "node:fs";

/** @typedef {typeof import("languages:table").default} Table */

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * An esbuild plugin for three kinds of import:
 *   "languages:table"  the table in pyengine/languages.py
 *   "phrases:editor"   that section of the phrases, by language
 *   "alphabets:rubik"  CSS for that font, in each alphabet beyond Latin that a language needs
 * @param {Table} table @returns {import("esbuild").Plugin}
 */
export function languagesPlugin(table) {
  /** @param {string} section */
  const phrases = (section) =>
    Object.fromEntries(
      Object.keys(table).map((code) => [code, readJson(`lang/${code}/phrases.json`)[section]]),
    );
  return {
    name: "languages",
    setup(build) {
      build.onResolve({ filter: /^(languages|phrases|alphabets):/ }, (found) => {
        const [namespace, path] = found.path.split(":");
        return { namespace, path };
      });
      build.onLoad({ filter: /./, namespace: "languages" }, () => asModule(table));
      build.onLoad({ filter: /./, namespace: "phrases" }, ({ path }) => asModule(phrases(path)));
      build.onLoad({ filter: /./, namespace: "alphabets" }, ({ path }) => ({
        contents: fontFaces(path, table),
        loader: "css",
        resolveDir: process.cwd(),
      }));
    },
  };
}

/** @param {object} data @returns {import("esbuild").OnLoadResult} */
const asModule = (data) => ({ contents: JSON.stringify(data), loader: "json" });

/** An alphabet that the font lacks is left to the system's fonts. @param {string} font @param {Table} table */
function fontFaces(font, table) {
  const source = `@fontsource-variable/${font}`;
  const { family, variable } = readJson(`node_modules/${source}/metadata.json`);
  const ranges = readJson(`node_modules/${source}/unicode.json`);
  const alphabets = new Set(Object.values(table).map(({ alphabet }) => alphabet));
  return [...alphabets]
    .filter((alphabet) => alphabet !== "latin" && alphabet in ranges)
    .map(
      (alphabet) => `@font-face {
        font-family: "${family}";
        font-weight: ${variable.wght.min} ${variable.wght.max};
        font-display: swap;
        src: url("${source}/files/${font}-${alphabet}-wght-normal.woff2");
        unicode-range: ${ranges[alphabet]};
      }`,
    )
    .join("\n");
}
