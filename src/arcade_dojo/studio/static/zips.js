// A game as a zip of an ordinary Arcade folder, and back.

import { contentOf } from "book/transfer.js";
import { unzipSync, zipSync } from "fflate";
import { asBytes, fits, folderOf, isInside, kindOf, MAIN, MOST_BYTES, nameOf, TOO_BIG } from "./contents.js";

/** @import { NewGame } from "./games.js" */
/** @import { OpenGame } from "./open-game.js" */

const IDENTITY = ".dojo-game.json"; // as web/sharing/identity.py writes it
const HAND_IN = "dojo-project.json";
const LITTER = /(^|\/)(__MACOSX|__pycache__|venv|site-packages|node_modules|Thumbs\.db|desktop\.ini|\.(?!dojo-start\.zip$|dojo-game\.json$)[^/]*)(\/|$)|\/$/i;
const WHAT_TO_OPEN = "Choose a zip of a folder that has `main.py` in it, or one Python file.";

/** @param {OpenGame} game */
export function zipOf({ title, details, files }) {
  const identity = JSON.stringify({ format: 1, games: { [MAIN]: details.identity } });
  const members = [...files, /** @type {const} */ ([IDENTITY, identity])].map(([path, content]) => [path, asBytes(content)]);
  const words = title.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return { name: `${words.join("-")}.zip`, content: zipSync(Object.fromEntries(members)) };
}

/** A Mac does not mark its names as UTF-8, and some Windows tools write backslashes. @param {string} name */
function pathOf(name) {
  const path = name.replaceAll("\\", "/").replace(/^\.\//, "");
  if (/[^\0-\xff]/.test(path)) return path;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(path, (letter) => letter.charCodeAt(0))).normalize();
  } catch {
    return path;
  }
}

/** The file that starts the game. @param {string[]} paths */
function entryAmong(paths) {
  const depth = (/** @type {string} */ path) => path.split("/").length;
  const programs = paths.filter((path) => kindOf(path) === "code").sort((a, b) => depth(a) - depth(b));
  if (paths.some((path) => nameOf(path) === HAND_IN)) return programs.find((path) => /(^|\/)game\/main\.py$/.test(path));
  const mains = programs.filter((path) => nameOf(path) === MAIN);
  if (!mains.length && programs.some((path) => /(^|\/)chapters\/[^/]+\/exercise\.py$/.test(path))) {
    throw new Error("This zip holds your work on the chapters. Open it with Open my work, in any chapter. Then you can start a game from that chapter here.");
  }
  const [first, second] = mains.length ? mains : programs;
  if (second && depth(first) === depth(second)) throw new Error(`It has both \`${first}\` and \`${second}\`, so it is not clear which starts the game. ${WHAT_TO_OPEN}`);
  return first;
}

/** @param {Uint8Array} bytes @param {(path: string, size: number) => boolean} isWanted */
function unzipped(bytes, isWanted) {
  try {
    return Object.entries(unzipSync(bytes, { filter: ({ name, originalSize }) => isWanted(pathOf(name), originalSize) }));
  } catch {
    throw new Error(`It is not a zip, or it is damaged. ${WHAT_TO_OPEN}`);
  }
}

/** @param {Uint8Array | undefined} record */
function identityIn(record) {
  try {
    return /^\w{1,64}$/.exec(JSON.parse(new TextDecoder().decode(record)).games[MAIN] ?? "")?.[0];
  } catch {
    return undefined; // it gets a new one
  }
}

/** Throws, with words for the student. @param {string} title @param {Uint8Array} bytes @returns {NewGame} */
export function gameInZip(title, bytes) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  unzipped(bytes, (path, size) => (!LITTER.test(path) && isInside(path) && sizes.set(path, size), false));
  const entry = entryAmong([...sizes.keys()]);
  if (!entry) throw new Error(`There is no game in it. ${WHAT_TO_OPEN}`);
  const root = folderOf(entry);
  /** @type {Map<string, string>} Each path in the zip that is wanted, and its path in the game. */
  const wanted = new Map([...sizes.keys()].filter((path) => path.startsWith(root)).map((path) => [path, path.slice(root.length)]));
  wanted.set(entry, MAIN);
  const above = root.replace(/game\/$/, "");
  if (sizes.has(above + HAND_IN) && sizes.has(`${above}project.txt`)) wanted.set(`${above}project.txt`, "project.txt");
  if (!fits([...wanted.keys()].map((path) => ({ length: sizes.get(path) ?? 0 })))) throw new Error(TOO_BIG);
  const unread = new Set(wanted.keys()); // a name that is there twice is read once
  const members = unzipped(bytes, (path, size) => size === sizes.get(path) && unread.delete(path));
  const raw = new Map(members.map(([name, content]) => [wanted.get(pathOf(name)) ?? "", content]));
  const identity = identityIn(raw.get(IDENTITY));
  raw.delete(IDENTITY);
  return { title, identity, files: withText(raw) };
}

/** @param {Iterable<[string, Uint8Array | string]>} files */
export function withText(files) {
  return new Map([...files].map(([path, content]) => [path, contentOf(path, asBytes(content))]));
}

/** A zip, or one Python file. Throws, with words for the student. @param {File} file @returns {Promise<NewGame>} */
export async function gameInFile(file) {
  if (file.size > 2 * MOST_BYTES) throw new Error(TOO_BIG);
  const words = file.name.replace(/( \(\d+\))?\.\w+$/, "").replace(/[-_]+/g, " ");
  const [title, bytes] = [words.charAt(0).toUpperCase() + words.slice(1), new Uint8Array(await file.arrayBuffer())];
  if (!/\.pyw?$/i.test(file.name)) return gameInZip(title, bytes);
  if (!fits([bytes])) throw new Error(TOO_BIG);
  return { title, files: withText([[MAIN, bytes]]) };
}
