// Keep what two tabs typed into one text at nearly the same time.
//
// A tab hears of another's change a moment late. If it has saved its own edit in that moment, it
// has overwritten a change that it never showed, so it puts that change back in.

import { withBoth } from "./changes.js";
import * as store from "./store.js";

const MOST_REMEMBERED = 20; // edits; far more than anyone types while a change is on its way

/**
 * @typedef {object} Typing
 * @property {string} key
 * @property {string} original What the key stands for while nothing is stored under it.
 * @property {string[]} bases The texts that this tab's latest edits began from.
 * @property {string} latest
 * @property {(text: string) => void} save
 */

/** @type {Typing | undefined} */
let typing;

/**
 * Save an edit that was typed in this tab.
 * @param {{key: string, original: string, before: string, text: string}} edit
 * @param {(text: string) => void} save
 */
export function saveEdit({ key, original, before, text }, save) {
  const earlier = typing?.key === key && typing.latest === before ? typing.bases : [];
  typing = { key, original, bases: [...earlier, before].slice(-MOST_REMEMBERED), latest: text, save };
  save(text);
}

store.watchOtherTabs((key, oldValue, newValue) => {
  if (typing?.key !== key) return;
  const { original, bases, latest, save } = typing;
  const [before, theirs, stored] = [oldValue, newValue, store.read(key)].map((value) => value ?? original);
  if (stored !== latest || theirs === latest || !bases.includes(before)) return void (typing = undefined);
  typing = { ...typing, bases: [theirs], latest: withBoth(before, theirs, latest) };
  save(typing.latest);
});
