// What a shared game wrote or deleted on earlier visits. docs/hosting.md describes the format.

const FORMAT = 2;
const FIRST_FORMAT_KEY = /^arcade-dojo game (\S*) (.*)$/s; // a page's path, and its title

/**
 * @typedef {object} Save
 * @property {string | null} content In base 64, or null if the game deleted the file.
 * @property {string | null} original The digest of the maker's file at the time, if there was one.
 */

/** @param {string} text With a letter for each byte. */
const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
const textOf = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

/**
 * A frame may be denied storage, and what is in it may be damaged.
 * @template T @param {() => T} read @returns {T | undefined}
 */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));

export class Saves {
  /** @type {Record<string, Save>} */
  #files = {};
  #isUnstored = false; // the last write failed, so this page knows more than the browser does
  #key;
  #title;
  #originals;

  /**
   * @param {{identity: string, title: string}} game
   * @param {Map<string, string>} originals The digest of each of the maker's files.
   */
  constructor({ identity, title }, originals) {
    this.#key = `arcade-dojo saves ${identity}`;
    this.#title = title.replace(/[\t\n\f\r ]+/g, " ").trim(); // as `document.title` has it
    this.#originals = originals;
    const own = this.older().find(({ isThisPage }) => isThisPage);
    own?.adopt();
  }

  exist() {
    return Object.keys(this.#read()).length > 0;
  }

  /** The saves that give way, because the maker has changed that file since. */
  replaced() {
    return Object.entries(this.#read())
      .filter(([path, save]) => save.content !== null && !this.#holds(path, save))
      .map(([path]) => path);
  }

  /** The maker's files, as the game left them. @param {Record<string, Uint8Array>} files */
  over(files) {
    const left = { ...files };
    for (const [path, save] of Object.entries(this.#read())) {
      if (!this.#holds(path, save)) continue;
      const { content } = save;
      if (content === null) delete left[path];
      else attempt(() => (left[path] = bytesOf(atob(content))));
    }
    return left;
  }

  /**
   * @param {string} path @param {Uint8Array | null} content Null for a file that was deleted.
   * @returns {boolean} Whether the browser has stored it.
   */
  keep(path, content) {
    const files = this.#read();
    const original = this.#originals.get(path) ?? null;
    if (!content && !original) delete files[path];
    else files[path] = { content: content && btoa(textOf(content)), original };
    return this.#write(files);
  }

  reset() {
    this.#write({});
  }

  /**
   * Saves in the first format that may be this game's, for as long as it has none of its own.
   * They are known only by a path and a title. With just one of those alike, the player must say.
   */
  older() {
    if (stored(this.#key) || this.#isUnstored) return [];
    const here = location.pathname.replace(/index\.html$/, "");
    return (attempt(() => Object.keys(localStorage)) ?? []).sort().flatMap((key) => {
      const [, path, title] = key.match(FIRST_FORMAT_KEY) ?? [];
      if (path !== here && title !== this.#title) return [];
      const adopt = () => {
        for (const [name, text] of Object.entries(stored(key) ?? {})) {
          this.keep(name, bytesOf(`${text}`));
        }
      };
      return [{ title, isThisPage: path === here && title === this.#title, adopt }];
    });
  }

  /** @param {string} path @param {Save} save */
  #holds(path, save) {
    return !this.#originals.has(path) || this.#originals.get(path) === save.original;
  }

  /** Read each time, since the game may be open in another tab too. */
  #read() {
    const record = stored(this.#key);
    if (record?.format === FORMAT && !this.#isUnstored) this.#files = record.files ?? {};
    return this.#files;
  }

  /** @param {Record<string, Save>} files */
  #write(files) {
    this.#files = files;
    const isNewer = stored(this.#key)?.format > FORMAT; // which this page must not spoil
    const text = JSON.stringify({ format: FORMAT, files });
    this.#isUnstored = isNewer || !attempt(() => (localStorage.setItem(this.#key, text), true));
    return !this.#isUnstored;
  }
}
