// The editors of a game's text files. Each keeps its caret and its undo while another file is open.

import { ensureSyntaxTree } from "@codemirror/language";
import { Editor } from "book/editor.js";
import { completion } from "./completion.js";
import { kindOf } from "./contents.js";

/** @import { OpenGame } from "./open-game.js" */

const DRAWN_WHOLE = 1500; // lines

/**
 * Where a new statement can follow this position, and its indent. That is never inside brackets.
 * @param {import("@codemirror/state").EditorState} state @param {number} position
 */
function placeAfter(state, position) {
  const { doc } = state;
  let [first, last] = [doc.lineAt(position), doc.lineAt(position)];
  while (!last.text.trim() && last.number > 1) first = last = doc.line(last.number - 1);
  let node = ensureSyntaxTree(state, doc.length, 500)?.resolveInner(last.from + last.text.search(/\S|$/), 1) ?? null;
  while (node && !/Statement$|Definition$|^Comment$/.test(node.name)) node = node.parent;
  const body = node?.getChildren("Body").find(({ from }) => from >= last.from);
  if (node) [first, last] = [doc.lineAt(node.from), doc.lineAt(body?.from ?? node.to)];
  return { to: last.to, indent: " ".repeat(first.text.search(/\S|$/) + (body ? 4 : 0)) };
}

export class CodeEditors {
  /** @type {Map<string, Editor>} */
  #editors = new Map();
  #game;
  #action;
  #stopWatching;

  /** @param {OpenGame} game @param {HTMLElement} action The button that Ctrl+Enter presses. */
  constructor(game, action) {
    this.#game = game;
    this.#action = action;
    this.#stopWatching = game.watch((paths) => paths.forEach((path) => this.#editors.get(path)?.show(game.text(path))));
  }

  /** @param {string} path */
  of(path) {
    const known = this.#editors.get(path);
    if (known) return known;
    const editor = new Editor({
      text: this.#game.text(path),
      label: "Code",
      onEdit: (text) => this.#game.edit(path, text),
      action: this.#action,
      numbered: true,
      extensions: kindOf(path) === "code" ? [completion] : [],
    });
    // CodeMirror draws only the lines in view, and the browser's Find would miss the others.
    if (editor.view.state.doc.lines < DRAWN_WHOLE) Reflect.get(editor.view, "viewState").printing = true;
    this.#editors.set(path, editor);
    return editor;
  }

  clearMarks() {
    this.#editors.forEach((editor) => editor.mark(undefined));
  }

  /**
   * Add lines below the statement at the caret. Above the first class or function, the names
   * that they use may not exist yet, so there they go after the constants.
   * @param {string} path @param {string} code
   * @returns {number} The first new line.
   */
  insert(path, code) {
    const editor = this.of(path);
    const { state } = editor.view;
    const top = editor.text.search(/\n*^(class |def |@|if __name__|arcade\.run\()|\n*(?![^])/m);
    const isPlaced = state.selection.main.head > top;
    const line = isPlaced ? placeAfter(state, state.selection.main.head) : { to: top, indent: "" };
    const insert = code.split("\n").map((each) => `\n${line.indent}${each}`).join("");
    editor.view.dispatch({ changes: { from: line.to, insert }, selection: { anchor: line.to + insert.length } });
    return state.doc.lineAt(line.to).number + 1;
  }

  close() {
    this.#stopWatching();
    this.#editors.forEach((editor) => editor.view.destroy());
  }
}
