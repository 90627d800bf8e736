// Gives the pages the table of item kinds, from pyengine/level/item_kinds.py.

/** @typedef {typeof import("items:table").default} Table */

/**
 * An esbuild plugin for two imports:
 *   "items:table"  the table, for scripts
 *   "items:icons"  CSS for each kind's icon, in the HUD and on the minimap
 * @param {Table} table @returns {import("esbuild").Plugin}
 */
export function itemsPlugin(table) {
  return {
    name: "items",
    setup(build) {
      build.onResolve({ filter: /^items:/ }, ({ path }) => ({ namespace: "items", path }));
      build.onLoad({ filter: /^items:table$/, namespace: "items" }, () => ({
        contents: JSON.stringify(table),
        loader: "json",
      }));
      build.onLoad({ filter: /^items:icons$/, namespace: "items" }, () => ({
        contents: table.map(iconRules).join("\n"),
        loader: "css",
        resolveDir: process.cwd(),
      }));
    },
  };
}

/** Only what can be picked up has a counter in the HUD. @param {Table[number]} kind */
function iconRules({ name, field, is_pickup, icon, icon_colour }) {
  const paint = `{ background: ${icon_colour}; mask: url("./art/${icon}") 0 0 / 100%; }`;
  if (!is_pickup) return `.map-icon.${name} ${paint}`;
  const counter = `.chip.${field}::before`;
  return `${counter} { content: ""; width: 1.3em; height: 1.3em; }
    ${counter}, .map-icon.${name} ${paint}`;
}
