// Bundles every page into a folder:
//     node build/pages.js FOLDER PYTHON RELEASE LANGUAGES ITEMS NAMES SUMMARIES
// PYTHON is the folder that python.js made, and the rest are tables as JSON. NAMES are for completion.
// pyengine/host/build.py runs both scripts.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { itemsPlugin } from "./items.js";
import { catalogue, helpWords, languagesPlugin } from "./languages.js";
import { levelPicturesPlugin } from "./level-pictures.js";

const [site, python, release, table, itemKinds, stringNames, summaries] = process.argv.slice(2);
const languages = JSON.parse(table);
const lock = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
const oldest = JSON.parse(readFileSync("js/oldest-browsers.json", "utf8"));

/** @type {import("esbuild").BuildOptions} */
const BUNDLE = {
  bundle: true,
  minify: true,
  target: Object.entries({ ...oldest, ios: oldest.safari }).map((browser) => browser.join("")),
  charset: "utf8",
  external: ["node:*", "ws"], // Pyodide imports these only under Node
  define: { PYODIDE_LOCK: JSON.stringify({ info: lock.info, packages: {} }) },
  loader: { ".svg": "dataurl", ".webp": "file", ".woff2": "file" },
  plugins: [languagesPlugin(languages), itemsPlugin(JSON.parse(itemKinds)), levelPicturesPlugin()],
  logLevel: "error",
};

/** These end a page's script and style sheet. js/runtime/guard.js checks that they arrived. */
const END_MARKS = { js: 'document.documentElement.dataset.whole="1";', css: ":root{--whole:1}" };

/**
 * A file's name carries a hash of its bytes, so no cache can mix two releases.
 * @param {string} name @param {Uint8Array} bytes
 */
function addAsset(name, bytes) {
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 10);
  const url = `assets/${basename(name, extname(name))}-${hash}${extname(name)}`;
  writeFileSync(join(site, url), bytes);
  return { url, size: bytes.length };
}

/** What web/js/runtime/parts.js fetches. All end in .bin, which no host or LMS treats specially. */
async function addParts() {
  const names = readdirSync(python).filter((name) => name !== "packs.json");
  const gzipped = new Map(names.map((n) => [n, readFileSync(join(python, n))]));
  const scripts = readdirSync("js", { recursive: true, encoding: "utf8" });
  // A .part.js is a module that a page fetches when it is needed. It gets its CSS as text.
  for (const script of scripts.filter((name) => /\.(worker|part)\.js$/.test(name))) {
    const options = { ...BUNDLE, entryPoints: [join("js", script)], outdir: site };
    const loader = { ...BUNDLE.loader, ".css": /** @type {const} */ ("text") };
    const { outputFiles } = await build({ ...options, loader, format: "esm", write: false });
    gzipped.set(basename(script).split(".")[0], gzipSync(outputFiles[0].contents));
  }
  gzipped.set("frame", gzipSync(await sandboxFrame()));
  for (const code of Object.keys(languages).filter((code) => code !== "en")) {
    gzipped.set(`messages-${code}`, gzipSync(JSON.stringify(catalogue(code))));
  }
  for (const code of Object.keys(languages)) {
    const help = { words: helpWords(code), ...JSON.parse(stringNames) };
    gzipped.set(`help-${code}`, gzipSync(JSON.stringify(help)));
  }
  return Object.fromEntries(
    [...gzipped].map(([name, bytes]) => {
      const unzipped = bytes.readUInt32LE(bytes.length - 4); // gzip ends with that
      return [name, { ...addAsset(`${name}.bin`, bytes), unzipped }];
    }),
  );
}

/** The sandbox's frame can fetch nothing, so its script, styles and fonts go inside its HTML. */
async function sandboxFrame() {
  const { outputFiles } = await build({
    ...BUNDLE,
    entryPoints: ["js/sandbox/frame.js", "css/sandbox-frame.css"],
    loader: { ".svg": "dataurl", ".webp": "dataurl", ".woff2": "dataurl" },
    outdir: site,
    write: false,
  });
  const [script, style] = outputFiles.map(({ text }) => text);
  return readFileSync("js/sandbox/frame.html", "utf8")
    .replace(/<link .*>/, () => `<style>${style}</style>`)
    .replace(/<script .*>/, () => `<script>${script}</script>`);
}

/** The guard must run in browsers that are too old for the rest, so it gets older syntax. */
async function guardScript() {
  const { outputFiles } = await build({
    ...BUNDLE,
    target: "es2015",
    entryPoints: ["js/runtime/guard.js"],
    outdir: site,
    write: false,
  });
  return `<script>${outputFiles[0].text.trim()}</script>`;
}

/** Markup that pages share is written once, and named in an "include" comment. @param {string} name */
const readPage = (name) =>
  readFileSync(name, "utf8").replace(/<!-- include (\S+) -->/g, (_, path) =>
    readFileSync(path, "utf8").trim(),
  );

/** @param {string} name @param {object} contents what the page should know about the site */
async function addPage(name, contents) {
  let page = readPage(name);
  const entryPoints = [...page.matchAll(/"((?:js|css)\/[^"]+)"/g)].map(([, path]) => path);
  const { metafile } = await build({
    ...BUNDLE,
    entryPoints,
    outdir: join(site, "assets"),
    entryNames: "[name]-[hash]",
    metafile: true,
    footer: END_MARKS,
  });
  for (const [output, { entryPoint }] of Object.entries(metafile.outputs)) {
    if (entryPoint) page = page.replace(`"${entryPoint}"`, `"assets/${basename(output)}"`);
  }
  const table = `<script type="application/json" id="contents">${JSON.stringify(contents)}</script>`;
  page = page.replace("art/icon.svg", addAsset("icon.svg", readFileSync("art/icon.svg")).url);
  page = page.replace("</title>", () => `</title>\n    ${guard}`);
  writeFileSync(join(site, name), page.replace("</head>", `  ${table}\n  </head>`));
}

mkdirSync(join(site, "assets"), { recursive: true });
const guard = await guardScript();
/** @type {string[]} */
const campaign = JSON.parse(readFileSync("../levels/campaign.json", "utf8")).levels;
// What a game will fetch as soon as Python has started, so that the page can ask for it meanwhile.
const prefetch = { maze: ["campaign", ...campaign].map((name) => `levels/${name}.json`) };
const packLists = JSON.parse(readFileSync(join(python, "packs.json"), "utf8"));
const contents = {
  release,
  prefetch,
  summaries: JSON.parse(summaries),
  ...packLists,
  parts: await addParts(),
};
for (const name of readdirSync("."))
  if (name.endsWith(".html")) await addPage(name, { ...contents, page: name });
await build({ ...BUNDLE, entryPoints: ["js/runtime/offline.js"], outdir: site });
