// Find a task's function in exercise.py, and put a card's text in its place.
//
// This is only layout: it goes by indentation, so it needs no Python and works on half-typed code.
// What a card is allowed to change is for course/editing/splicing.py to say: see runnable.js.

import { parser } from "@lezer/python";

/** @typedef {{start: number, end: number, indent: string}} Block Lines start to end - 1, from 0. */
/** @typedef {{id: string, function: string}} Task */

const MOST_REMEMBERED = 60; // texts; each keystroke asks about the same few many times
/** @type {Record<string, number>} */
const BRACKETS = { "(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1 };

/** @type {Map<string, number[]>} */
const remembered = new Map();

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.length - line.trimStart().length);

/**
 * The text with its strings and comments blanked out. A line break in a string is marked with a
 * backslash, as one that does not end a statement.
 * @param {string} text
 */
function withoutText(text) {
  let [code, done] = ["", 0];
  parser.parse(text).iterate({
    enter({ name, from, to }) {
      if (!["String", "FormatString", "Comment"].includes(name)) return true;
      code += text.slice(done, from) + (name === "Comment" ? "" : text.slice(from, to).replace(/.+/g, "_").replace(/\n(?!$)/g, "\\\n"));
      done = to;
      return false;
    },
  });
  return code + text.slice(done);
}

/**
 * The lines on which a statement begins: not blank, not a comment, not inside a string or bracket.
 * @param {string[]} lines
 */
function statementLines(lines) {
  const text = lines.join("\n");
  const known = remembered.get(text);
  if (known) return known;
  const starts = [];
  const code = withoutText(text).split("\n");
  let depth = 0;
  for (const [n, line] of code.entries()) {
    if (/^\s*(def|class) /.test(line)) depth = 0; // a bracket left open does not hide the functions below it
    if (!depth && line.trim() && !code[n - 1]?.endsWith("\\")) starts.push(n);
    for (const letter of line) depth = Math.max(0, depth + (BRACKETS[letter] ?? 0));
  }
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(text, starts);
  return starts;
}

/**
 * The statements at one level, each with its body and decorators.
 * @param {string[]} lines
 * @param {Block} [owner] A class. Without one, the file's top level.
 * @returns {(Block & {head: string})[]}
 */
export function blocks(lines, owner) {
  const all = statementLines(lines);
  const starts = owner ? all.filter((n) => n > owner.start && n < owner.end && indentOf(lines[n])) : all;
  const indent = owner ? indentOf(lines[starts[0]] ?? "") : "";
  const level = starts.filter((n) => indentOf(lines[n]) === indent);
  const found = [];
  let start;
  for (const [index, n] of level.entries()) {
    start ??= n;
    if (lines[n].startsWith(`${indent}@`)) continue;
    let end = level[index + 1] ?? owner?.end ?? lines.length;
    const isBetween = (/** @type {string} */ text) =>
      !text.trim() || (text.trim().startsWith("#") && indentOf(text).length <= indent.length);
    while (isBetween(lines[end - 1])) end -= 1;
    found.push({ start, end, indent, head: lines[n].trim() });
    start = undefined;
  }
  return found;
}

/** @param {string} head */
const nameOf = (head) => /^(?:def|class)\s+(\w+)/.exec(head)?.[1];

/**
 * Where the definition in force lies, which is the last, and the class round it if it is a method.
 * @param {string[]} lines
 * @param {string} dotted "name" or "Class.name".
 */
export function locate(lines, dotted) {
  const [name, className] = dotted.split(".").reverse();
  const top = blocks(lines);
  const owner = className ? top.findLast(({ head }) => nameOf(head) === className) : undefined;
  const scope = owner ? blocks(lines, owner) : className ? [] : top;
  const block = scope.findLast(({ head }) => nameOf(head) === name);
  // A task that is new in this edition joins the end of its class, or goes above the last function.
  const gap = owner?.end ?? top.findLast(({ head }) => nameOf(head))?.start ?? lines.length;
  const indent = owner ? (scope[0]?.indent ?? "    ") : "";
  return { name, owner, isMissing: !block, block: block ?? { start: gap, end: gap, indent } };
}

/**
 * @param {string[]} lines
 * @param {string} indent
 */
const dedent = (lines, indent) => lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));

/**
 * A card's lines. One that was pasted with its class's indent loses that.
 * @param {string} card
 */
export function cardLines(card) {
  const typed = card.split("\n");
  return dedent(typed, indentOf(typed[statementLines(typed)[0]] ?? ""));
}

/**
 * A task's function without its class's indent, or undefined if the file has none.
 * @param {string} file
 * @param {string} dotted
 */
export function lift(file, dotted) {
  const lines = file.split("\n");
  const { block, isMissing } = locate(lines, dotted);
  return isMissing ? undefined : dedent(lines.slice(block.start, block.end), block.indent).join("\n");
}

/**
 * For each line of a method's card: does it go above the class, in it, or below it?
 * An import or a helper function would be out of the method's reach inside the class.
 * @param {string[]} lines
 * @param {string} name
 */
function placesInClass(lines, name) {
  const all = blocks(lines);
  const isMethod = (/** @type {Block & {head: string}} */ { head, start, end }) =>
    nameOf(head) === name || /^def\s+\w+\(\s*self\b/m.test(lines.slice(start, end).join("\n"));
  const first = all.find(isMethod);
  return lines.map((_, n) => {
    const block = all.find(({ start, end }) => start <= n && n < end);
    return !first || !block || isMethod(block) ? "in" : n < first.start ? "above" : "below";
  });
}

/**
 * The file with each edited card in its function's place.
 * @param {string} file
 * @param {Task[]} tasks
 * @param {Record<string, string | undefined>} cards Edited cards' text, by task id.
 * @returns {{text: string, lineNumbers: Record<string, number[]>}} For each line of each card, its
 *   number in the text.
 */
export function compose(file, tasks, cards) {
  const lines = file.split("\n");
  /** @type {{text: string, task?: string, line?: number}[][]} What goes above each line. */
  const added = [...lines, ""].map(() => []);
  /** @type {typeof added} What goes below each line, where it ends a class. */
  const below = lines.map(() => []);
  /** @type {typeof added} What each line becomes. */
  const kept = lines.map((text) => [{ text }]);
  for (const { id, function: dotted } of tasks) {
    const { name, owner, block, isMissing } = locate(lines, dotted);
    const typed = cards[id];
    for (let n = block.start; n < block.end; n++) {
      kept[n] = typed !== undefined ? [] : [{ text: lines[n], task: id, line: n - block.start }];
    }
    if (typed === undefined) continue;
    const card = cardLines(typed);
    const places = owner ? placesInClass(card, name) : [];
    if (isMissing) added[block.start].push({ text: "" });
    for (const [line, text] of card.entries()) {
      const entry = { text, task: id, line };
      if (owner && places[line] === "above") added[owner.start].push(entry);
      else if (owner && places[line] === "below") below[owner.end - 1].push(entry);
      else added[block.start].push({ ...entry, text: text && block.indent + text });
    }
    if (isMissing) added[block.start].push({ text: "" });
  }
  const result = added.flatMap((above, n) => [...above, ...(kept[n] ?? []), ...(below[n] ?? [])]);
  const lineNumbers = Object.fromEntries(tasks.map(({ id }) => [id, /** @type {number[]} */ ([])]));
  result.forEach(({ task, line }, index) => task && (lineNumbers[task][line ?? 0] = index + 1));
  return { text: result.map(({ text }) => text).join("\n"), lineNumbers };
}

/**
 * The numbers of the lines of the function or method round this one, without its docstring.
 * @param {string} file
 * @param {number} number
 */
export function linesAround(file, number) {
  const lines = file.split("\n");
  const holds = (/** @type {Block} */ { start, end }) => start < number && number <= end;
  const outer = blocks(lines).find(holds);
  const block = (outer?.head.startsWith("class") && blocks(lines, outer).find(holds)) || outer;
  if (!block) return [number];
  const [, first, second = block.end] = statementLines(lines).filter((n) => n >= block.start && n < block.end);
  const isDocstring = (/** @type {number} */ n) => /^\s*"""/.test(lines[first]) && n >= first && n < second;
  return [...lines.keys()]
    .filter((n) => n + 1 === number || (n >= block.start && n < block.end && !isDocstring(n)))
    .map((n) => n + 1);
}
