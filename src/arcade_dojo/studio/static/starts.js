// What a new game can start from.

import { chapters } from "book/course.js";
import { dojo } from "book/python.js";
import { runnable } from "book/student-work/runnable.js";
import * as work from "book/student-work/work.js";
import { gameInZip, withText } from "./zips.js";

/** @import { Chapter } from "book/course.js" */
/** @import { NewGame } from "./games.js" */

/** Whether the reader has written any of it, in the book. @param {Chapter} chapter */
export const isBegun = (chapter) => chapter.exercise in work.allFiles();

/** The game that `dojo new` makes, with the course's techniques. It needs no Python. */
export async function smallGame() {
  const response = await fetch(new URL("small-game.zip", import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error("The small game did not load. Check your connection, and try again.");
  return gameInZip("My game", new Uint8Array(await response.arrayBuffer()));
}

/**
 * Have the book's Python copy a game out of the course. It runs only the reader's own chapters.
 * @param {Chapter} chapter @param {Parameters<typeof dojo.project>[2]} options
 */
async function project(chapter, options) {
  try {
    const { files } = await runnable(dojo, chapter);
    return withText(Object.entries(await dojo.project(chapter.name, files, options)));
  } finally {
    dojo.close(); // a small computer has no room for two Pythons
  }
}

/** The small game, with the reader's own techniques from the chapters that they finished. @returns {Promise<NewGame>} */
export async function ownSmallGame() {
  const game = await smallGame();
  const [finale] = chapters.toSorted((a, b) => b.buildsOn.length - a.buildsOn.length);
  if (!chapters.some((each) => finale.buildsOn.includes(each.name) && isBegun(each))) return game;
  const small = Object.fromEntries([...game.files].filter(([path]) => path === "main.py" || path.startsWith("assets/")));
  return { ...game, files: await project(finale, { small }) };
}

/**
 * The reader's own game if they have begun it. If not, the finished one, or else the starter.
 * @param {Chapter} chapter
 * @returns {Promise<NewGame>}
 */
export async function chapterGame(chapter, solution = chapter.hasSolution && !isBegun(chapter)) {
  return { title: chapter.title, files: await project(chapter, { solution }) };
}
