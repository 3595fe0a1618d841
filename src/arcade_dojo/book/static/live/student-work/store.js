// Keep values in the browser. What cannot be kept stays in memory, and `problem` says so.
//
// Each value has a key of its own, so that two tabs never overwrite each other's other tasks.

import { siteAddress } from "../course.js";

const FORMAT = 1;
// itch.io puts each upload under a new number, which must not hide the work from the next one.
const UPLOAD = /^(arcade-dojo \/html\/)\d[\d-]*\//;
export const PREFIX = `arcade-dojo ${siteAddress.pathname} `.replace(UPLOAD, "$1");

/** @typedef {Record<string, unknown>} Changes Undefined removes a key. */

/** @type {Changes} */
let unsaved = {};
/** @type {(() => void)[]} */
const listeners = [];

/** @type {"blocked" | "full" | "newer" | undefined} Why the last changes are only in memory. */
export let problem;

export class NoRoomError extends Error {}

/** @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined; // the browser's settings forbid it
  }
}

/**
 * @param {string | null | undefined} text
 * @returns {{format?: number, value?: unknown}}
 */
function parsed(text) {
  try {
    return JSON.parse(text ?? "{}") ?? {};
  } catch {
    return {}; // damaged beyond reading
  }
}

/** @param {string} key */
const stored = (key) => parsed(storage()?.getItem(PREFIX + key));

/** @param {string} key */
const isNewer = (key) => (stored(key).format ?? 0) > FORMAT;

/**
 * @param {string} key
 * @returns {any}
 */
export function read(key) {
  if (key in unsaved) return unsaved[key];
  const { format, value } = stored(key);
  return format === FORMAT ? value : undefined;
}

function storedKeys() {
  const ours = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return ours.map((key) => key.slice(PREFIX.length));
}

/**
 * The rest of each key that begins so.
 * @param {string} start
 */
export function keys(start) {
  const all = [...new Set([...storedKeys(), ...Object.keys(unsaved)])].sort();
  return all.filter((key) => key.startsWith(start) && read(key) !== undefined).map((key) => key.slice(start.length));
}

/**
 * Store all of the changes, or none of them.
 * @param {Changes} changes
 * @returns {typeof problem}
 */
function commit(changes) {
  const area = storage();
  if (!area) return "blocked";
  const names = Object.keys(changes);
  if (names.some(isNewer)) return "newer";
  /** @type {[string, string | null][]} */
  const done = [];
  const put = (/** @type {string} */ key, /** @type {string | null} */ text) =>
    text === null ? area.removeItem(PREFIX + key) : area.setItem(PREFIX + key, text);
  try {
    for (const key of names) {
      const [value, before] = [changes[key], area.getItem(PREFIX + key)];
      put(key, value === undefined ? null : JSON.stringify({ format: FORMAT, value }));
      done.unshift([key, before]);
    }
    return undefined;
  } catch (error) {
    done.forEach(([key, before]) => put(key, before));
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

/** Whether even a few bytes can be stored. */
const probe = () => commit({ probe: true }) ?? commit({ probe: undefined });

const tell = () => listeners.forEach((listener) => listener());

/** @param {Changes} changes */
export function write(changes) {
  Object.assign(unsaved, changes);
  problem = commit(unsaved);
  if (!problem) unsaved = {};
  tell();
}

/**
 * Like `write`, but refuse something too big, which would stop every later change being stored.
 * @param {Changes} changes
 */
export function writeIfRoom(changes) {
  if (!problem && commit(changes) === "full" && !probe()) {
    throw new NoRoomError("This browser has no room left for that, so nothing was changed. In Files you can forget earlier versions.");
  }
  write(changes);
}

/** @param {() => void} listener Called now, and after each change in this tab or another. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/** @param {(key: string, before: any, after: any) => void} listener Told of each change that another tab makes. */
export function watchOtherTabs(listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), parsed(oldValue).value, parsed(newValue).value);
  });
}

/** Work that an earlier book stored under its upload's number. The newest upload's is taken. */
function adoptEarlierUpload() {
  const area = storage();
  if (!area || storedKeys().length) return;
  const theirs = Object.keys(area).filter((key) => UPLOAD.test(key) && key.replace(UPLOAD, "$1").startsWith(PREFIX));
  const newest = theirs.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1)?.match(UPLOAD)?.[0];
  const entries = theirs.filter((key) => newest && key.startsWith(newest)).map((key) => [key.replace(UPLOAD, "$1").slice(PREFIX.length), parsed(area.getItem(key)).value]);
  write(Object.fromEntries(entries));
}

adoptEarlierUpload();
problem ??= storedKeys().some(isNewer) ? "newer" : probe();
addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && tell());
addEventListener("pageshow", tell); // a page brought back by Back has missed other pages' changes
addEventListener("beforeunload", (event) => Object.keys(unsaved).length && event.preventDefault());
