// A game that is open in this tab. Each change is in memory at once, and stored a moment later.

import { withBoth } from "book/student-work/changes.js";
import { fits, isHidden, isInside, kindOf, MAIN, same, TOO_BIG } from "./contents.js";
import * as database from "./database.js";

/** @import { Files } from "dojo/types.js" */
/** @import { Content } from "./contents.js" */
/** @import { Details, Saves } from "./database.js" */

/** @typedef {(paths: string[], isFromElsewhere: boolean) => void} Listener */

const RETRY = 5000; // milliseconds
const MOST_SAVED = 5e6; // bytes that a running game may keep

/** Each message is the id of a game that another tab has changed. */
export const otherTabs = new BroadcastChannel(database.NAME);

let hasAskedToPersist = false;

export class OpenGame {
  /** @type {"blocked" | "full" | "newer" | undefined} Why the last changes are only in memory. */
  problem;
  /** Whether leaving now would lose anything of the student's. */
  isUnsaved = false;
  /** @type {() => void} */
  onStatus = () => {};
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {Map<string, Content | undefined>} The files as the database was last seen to have them. */
  #stored;
  /** @type {Map<string, boolean>} Paths to store, and whether each was replaced whole. */
  #edited = new Map();
  /** @type {Partial<Details>} */
  #newDetails = {};
  /** @type {Set<string>} */
  #newSaves = new Set();
  #queue = Promise.resolve();
  #isQueued = false;
  #isDeleted = false;
  #retry = 0;

  /** @param {{details: Details, files: Map<string, Content>, saves: Saves}} game */
  constructor({ details, files, saves }) {
    this.details = details;
    this.files = files;
    this.saves = saves;
    this.#stored = new Map(files);
  }

  get title() {
    return this.details.title;
  }

  /** What plays, without what is only for handing in. @returns {Files} */
  get program() {
    const played = [...this.files].filter(([path]) => !isHidden(path) && path !== "project.txt");
    return Object.fromEntries([[MAIN, ""], ...played]);
  }

  /** The program, with what it wrote when it last ran. @returns {Files} */
  get programWithSaves() {
    const all = [...new Map([...Object.entries(this.program), ...this.saves])];
    return /** @type {Files} */ (Object.fromEntries(all.filter(([, content]) => content !== null)));
  }

  /** @param {string} path */
  text(path) {
    const content = this.files.get(path);
    return typeof content === "string" ? content : "";
  }

  /** @param {Listener} listener Called after each change to the files. @returns What stops that. */
  watch(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Continue a file, as typing and drawing do. @param {string} path @param {Content} content */
  edit(path, content) {
    this.#change([[path, content]], false);
  }

  /**
   * Add, replace or delete files. What was there is kept as an earlier version.
   * @param {[string, Content | undefined][]} files
   */
  replace(files) {
    const after = new Map([...this.files, ...files]);
    if (files.some(([, content]) => content) && !fits([...after.values()].filter((each) => each !== undefined))) throw new Error(TOO_BIG);
    this.#change(files, true);
  }

  /** @param {Partial<Details>} details */
  describe(details) {
    Object.assign(this.details, details);
    Object.assign(this.#newDetails, details);
    this.store();
  }

  /**
   * Keep what the running game wrote or deleted. It may be a stranger's, so this lies over the
   * student's files when the game is played, and never changes them.
   * @param {string} path @param {Uint8Array | null} content
   * @returns {boolean} Whether it was kept.
   */
  keepSave(path, content) {
    const after = [...new Map([...this.saves, [path, content]]).values()];
    const clashes = [...this.files.keys(), ...this.saves.keys()].some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
    if (!isInside(path) || clashes || kindOf(path) === "code" || !fits(after) || after.reduce((sum, each) => sum + (each?.length ?? 0), 0) > MOST_SAVED) return false;
    if (content || this.files.has(path)) this.saves.set(path, content);
    else this.saves.delete(path);
    this.#newSaves.add(path);
    this.store();
    return true;
  }

  forgetSaves() {
    for (const path of this.saves.keys()) this.#newSaves.add(path);
    this.saves.clear();
    this.store();
  }

  /** Store what has changed. It never rejects: `problem` says what went wrong. */
  store() {
    if (!this.#isQueued) this.#queue = this.#queue.then(() => this.#write());
    this.#isQueued = true;
    return this.#queue;
  }

  /** Show what another tab has stored. */
  refresh() {
    this.#queue = this.#queue.then(async () => {
      const now = await database.read(this.details.id).catch(() => undefined);
      if (!now) return;
      const paths = [...new Set([...this.files.keys(), ...now.files.keys()])];
      const changed = paths.filter((path) => !this.#edited.has(path) && !same(this.files.get(path), now.files.get(path)));
      for (const path of changed) {
        this.#put(path, now.files.get(path));
        this.#stored.set(path, now.files.get(path));
      }
      this.details = { ...now.details, ...this.#newDetails };
      if (!this.#newSaves.size) this.saves = now.saves;
      this.#tell(changed, true);
      this.onStatus();
    });
    return this.#queue;
  }

  /** Delete it, after any write that is on its way. A later write would bring it back. */
  async delete() {
    await this.#queue;
    this.#isDeleted = true;
    await database.remove(this.details.id).catch((error) => {
      this.#isDeleted = Boolean(this.problem); // it may never have been stored
      if (!this.#isDeleted) throw error;
    });
  }

  /** @param {[string, Content | undefined][]} files @param {boolean} replaces */
  #change(files, replaces) {
    for (const [path, content] of files) {
      this.#put(path, content);
      this.#edited.set(path, replaces || Boolean(this.#edited.get(path)));
      if (this.saves.delete(path)) this.#newSaves.add(path);
    }
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = this.isUnsaved = true;
    this.describe({ changed: Date.now() });
    this.onStatus();
    this.#tell(files.map(([path]) => path), false);
  }

  /** @param {string} path @param {Content | undefined} content */
  #put(path, content) {
    if (content === undefined) this.files.delete(path);
    else this.files.set(path, content);
  }

  /** @type {Listener} */
  #tell(paths, isFromElsewhere) {
    if (paths.length) for (const listener of [...this.#listeners]) listener(paths, isFromElsewhere);
  }

  async #write() {
    this.#isQueued = false;
    clearTimeout(this.#retry);
    if (this.#isDeleted) return;
    const [files, details, saved] = [new Map(this.files), this.#newDetails, this.#newSaves];
    const edits = new Map([...this.#edited].map(([path, replaces]) => [path, { content: files.get(path), base: this.#stored.get(path), replaces }]));
    const saves = new Map([...saved].map((path) => [path, this.saves.get(path)]));
    [this.#newDetails, this.#newSaves, this.#edited] = [{}, new Set(), new Map()];
    /** @type {Map<string, Content | undefined>} */
    let results = new Map();
    try {
      results = await database.write({ details: this.details, files }, { details, edits, saves });
      this.problem = undefined;
      if (Object.keys(details).length) otherTabs.postMessage(this.details.id);
    } catch (error) {
      const name = error instanceof Error ? error.name : "";
      this.problem = name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "blocked";
      this.#newDetails = { ...details, ...this.#newDetails };
      for (const path of saved) this.#newSaves.add(path);
      for (const [path, { replaces }] of edits) this.#edited.set(path, replaces || Boolean(this.#edited.get(path)));
      this.#retry = setTimeout(() => this.store(), RETRY);
    }
    for (const [path, result] of results) {
      this.#stored.set(path, result);
      const [sent, now] = [files.get(path), this.files.get(path)];
      if (typeof result !== "string" || typeof sent !== "string" || typeof now !== "string" || result === sent) continue;
      this.#put(path, withBoth(sent, result, now)); // another tab's edit was joined to it
      this.#tell([path], true);
    }
    this.isUnsaved = this.#edited.size > 0;
    this.onStatus();
  }
}
