// Show in the contents which tasks have passed.

import { chapterNamed } from "./course.js";
import { findAll, make, say } from "./dom.js";
import * as store from "./student-work/store.js";
import { ticks } from "./student-work/ticks.js";

/** @import { Chapter, Task } from "./course.js" */

/** @type {Map<Chapter, ReturnType<typeof ticks>>} Worked out once for each change. */
const latest = new Map();
store.watch(() => latest.clear());

/**
 * @param {HTMLElement} element
 * @param {Chapter} chapter
 * @param {Task[]} tasks
 * @param {(done: number, isStale: boolean) => string} words
 */
function addTally(element, chapter, tasks, words) {
  const tally = make("span", { class: "tally", role: "img" });
  element.append(tally);
  store.watch(() => {
    const all = latest.get(chapter) ?? ticks(chapter);
    latest.set(chapter, all);
    const done = tasks.filter(({ id }) => all[id]).length;
    const isStale = tasks.some(({ id }) => all[id] === "stale");
    say(tally, words(done, isStale));
    tally.hidden = !words(done, isStale);
    tally.title = tally.ariaLabel = `${done} of ${tasks.length} tasks passed${isStale ? " earlier. Check again" : ""}`;
    tally.classList.toggle("passed", done === tasks.length && !isStale);
  });
}

/** @param {Chapter | undefined} current */
export function showProgress(current) {
  for (const element of findAll("[data-progress]")) {
    const chapter = chapterNamed(element.dataset.progress);
    if (!chapter) continue;
    const required = chapter.tasks.filter(({ optional }) => !optional);
    addTally(element, chapter, required, (done, isStale) => {
      if (!done) return "";
      return isStale ? `${done} passed earlier` : `${done === required.length ? "✓ " : ""}${done} of ${required.length}`;
    });
  }
  for (const link of findAll("[data-tasks]")) {
    const tasks = current?.tasks.filter(({ id }) => link.dataset.tasks?.split(" ").includes(id)) ?? [];
    if (current && tasks.length) addTally(link, current, tasks, (done, isStale) => (isStale ? "↻" : "✓").repeat(done) + "○".repeat(tasks.length - done));
  }
}
