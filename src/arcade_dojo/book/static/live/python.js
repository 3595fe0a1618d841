// The page's one Python, which loads nothing until it is asked for something.

import { Dojo } from "dojo/dojo.js";
import { fill, make } from "./dom.js";
import { keepPythonOffline, postponeKeeping } from "./offline.js";
import { runnable } from "./student-work/runnable.js";
import { record } from "./student-work/ticks.js";
import { withRefusals } from "./verdict.js";

/** @import { Files, Progress, Verdict } from "dojo/types.js" */
/** @import { Chapter } from "./course.js" */
/** @import { Runnable } from "./student-work/runnable.js" */

/** @type {Progress | undefined} */
let progress;

/** @param {HTMLElement} line */
function describeWait(line) {
  const { stage, loaded = 0, total = 0 } = progress ?? {};
  if (stage === "download") {
    const bar = make("progress", { value: String(loaded), max: String(total || 1), "aria-label": "Python's download" });
    fill(line, "Fetching Python. This is slow only the first time.", bar);
  } else {
    fill(line, stage === "start" ? "Starting Python…" : line.dataset.words);
  }
}

/** @param {Progress} latest */
export function onProgress(latest) {
  progress = latest;
  if (latest.stage === "download") postponeKeeping();
  document.querySelectorAll("p.waiting").forEach((line) => describeWait(/** @type {HTMLElement} */ (line)));
}

export const dojo = new Dojo({ onProgress });

/**
 * A line to show during a call. Until Python is ready, it tells how far that has got.
 * @param {string} words
 */
export function waiting(words) {
  const line = make("p", { class: "waiting", "data-words": words });
  describeWait(line);
  return line;
}

let isWarm = false;

/**
 * Start Python while the student types. If it fails, the check that follows says why.
 * @param {Chapter} chapter
 */
export function warm(chapter) {
  if (!isWarm) dojo.warm(chapter.name).catch(() => {});
  isWarm = true;
}

/**
 * @typedef {object} Checked
 * @property {Chapter} chapter
 * @property {Verdict} verdict Its score is that of the files. A card that was refused has failed.
 * @property {Files} files
 * @property {string} stamp
 */

/** @type {((checked: Checked) => void)[]} */
export const verdictListeners = [];

/**
 * Check a chapter, and record what passed.
 * @param {Chapter} chapter
 * @param {Runnable} [given] By default, the work as it is now.
 * @returns {Promise<Checked>}
 */
export async function check(chapter, given) {
  const { files, stamps, refused } = given ?? (await runnable(dojo, chapter));
  const verdict = withRefusals(await dojo.check(chapter.name, files), refused[chapter.name]);
  const checked = { chapter, verdict, files, stamp: stamps[chapter.name] };
  record(chapter, checked.stamp, verdict);
  keepPythonOffline();
  verdictListeners.forEach((listener) => listener(checked));
  return checked;
}
