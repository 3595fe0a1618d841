// What runtime.py wrote about the course, for a page to read without starting Python.

import { DojoError } from "./channel.js";
import { download, downloadJson } from "./download.js";

/** @typedef {{buildsOn: string[], hasSolution: boolean, hasTargets: boolean}} Facts */

export const BUNDLES = ["arcade", "resources", "dojo", "course"];

/** @type {Record<string, Facts> | undefined} */
let chapters;

/** @returns {never} */
function refuse() {
  throw new DojoError(
    "A part of the course did not load. Check your connection, and then reload this page.",
  );
}

/** @param {string} chapter @returns {Promise<Facts>} */
export async function factsOf(chapter) {
  const all = (chapters ??= await downloadJson("chapters.json").catch(refuse));
  if (!all[chapter]) throw new DojoError(`This edition of the course has no chapter ${chapter}.`);
  return all[chapter];
}

/** A release's pictures of the finished game. @param {string} chapter */
export async function storedTargets(chapter) {
  if (!(await factsOf(chapter)).hasTargets) return null;
  return download(`targets-${chapter}.pack`).catch(refuse);
}

/**
 * What a friend's saves of this reader's game are kept under, each time that it is shared.
 * @param {string} chapter
 */
export function gameIdentity(chapter) {
  const key = `arcade-dojo identity ${chapter}`;
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, fresh);
    return localStorage.getItem(key) ?? fresh;
  } catch {
    return fresh; // this browser keeps nothing
  }
}
