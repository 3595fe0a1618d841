// What a game's folder may hold, and what kind each file is.

import { libraries } from "book/course.js";

/** @typedef {string | Uint8Array} Content Text is a string. */

export const MAIN = "main.py";
// The limits of projects/packing.py, so that a game from here can always be shared.
export const [MOST_FILES, MOST_BYTES, LONGEST_PATH] = [900, 50 * 2 ** 20, 200];
export const TOO_BIG = `A game can have at most ${MOST_FILES} files and ${MOST_BYTES / 2 ** 20} MB.`;

const NOT_ON_WINDOWS = /[:*?"<>|\\\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/iu;

/** @param {string} path */
export function kindOf(path) {
  if (/\.(png|jpe?g|gif|webp|bmp)$/i.test(path)) return "picture";
  if (/\.(wav|ogg|mp3)$/i.test(path)) return "sound";
  return path.endsWith(".py") ? "code" : "other";
}

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const isHidden = (path) => /(^|\/)\./.test(path);

/** Whether it stays inside the game's folder. @param {string} path */
export const isInside = (path) => path.length <= LONGEST_PATH && !/(^|\/)\.{0,2}(\/|$)|[\\:]/.test(path);

/** @param {Content} content */
export const asBytes = (content) => /** @type {Uint8Array<ArrayBuffer>} */ (typeof content === "string" ? new TextEncoder().encode(content) : content);

/** @param {Content | undefined} a @param {Content | undefined} b */
export function same(a, b) {
  return a === b || (typeof a === "object" && typeof b === "object" && a.length === b.length && a.every((byte, n) => byte === b[n]));
}

/** @param {Iterable<{length: number} | null>} contents */
export function fits(contents) {
  const all = [...contents];
  return all.length <= MOST_FILES && all.reduce((sum, each) => sum + (each?.length ?? 0), 0) <= MOST_BYTES;
}

/**
 * Throw, with words for the student, unless a new file can have this path on every computer.
 * @param {string} path @param {Iterable<string>} others
 */
export function checkNewPath(path, others) {
  if (!isInside(path) || isHidden(path) || NOT_ON_WINDOWS.test(path)) throw new Error("A file cannot have that name. Use letters, digits and `_`.");
  const mine = `${path.toLowerCase()}/`;
  const taken = [...others].find((other) => mine.startsWith(`${other.toLowerCase()}/`) || `${other.toLowerCase()}/`.startsWith(mine));
  if (taken) throw new Error(`This game already has \`${taken}\`. Choose another name.`);
  if (kindOf(path) !== "code") return;
  if (!/^[\p{L}_][\p{L}\d_]*\.py$/u.test(nameOf(path))) throw new Error("A Python file's name has only letters, digits and `_`, and does not start with a digit. Try `enemies.py`.");
  if (libraries.includes(path.slice(0, -3))) throw new Error(`Python already has a module called \`${path.slice(0, -3)}\`. Try \`my_${path}\`.`);
}

/**
 * The first of "hero.png", "hero2.png" and so on that is free.
 * @param {string} wanted @param {Iterable<string>} others
 */
export function freeName(wanted, others) {
  const taken = new Set([...others].map((each) => each.toLowerCase()));
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = wanted.replace(/(\.\w+)?$/, `${number}$1`);
  return name;
}
