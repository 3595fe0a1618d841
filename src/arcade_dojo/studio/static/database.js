// The studio's games, in IndexedDB. docs/studio.md describes what is stored.

import { withBoth } from "book/student-work/changes.js";
import { PREFIX } from "book/student-work/store.js";
import { openDB } from "idb";
import { same } from "./contents.js";

/** @import { Content } from "./contents.js" */

/** @typedef {{id: string, title: string, identity: string, changed: number, cover?: Uint8Array}} Details */
/** @typedef {{game: string, path: string, when: number, content: Content}} Version */
/** @typedef {Map<string, Uint8Array | null>} Saves What a game wrote while it ran. Null is a file that it deleted. */

/**
 * @typedef {object} Edit
 * @property {Content | undefined} content Undefined deletes the file.
 * @property {Content | undefined} base What this tab believes is stored.
 * @property {boolean} replaces It does not continue what is there, so that is kept as a version.
 */

const FORMAT = 1; // the database's own version. A browser refuses to open a newer one.
const VERSION_EVERY = 3 * 60_000; // milliseconds of editing
const MOST_VERSIONS = 30; // of each file

export const NAME = `${PREFIX}studio`;

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

async function database() {
  try {
    return await (opening ??= openDB(NAME, FORMAT, {
      upgrade(made) {
        made.createObjectStore("games", { keyPath: "id" });
        made.createObjectStore("files", { keyPath: ["game", "path"] });
        made.createObjectStore("versions", { keyPath: ["game", "path", "when"] });
        made.createObjectStore("saves", { keyPath: ["game", "path"] });
      },
      blocking(from, to, { target }) {
        /** @type {IDBDatabase} */ (target).close(); // a newer edition's tab is waiting
        opening = undefined;
      },
      terminated: () => (opening = undefined),
    }));
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/** The keys that begin so. An array sorts after every string and number. @param {string[]} start */
const below = (...start) => IDBKeyRange.bound(start, [...start, []]);

/** @typedef {(name: string) => import("idb").IDBPObjectStore<unknown, string[], string, "readwrite">} Stores */

/**
 * Make all of a job's changes, or none of them.
 * @template T @param {(store: Stores) => Promise<T>} job
 */
async function change(job) {
  const transaction = (await database()).transaction(["games", "files", "versions", "saves"], "readwrite");
  const result = job((name) => transaction.objectStore(name)).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [done, finished] = await Promise.allSettled([result, transaction.done]);
  if (done.status === "rejected") throw transaction.error ?? done.reason;
  if (finished.status === "rejected") throw finished.reason;
  return done.value;
}

/** @returns {Promise<Details[]>} */
export const allGames = async () => (await database()).getAll("games");

/** @param {string} id */
export async function read(id) {
  const transaction = (await database()).transaction(["games", "files", "saves"]);
  const contents = async (/** @type {string} */ store) =>
    new Map((await transaction.objectStore(store).getAll(below(id))).map(({ path, content }) => [path, content]));
  /** @type {[Details | undefined, Map<string, Content>, Saves, void]} */
  const [details, files, saves] = await Promise.all([transaction.objectStore("games").get(id), contents("files"), contents("saves"), transaction.done]);
  return details && { details, files, saves };
}

/** @param {string} id @returns {Promise<Version[]>} The newest first. */
export async function versionsOf(id) {
  return (await (await database()).getAll("versions", below(id))).sort((a, b) => b.when - a.when);
}

/**
 * Store one edit. If another tab changed the same text first, both changes are kept.
 * @param {Stores} store @param {string} game @param {string} path @param {Edit} edit
 */
async function writeFile(store, game, path, { content, base, replaces }) {
  /** @type {{content?: Content, keptAt?: number}} */
  const { content: old, keptAt = 0 } = (await store("files").get([game, path])) ?? {};
  if (same(old, content)) return content;
  const isContested = !same(old, base);
  const canJoin = !replaces && typeof old === "string" && typeof base === "string" && typeof content === "string";
  const result = isContested && canJoin ? withBoth(base, old, content) : content;
  const when = Math.max(Date.now(), keptAt + 1);
  const isMuchShorter = (result?.length ?? 0) < (old?.length ?? 0) / 2 && (old?.length ?? 0) > 40;
  const keeps = old !== undefined && (replaces || isContested || isMuchShorter || when - keptAt > VERSION_EVERY);
  if (keeps) {
    await store("versions").put({ game, path, when, content: old });
    const keys = await store("versions").getAllKeys(below(game, path));
    for (const key of keys.slice(0, -MOST_VERSIONS)) await store("versions").delete(key);
  }
  if (result === undefined) await store("files").delete([game, path]);
  else await store("files").put({ game, path, content: result, keptAt: keeps ? when : keptAt });
  return result;
}

/**
 * Store what has changed. A game that is new, or that another tab deleted, is stored whole.
 * @param {{details: Details, files: Map<string, Content>}} whole
 * @param {{details: Partial<Details>, edits: Map<string, Edit>, saves: Map<string, Uint8Array | null | undefined>}} changes
 * @returns {Promise<Map<string, Content | undefined>>} What each edited file now holds.
 */
export function write(whole, { details, edits, saves }) {
  const game = whole.details.id;
  return change(async (store) => {
    const stored = await store("games").get(game);
    await store("games").put({ ...(stored ?? whole.details), ...details });
    if (!stored) for (const [path, content] of whole.files) await store("files").put({ game, path, content });
    for (const [path, content] of saves) await (content === undefined ? store("saves").delete([game, path]) : store("saves").put({ game, path, content }));
    const results = new Map();
    for (const [path, edit] of edits) results.set(path, await writeFile(store, game, path, edit));
    return results;
  });
}

/** @param {string} id */
export function remove(id) {
  return change(async (store) => {
    await store("games").delete(id);
    for (const name of ["files", "versions", "saves"]) await store(name).delete(below(id));
  });
}
