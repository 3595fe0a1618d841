// The work as it is checked, played and handed in.
//
// A card may not replace a name that the game came with. course/editing/splicing.py decides that, as it does
// for the notebook. A line that it refuses becomes a comment, so no text is lost and no line moves.

import { chapters } from "../course.js";
import { blocks, cardLines, compose } from "./source.js";
import { stampOf } from "./ticks.js";
import * as work from "./work.js";

/** @import { Dojo } from "dojo/dojo.js" */
/** @import { Files, Overwrite } from "dojo/types.js" */
/** @import { Chapter } from "../course.js" */

/**
 * @typedef {object} Runnable
 * @property {Files} files
 * @property {Record<string, string>} stamps By chapter, of the work that these files are.
 * @property {Record<string, Record<string, Overwrite[]>>} refused By chapter and task. The lines
 *   have the whole file's numbers.
 */

/** @type {Map<Chapter, {parts: string, found: Record<string, Overwrite[]>}>} */
const lastAsked = new Map();

/**
 * @param {Dojo} dojo
 * @param {Chapter} chapter
 * @param {ReturnType<typeof work.partsOf>} parts
 */
async function overwritesIn(dojo, chapter, { base, cards }) {
  // A card that holds only its function has nothing to refuse, and that saves waiting for Python.
  const crowded = Object.entries(cards).filter(([, text]) => text && blocks(cardLines(text)).length > 1);
  if (!crowded.length) return {};
  const parts = JSON.stringify([base, crowded]);
  const last = lastAsked.get(chapter);
  const found = last?.parts === parts ? last.found : await dojo.overwrites(chapter.name, base, Object.fromEntries(crowded));
  lastAsked.set(chapter, { parts, found });
  return found;
}

/**
 * All the work as it is at this moment. Edits that are made while Python answers are not in it.
 * @param {Dojo} dojo
 * @param {Chapter} [wanted] A chapter to include even if they have not begun it.
 * @returns {Promise<Runnable>}
 */
export async function runnable(dojo, wanted) {
  const files = work.allFiles(wanted);
  const begun = chapters.filter(({ exercise }) => exercise in files).map((chapter) => ({ chapter, parts: work.partsOf(chapter) }));
  const stamps = Object.fromEntries(begun.map(({ chapter }) => [chapter.name, stampOf(chapter)]));
  /** @type {Runnable["refused"]} */
  const refused = {};
  for (const { chapter, parts } of begun) {
    const found = await overwritesIn(dojo, chapter, parts);
    const { text, lineNumbers } = compose(parts.base, chapter.tasks, parts.cards);
    const lines = text.split("\n");
    refused[chapter.name] = {};
    for (const [id, overwrites] of Object.entries(found)) {
      const numbers = lineNumbers[id];
      refused[chapter.name][id] = overwrites.map(({ name, first, last }) => ({ name, first: numbers[first - 1], last: numbers[last - 1] }));
      const toComment = new Set(overwrites.flatMap(({ first, last }) => numbers.slice(first - 1, last)));
      for (const number of toComment) lines[number - 1] = lines[number - 1].replace(/^\s*/, "$&# ");
    }
    files[chapter.exercise] = lines.join("\n");
  }
  return { files, stamps, refused };
}
