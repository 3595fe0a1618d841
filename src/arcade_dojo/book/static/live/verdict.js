// Put a verdict on the page, in the terminal's words.

import { make, prose } from "./dom.js";
import { lift } from "./source.js";
import { cardAt } from "./work.js";

/** @import { TaskVerdict, Verdict } from "dojo/types.js" */
/** @import { Chapter, Task } from "./course.js" */
/** @import { Child } from "./dom.js" */

const OUTCOMES = {
  passed: "✓ Passed",
  failed: "✗ Not yet",
  todo: "Not started",
  blocked: "Waiting",
  not_checked: "Not checked",
};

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
      cannotRun ? "✗ Python cannot run your file" : OUTCOMES[result.status],
      !cannotRun && make("span", { class: "aside" }, describeScore(verdict)),
    ),
    ...(cannotRun ? verdict.error : result.status === "blocked" ? [] : result.messages).map(prose),
    result.status === "blocked" && !cannotRun && prose(`It builds on task ${result.waits_for.join(" and task ")}, so finish that first.`),
    aside,
    ...verdict.notes.map((note) => prose(`Note: ${note}`)),
    isDone && result.status === "passed" && prose("Every required task passes. Play your game, and download your work to keep it or hand it in."),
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

/** @param {Verdict} verdict */
export function describeScore({ score, max_score, bonus }) {
  return `${score} of ${max_score} points in this chapter${bonus ? `, and ${bonus} bonus` : ""}`;
}
