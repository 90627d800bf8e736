// The table of the API's names, which completion and Help share. web/lang/*/help.json has their words.
//
// reference.json is by topic, and then by "owner.name". An owner is a type, such as `scene` or `thing`,
// or a module. `tutorial` and `basics` own texts with a title, and no names of the API.
// `gives` is the type of a name's value, or of its result if it has a `signature`.
// "thing[]" is a list of things. The example is `setup`, which runs once, and `step`, for every tick.

import table from "./reference.json" with { type: "json" };

/**
 * @typedef {{signature?: string, gives?: string, setup?: string, step?: string}} Row
 * @typedef {Row & {id: string, topic: string, owner: string, name: string}} Entry
 * @typedef {Record<string, string>} HelpWords by an entry's id, or by "topic.NAME"
 */

export const TOPICS = Object.keys(table);
export const MODULES = ["pyengine", "random", "math"];

/** @type {Entry[]} */
export const ENTRIES = Object.entries(table).flatMap(([topic, rows]) =>
  Object.entries(rows).map(([id, row]) => {
    const [owner, name] = id.split(".");
    return { ...row, id, topic, owner, name };
  }),
);

/** @param {string} type */
export function membersOf(type) {
  const owner = type.endsWith("[]") ? "list" : type;
  return ENTRIES.filter((entry) => entry.owner === owner);
}

/** @param {string} type @param {string} name */
export const memberOf = (type, name) =>
  membersOf(type).find((entry) => entry.name === withBritishSpelling(name));

/** @param {string} text */
export const withBritishSpelling = (text) => text.replace(/\bcolor/g, "colour");

/** As it is written in a game. @param {Entry} entry */
export const fullName = ({ id, owner, name }) =>
  ({ pyengine: name, world: `scene.${id}` })[owner] ?? id;

/** "(at=(0, 0, 0), ry=0)" has two: "at=(0, 0, 0)" and "ry=0". @param {string} signature */
export const parametersOf = (signature) => signature.match(/[*\w]+(=(\(.*?\)|[^,)]+))?/g) ?? [];

/** @param {string} parameter */
export const parameterName = (parameter) => parameter.split("=")[0];

/**
 * The entries that have every word of the query, the best first.
 * @param {string} query @param {HelpWords} words
 */
export function search(query, words) {
  const wanted = simplify(query).match(/[\p{L}\p{N}_]+/gu) ?? [];
  /** @param {Entry} entry */
  function rank(entry) {
    const name = simplify(words[`${entry.id}.title`] ?? entry.name);
    const line = simplify(words[entry.id]);
    const all = simplify(`${entry.id} ${entry.signature ?? ""} ${words[`topic.${entry.topic}`]}`);
    const ranks = wanted.map((word) =>
      [
        name === word,
        name.startsWith(word),
        entry.owner === word || ` ${line}`.includes(` ${word}`),
        `${name} ${line}`.includes(stem(word)),
        all.includes(stem(word)),
      ].indexOf(true),
    );
    return ranks.includes(-1) ? Infinity : ranks.reduce((sum, each) => sum + each, 0);
  }
  return ENTRIES.map((entry) => ({ entry, rank: rank(entry) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** Letter case, accents and Arabic vowel marks do not count. @param {string} text */
const simplify = (text) =>
  withBritishSpelling(text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, ""));

/** Without its ending and the Arabic article, so that "прыгать" finds "прыгнуть". @param {string} word */
function stem(word) {
  const bare = word.replace(/^ال(?=...)/, "");
  return bare.slice(0, Math.max(4, bare.length - 3));
}
