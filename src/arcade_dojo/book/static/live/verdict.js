// Put a verdict on the page, in the terminal's words.

import { statuses } from "./course.js";
import { make, prose } from "./dom.js";
import { lift } from "./student-work/source.js";
import { cardAt } from "./student-work/work.js";

/** @import { Overwrite, TaskVerdict, Verdict } from "dojo/types.js" */
/** @import { Chapter, Task } from "./course.js" */
/** @import { Child } from "./dom.js" */

export const REFUSED = "Replaces a name of the game's";

/**
 * @param {Verdict} verdict
 * @param {TaskVerdict} result
 * @param {Child} aside
 * @param {Child[]} tools Buttons to go under the messages.
 * @returns {Child[]}
 */
export function describeVerdict(verdict, result, aside, tools) {
  const cannotRun = verdict.error.length > 0;
  const isDone = verdict.tasks.every(({ optional, status }) => optional || status === "passed");
  return [
    make(
      "p",
      { class: "outcome" },
      cannotRun ? "✗ Python cannot run your file" : statuses[result.status].label,
      !cannotRun && result.mistake !== REFUSED && make("span", { class: "aside" }, describeScore(verdict)),
      staleNote(),
    ),
    ...(cannotRun ? verdict.error : result.status === "blocked" ? [] : result.messages).map(prose),
    result.status === "blocked" && !cannotRun && prose(`It builds on task ${result.waits_for.join(" and task ")}, so finish that first.`),
    aside,
    ...verdict.notes.map((note) => prose(`Note: ${note}`)),
    isDone && result.status === "passed" && make("p", { class: "if-fresh" }, "Every required task passes. Play your game, and download your work to keep it or hand it in."),
    tools.some(Boolean) && make("div", { class: "actions" }, ...tools),
  ];
}

/**
 * A card's reader sees only their own lines, so say when a message is about another card's.
 * @param {Chapter} chapter
 * @param {Task} task
 * @param {string} path
 * @param {number | null} line
 */
export function whoseLine(chapter, task, path, line) {
  const other = cardAt(chapter, path, line)?.task;
  return other && other !== task && prose(`Line ${line} is in task ${other.number}, and the tasks are all one program. Mend it there.`);
}

/**
 * The terminal's remedy for a missing function is a command. A card's is its Reset button.
 * @param {TaskVerdict} result
 * @param {Task} task
 * @param {string} file
 * @returns {TaskVerdict}
 */
export function withPageAdvice(result, task, file) {
  if (result.status !== "failed" || lift(file, task.function) !== undefined || result.mistake !== "Function missing") return result;
  const name = task.function.split(".").at(-1);
  return { ...result, steppable: false, messages: [`This card has no \`${name}\`. Was it renamed or deleted? Reset brings the stand-in back, and can be undone.`] };
}

/** Shown only while the verdict round it is stale. */
export const staleNote = () => make("span", { class: "aside if-stale" }, "That was before your last edit. Check again.");

/** @param {Overwrite} overwrite */
export function describeRefusal({ name, first }) {
  return name === "*"
    ? `Line ${first} has \`import *\`, which could replace names that the game uses. Name what you need, as in \`from math import sin, cos\`.`
    : `Line ${first} would change \`${name}\`, which the rest of the game uses. Give yours another name, or take that line out. To change it for the whole game, edit it in Files.`;
}

/**
 * A card with a refused line does not pass, whatever its function does without that line.
 * @param {Verdict} verdict
 * @param {Record<string, Overwrite[]>} refused By task id.
 * @returns {Verdict}
 */
export function withRefusals(verdict, refused) {
  /** @type {(task: TaskVerdict) => TaskVerdict} */
  const judge = (task) => {
    const found = refused[task.id];
    if (!found || verdict.error.length) return task;
    const where = { file: "exercise.py", line: found[0].first };
    return { ...task, ...where, status: "failed", messages: found.map(describeRefusal), mistake: REFUSED, steppable: false, pictures: null };
  };
  return { ...verdict, tasks: verdict.tasks.map(judge) };
}

/** @param {Verdict} verdict */
export function describeScore({ score, max_score, bonus }) {
  return `${score} of ${max_score} points in this chapter${bonus ? `, and ${bonus} bonus` : ""}`;
}
