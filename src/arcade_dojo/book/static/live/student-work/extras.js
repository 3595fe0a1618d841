// Keep a card's imports and helpers in the card when the whole of exercise.py is stored.

import { blocks, compose, lift, locate } from "./source.js";

/** @import { Block, Task } from "./source.js" */
/** @typedef {Block & {head: string}} Statement */

/** The names that a statement gives a meaning to. @param {Statement} statement */
function namesMadeBy({ head }) {
  const names = /^(?:def|class)\s+(\w+)|^(?:from\s.*\s)?import\s+([^#]*)|^([\w, ]+)(?::[^=]*)?=[^=]/.exec(head);
  return /** @type {string[]} */ ((names?.[1] ?? names?.[2] ?? names?.[3] ?? "").match(/\w+/g) ?? []);
}

/** @param {Statement} statement */
const identityOf = (statement) => (/^(from|import)\s/.test(statement.head) ? "" : `${namesMadeBy(statement)}`) || statement.head;

/**
 * The statements next to a task's function that the student added for it: those that it uses,
 * and those that only call it. A method's stand just above its class.
 * @param {string[]} lines
 * @param {Task} task
 * @param {Set<string>} given The identity of each statement of the starter.
 * @param {string} earlierCard What was in the card stays in it, where its check can refuse it.
 * @returns {Block[]} Those above, the function, and those below.
 */
function withNeighbours(lines, task, given, earlierCard) {
  const { name, owner, block, isMissing } = locate(lines, task.function);
  const top = blocks(lines);
  const at = top.findIndex(({ start }) => start === (owner ?? block).start);
  const chosen = [block];
  const inCard = new Set(blocks(earlierCard.split("\n")).map(({ head }) => head));
  const wordsIn = (/** @type {Block[]} */ parts) => new Set(parts.flatMap(({ start, end }) => lines.slice(start, end).join(" ").match(/\w+/g) ?? []));
  for (const step of isMissing ? [] : owner ? [-1] : [-1, 1]) {
    const passed = [];
    for (let n = at + step; top[n] && (inCard.has(top[n].head) || !given.has(identityOf(top[n]))); n += step) {
      passed.push(top[n]);
      const [made, used] = [namesMadeBy(top[n]), wordsIn(chosen)];
      const belongs = inCard.has(top[n].head) || made.some((each) => used.has(each)) || (!made.length && wordsIn([top[n]]).has(name));
      if (belongs) chosen.push(...passed.splice(0));
    }
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/**
 * A file and cards that `compose` joins into exactly this text.
 * @param {string} text
 * @param {string} starter
 * @param {Task[]} tasks
 * @param {Record<string, string | undefined>} [earlierCards]
 */
export function separate(text, starter, tasks, earlierCards = {}) {
  const given = new Set(blocks(starter.split("\n")).map(identityOf));
  let [file, cards] = [text, /** @type {Record<string, string>} */ ({})];
  for (const task of tasks) {
    const lines = file.split("\n");
    const parts = withNeighbours(lines, task, given, earlierCards[task.id] ?? "");
    if (parts.length === 1) continue;
    const { block, owner } = locate(lines, task.function);
    const [first, last] = [parts[0].start, parts[parts.length - 1].end];
    const above = lines.slice(first, (owner ?? block).start);
    const card = [...above, lift(file, task.function), ...lines.slice(block.end, last)].join("\n");
    const rest = [...lines.slice(0, first), ...lines.slice(first + above.length, block.end), ...lines.slice(last)].join("\n");
    if (compose(rest, tasks, { ...cards, [task.id]: card }).text === text) [file, cards] = [rest, { ...cards, [task.id]: card }];
  }
  return { file, cards };
}
