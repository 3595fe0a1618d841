// Write a game as the fragment of an address, and read it back. docs/links.md has the format.
// What is read is a stranger's, and every link that was ever written must still open.

import { isPathInside } from "dojo/confined-replies.js";
import { deflateSync, Inflate } from "fflate";
import { settingsOf, wavFrom } from "../editors/synth.js";
import { DICTIONARY } from "./link-dictionary.js";
import { fileNamed, nameOf } from "./link-gallery.js";

/** @typedef {{title: string, files: Record<string, Uint8Array>}} LinkedGame */
/** @typedef {[string, number | string | number[]]} Entry A path, and a size, a gallery name or a sound's settings. */

const VERSION = 1;
const MAIN = "main.py";
export const LONGEST = 32_000; // characters
const MOST_MB = 4;
const MOST_BYTES = MOST_MB * 1e6;
const MOST_FILES = 200;
const LONGEST_TITLE = 60;
const STEP = 128; // bytes to unpack at a time, each of which can become 1,032

const PROBLEMS = {
  empty: "This address has no game in it. A game's link goes on after a # sign, so ask for the whole link.",
  cut: "This link is cut short. Some apps cut long links, so copy all of it, or ask for it again by email.",
  damaged: "This link is damaged: some of its letters have changed. Ask for it again.",
  newer: "This link was made by a newer edition of Arcade Dojo. Reload this page, or open the link on the site where it was made.",
  large: `This game is too large for a link, which holds ${LONGEST.toLocaleString("en")} characters, and unpacks to at most ${MOST_FILES} files and ${MOST_MB} MB.`,
  name: "A file's name cannot go in a link. Use a shorter name, with no colon or backslash in it.",
  gallery: "This game uses a picture or a sound that this site does not have. Open the link on the site where it was made.",
  offline: "The game's pictures and sounds did not load. Check your connection, and then try again.",
};

/** The message is for the reader. */
export class LinkError extends Error {
  /** @param {keyof typeof PROBLEMS} problem */
  constructor(problem) {
    super(PROBLEMS[problem]);
    this.problem = problem;
  }
}

/** @returns {never} */
function offline() {
  throw new LinkError("offline");
}

/** FNV-1a, of 32 bits. @param {string} text */
function checkOf(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {Uint8Array[]} parts */
const joined = async (parts) => new Uint8Array(await new Blob(/** @type {BlobPart[]} */ (parts)).arrayBuffer());

/** A hidden file could pass for one of the tools' own, such as a game's identity. @param {unknown} path */
const isAllowed = (path) => isPathInside(path) && !/(^|\/)\./.test(`${path}`);

/** @param {string} title */
function plainTitle(title) {
  const visible = title.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ").trim();
  return [...visible].slice(0, LONGEST_TITLE).join("") || "A game";
}

/** @param {LinkedGame} game @returns {Promise<string>} The fragment, without its #. */
export async function writeLink({ title, files }) {
  const paths = Object.keys(files);
  const size = paths.reduce((sum, path) => sum + files[path].length, 0);
  if (size > MOST_BYTES || paths.length > MOST_FILES) throw new LinkError("large");
  if (!paths.every(isAllowed)) throw new LinkError("name");
  /** @type {Entry[]} */
  const entries = await Promise.all(
    paths.map(async (path) => {
      const content = files[path];
      return [path, settingsOf(content) ?? (await nameOf(content).catch(offline)) ?? content.length];
    }),
  );
  const list = new TextEncoder().encode(`${JSON.stringify([plainTitle(title), entries])}\n`);
  const whole = await joined([list, ...entries.filter(([, how]) => typeof how === "number").map(([path]) => files[path])]);
  const packed = deflateSync(whole, { level: 9, dictionary: DICTIONARY });
  if (whole.length > MOST_BYTES || packed.length > LONGEST) throw new LinkError("large");
  const data = btoa(String.fromCharCode(...packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `${VERSION}.${data.length}.${data}.${checkOf(data)}`;
  if (fragment.length > LONGEST) throw new LinkError("large");
  return fragment;
}

/** @param {string} fragment */
function dataIn(fragment) {
  // An email breaks a long line, and a sentence may end just after the link.
  const text = fragment.replace(/^#|\s|%(20|0A|0D)/gi, "");
  if (!text) throw new LinkError("empty");
  const [version, length = "", data = "", end = ""] = text.split(".", 4);
  if (!/^[1-9]\d{0,2}$/.test(version)) throw new LinkError("damaged");
  if (Number(version) > VERSION) throw new LinkError("newer");
  if (!/^\d*$/.test(length)) throw new LinkError("damaged");
  if (Number(length) > LONGEST) throw new LinkError("large");
  const isComplete = /^[\da-f]{8}/.test(end);
  if (!isComplete && data.length <= Number(length)) throw new LinkError("cut");
  if (data.length !== Number(length) || !end.startsWith(checkOf(data))) throw new LinkError("damaged");
  return data;
}

/** @param {string} data */
function unpack(data) {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  /** @type {Uint8Array[]} */
  const parts = [];
  let size = 0;
  const stream = new Inflate({ dictionary: DICTIONARY }, (part) => {
    if ((size += part.length) > MOST_BYTES) throw new LinkError("large");
    parts.push(part);
  });
  for (let at = 0; at < packed.length; at += STEP) stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
  return joined(parts);
}

/** @param {Uint8Array} whole @returns {Promise<LinkedGame>} */
async function gameIn(whole) {
  let at = whole.indexOf(10) + 1;
  /** @type {[string, Entry[]]} */
  const [title, entries] = JSON.parse(new TextDecoder().decode(whole.subarray(0, at)));
  if (entries.length > MOST_FILES) throw new LinkError("large");
  const paths = entries.map(([path]) => path);
  const clashes = (/** @type {string} */ path) => paths.filter((other) => `${other}/`.startsWith(`${path}/`)).length > 1;
  if (!paths.includes(MAIN) || !paths.every(isAllowed) || paths.some(clashes)) throw new LinkError("damaged");

  /** @param {Entry[1]} how */
  const contentOf = async (how) => {
    if (Array.isArray(how)) return wavFrom(how);
    if (typeof how === "string") return (await fileNamed(how).catch(offline)) ?? Promise.reject(new LinkError("gallery"));
    if (!Number.isInteger(how) || how < 0) throw new LinkError("damaged");
    return whole.slice(at, (at += how));
  };
  /** @type {LinkedGame["files"]} */
  const files = {};
  let size = 0;
  for (const [path, how] of entries) {
    files[path] = await contentOf(how);
    if ((size += files[path].length) > MOST_BYTES) throw new LinkError("large");
  }
  if (at !== whole.length) throw new LinkError("damaged");
  return { title: plainTitle(title), files };
}

/** Runs none of the game. Throws only a LinkError. @param {string} fragment With or without its #. */
export async function readLink(fragment) {
  try {
    return await gameIn(await unpack(dataIn(fragment)));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}
