// Which tasks have passed, and whether that is still known to be true.
//
// A chapter's tasks are all one program, so an edit to any part of it can change any verdict. Each
// pass is stored with a stamp of all that was checked, and it is a tick only while that stamp holds.

import { chapterNamed } from "../course.js";
import * as store from "./store.js";

/** @import { Chapter } from "../course.js" */

/** @param {Chapter} chapter */
export const passedKey = (chapter) => `passed ${chapter.name}`;

/**
 * Two 32-bit FNV-1a style hashes. The browser's own digests are asynchronous, and need https.
 * @param {string} text
 */
function hash(text) {
  let [a, b] = [0x811c9dc5, text.length];
  for (let n = 0; n < text.length; n++) {
    a = Math.imul(a ^ text.charCodeAt(n), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ text.charCodeAt(n), 0x5bd1e995);
  }
  return `${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`;
}

/**
 * Changes with anything that a check of this chapter reads, as `gather` in course/work.py chooses
 * it, and with the checks themselves.
 * @param {Chapter} chapter
 */
export function stampOf(chapter) {
  const borrowed = chapter.buildsOn.flatMap((name) => {
    const { originals = {}, exercise } = chapterNamed(name) ?? {};
    return Object.keys(originals).filter((path) => path !== exercise).map((path) => `file ${path}`);
  });
  const starts = [`card ${chapter.name} `, `file chapters/${chapter.name}/`, "file assets/"];
  const keys = [...starts.flatMap((start) => store.keys(start).map((rest) => start + rest)), ...borrowed];
  return hash(JSON.stringify([chapter.edition, keys.map((key) => [key, store.read(key)])]));
}

/**
 * @param {Chapter} chapter
 * @returns {Record<string, string | undefined>} The stamp with which each task last passed.
 */
export const passes = (chapter) => store.read(passedKey(chapter)) ?? {};

/**
 * @param {Chapter} chapter
 * @returns {Record<string, "passed" | "stale" | undefined>} By task id.
 */
export function ticks(chapter) {
  const stamps = Object.entries(passes(chapter));
  const now = stamps.length && stampOf(chapter);
  return Object.fromEntries(stamps.map(([id, stamp]) => [id, stamp === now ? "passed" : "stale"]));
}

/**
 * @param {Chapter} chapter
 * @param {string} stamp Of the work as it was when the check began.
 * @param {import("dojo/types.js").Verdict} verdict
 */
export function record(chapter, stamp, { error, tasks }) {
  const passed = tasks.filter(({ status }) => status === "passed").map(({ id }) => [id, stamp]);
  // One slip of typing does not undo a chapter's progress, which stays on show as stale.
  const earlier = Object.keys(passes(chapter)).map((id) => [id, ""]);
  store.write({ [passedKey(chapter)]: Object.fromEntries(error.length ? earlier : passed) });
}
