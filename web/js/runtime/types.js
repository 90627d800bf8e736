// The messages between the page and Python. pyengine/bridge/ has the other end.

/**
 * A phrase to look up in the translations, or a string to show as it is.
 * @typedef {string | {key: string, values: Values} | {template: string, values: Values}} Words
 * @typedef {{[name: string]: Words | number}} Values
 */

/**
 * What happened since the last frame. pyengine/bridge/input.py explains each field.
 * @typedef {object} Report
 * @property {number} time
 * @property {number[]} size
 * @property {string[]} held
 * @property {string[]} pressed
 * @property {number[]} mouse
 * @property {number[]} drag
 * @property {number[]} stick
 * @property {number[]} aim
 * @property {number[]} [pointer]
 * @property {[string, number, number][]} [clicks]
 * @property {[string, number][]} commands
 * @property {Device} device
 * @property {boolean} chromium
 * @property {boolean} reduced_motion
 */

/**
 * What must change. A field that is left out stays as it was.
 * @typedef {object} Batch
 * @property {string} [state] for `<html data-state>`
 * @property {boolean} [moving] whether another frame should follow
 * @property {string} [game] for `<html data-game>`
 * @property {Words} [title]
 * @property {Wanted} [input]
 * @property {number[] | null} [crosshair] px from the middle
 * @property {[Words, Words][]} [hint] each thing that the player can do, and how
 * @property {Tip | null} [tip] the control to teach just now
 * @property {string[]} [levels] the names of the campaign's levels
 * @property {number} [volume]
 * @property {Music | null} [music]
 * @property {[Note[], number]} [music_sample] to play once, and its volume
 * @property {[string | null, Words][]} [counters] each with the name of its icon and label, if any
 * @property {string | null} [clock]
 * @property {Words | null} [notice]
 * @property {Menu | null} [menu]
 * @property {Offer[] | null} [offers] what Share and Edit would pass on
 * @property {[name: string, colour: string, hasEnded: boolean, isFollowed: boolean][]} [racers]
 * @property {Record<string, string>} [pictures] data: URLs, by the CSS variable that holds each
 * @property {Change} [stage] to #container and the divs inside it
 * @property {Note[][]} [sounds]
 * @property {{type: string}[]} [events] for the host page
 * @property {Job} [sandbox] what an author's game should do next
 * @property {string} [printed] by an author's game
 * @property {{words: Words, line: number | null}} [error] that has ended an author's game
 */

/**
 * @typedef {{job: string, files?: string}} Job with `files`, it is the first of a new game
 * @typedef {{stage?: Change, pictures?: Record<string, string>}} Drawing for the sandbox's frame
 */

/**
 * @typedef {"keys" | "touch" | "pad"} Device
 * @typedef {[name: string, label: string, side: string, direction: string]} TouchButton
 * @typedef {{pointer: "look" | "tap" | "swipe" | "point" | null, stick: boolean, looks: boolean,
 *   aims: boolean, restart: boolean, keys: string[], buttons: TouchButton[]}} Wanted
 * @typedef {{classes?: string, style?: Record<string, string>, faces?: string,
 *   textures?: unknown, children?: {[name: string]: Change | null}}} Change
 * @typedef {[pitch: number, start: number, length: number, wave: OscillatorType,
 *   loudness: number, bend: number]} Note
 * @typedef {[piece: [seed: number, barSeconds: number, bars: Note[][]], volume: number]} Music
 * @typedef {[name: string, value: number | boolean, range: number[] | null]} Field
 * @typedef {{topic: string, what: Words, how: Words, note: Words | null}} Tip
 * @typedef {{name: string, label: Words, status: "missing" | "earned" | "new"}} Medal
 * @typedef {{command: string, level: string, title: Words, note: Words, medals: Medal[],
 *   is_next: boolean}} Tile
 * @typedef {Record<string, string>} Query
 * @typedef {(name: string, value?: number) => void} Command
 */

/**
 * @typedef {object} Menu
 * @property {string} name
 * @property {Words} title
 * @property {Words[]} [lines]
 * @property {Words[]} [head]
 * @property {Words[][]} [rows]
 * @property {Field[]} [fields]
 * @property {[string, Words][]} buttons
 * @property {string} [escape]
 * @property {Words} [figure]
 * @property {Words} [caption]
 * @property {Medal[]} [medals]
 * @property {Tile[]} [tiles]
 * @property {boolean} [celebrate]
 * @property {boolean} [aside]
 * @property {boolean} [confirm]
 */

/**
 * Something to share. pyengine/publish/offer.py is the other end.
 * @typedef {object} Offer
 * @property {string} page
 * @property {Words} title
 * @property {Query} query
 * @property {string[]} files the addresses that the page will fetch
 * @property {number} [levels] how many of its levels or lessons count for a score, if not one
 * @property {number | null} [target] in an endless game, the score that earns full marks
 * @property {boolean} [current] it is the round on the screen
 * @property {Query} [beat] more for the query, to challenge a friend
 * @property {Query} [run] for the link's fragment, in place of `beat`
 * @property {Words} [problem] why there is no run
 */

export {};
