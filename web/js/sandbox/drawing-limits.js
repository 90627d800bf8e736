// Limits how much a game may draw. Some browsers run the sandbox's frame on the page's own thread,
// where a million divs would freeze the page. What the divs look like needs no check: the frame's
// policy lets them fetch nothing, and they cannot leave the frame.
/** @import { Change, Drawing } from "../runtime/types.js" */

const MAX_DIVS = 10_000;
const MAX_DEPTH = 12; // of divs inside divs
const MAX_PROPERTIES = 40; // in one change to a div's style
const MAX_FACES = 30_000;
const FACE_TEXT = 43; // characters that one face takes
const TEXTURE_COST = 3; // a face with a picture or text counts as this many
const MAX_CHANGE = 4e6; // characters in one frame's change to the divs
const MAX_PICTURES = 300;
const MAX_PICTURE_TEXT = 60e6; // characters for all pictures together

/** @typedef {{faces: number, textures: number, children: Map<string, CountedDiv>}} CountedDiv */

/** It follows the frame's tree of divs, since a game sends only what has changed. */
export class DrawingLimits {
  /** @type {CountedDiv} */
  #root = { faces: 0, textures: 0, children: new Map() };
  #divs = 0;
  #faces = 0;
  #pictures = 0;
  #pictureText = 0;

  /**
   * Nothing if it is malformed, or goes past a limit.
   * @param {unknown} text a Drawing as JSON @returns {Drawing | undefined}
   */
  read(text) {
    try {
      check(typeof text === "string" && text.length <= MAX_CHANGE + MAX_PICTURE_TEXT);
      const { stage, pictures } = JSON.parse(text);
      const pictureText = this.#countPictures(pictures ?? {});
      check(text.length - pictureText <= MAX_CHANGE);
      if (stage) this.#count(this.#root, stage, 0);
      check(this.#divs <= MAX_DIVS && this.#faces <= MAX_FACES);
      return { stage, pictures };
    } catch {
      return undefined;
    }
  }

  /** Gives the characters that they take. @param {Record<string, string>} pictures */
  #countPictures(pictures) {
    const urls = Object.values(pictures);
    check(urls.every((url) => url.startsWith("data:image/")));
    const length = urls.reduce((sum, url) => sum + url.length, 0);
    this.#pictures += urls.length;
    this.#pictureText += length;
    check(this.#pictures <= MAX_PICTURES && this.#pictureText <= MAX_PICTURE_TEXT);
    return length;
  }

  /** @param {CountedDiv} div @param {Change} change @param {number} depth */
  #count(div, { style = {}, faces, textures, children = {} }, depth) {
    check(depth <= MAX_DEPTH && Object.keys(style).length <= MAX_PROPERTIES);
    this.#faces -= div.faces + div.textures;
    if (faces !== undefined) {
      check(typeof faces === "string");
      // The most that it has had, since faces.js may keep them for later.
      div.faces = Math.max(div.faces, Math.ceil(faces.length / FACE_TEXT));
    }
    if (Array.isArray(textures)) div.textures = TEXTURE_COST * textures.length;
    this.#faces += div.faces + div.textures;
    for (const [name, change] of Object.entries(children)) {
      let child = div.children.get(name);
      if (!change) {
        if (child) this.#forget(child);
        div.children.delete(name);
        continue;
      }
      if (!child) {
        child = { faces: 0, textures: 0, children: new Map() };
        div.children.set(name, child);
        this.#divs++;
      }
      this.#count(child, change, depth + 1);
    }
  }

  /** @param {CountedDiv} div */
  #forget(div) {
    this.#divs--;
    this.#faces -= div.faces + div.textures;
    for (const child of div.children.values()) this.#forget(child);
  }
}

/** @param {boolean} condition @returns {asserts condition} */
function check(condition) {
  if (!condition) throw new RangeError();
}
