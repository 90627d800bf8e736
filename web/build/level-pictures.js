// Gives the Levels menu the pictures in art/levels/, which tests/pictures.py takes.
// They are named in CSS, so a browser fetches one only to show it, and an export carries them.

import { readdirSync } from "node:fs";
import { basename } from "node:path";

/** An esbuild plugin for the CSS import "levels:pictures". @returns {import("esbuild").Plugin} */
export function levelPicturesPlugin() {
  return {
    name: "levels",
    setup(build) {
      build.onResolve({ filter: /^levels:/ }, ({ path }) => ({ namespace: "levels", path }));
      build.onLoad({ filter: /./, namespace: "levels" }, () => ({
        contents: readdirSync("art/levels")
          .filter((file) => file.endsWith(".webp"))
          .map(pictureRule)
          .join("\n"),
        loader: "css",
        resolveDir: process.cwd(),
      }));
    },
  };
}

/** @param {string} file */
const pictureRule = (file) =>
  `[data-level="${basename(file, ".webp")}"] { --picture: url("./art/levels/${file}"); }`;
