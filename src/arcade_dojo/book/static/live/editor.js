// CodeMirror, set up for a beginner's Python: no pop-ups, and nothing typed for them.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { difference } from "./student-work/changes.js";
import { make } from "./dom.js";
import { numberDragging } from "./game/number-drag.js";

/** Pygments' class names, so that editors and listings share their colours. */
const colours = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
  { tag: tags.comment, class: "c" },
]);

const fromElsewhere = Annotation.define();

/** @type {import("@codemirror/state").StateEffectType<{line: number | undefined, style: string}>} */
const markLine = StateEffect.define();

const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    const { line, style } = effect.value;
    if (!line || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: style }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {string} line */
const hangOf = (line) => `${line.search(/[^ ]|$/)}ch`;

/** A line that wraps goes on under its own start, so that indentation can still be read. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, n) => doc.line(n + 1));
  const hang = (/** @type {string} */ text) => Decoration.line({ attributes: { style: `--hang: ${hangOf(text)}` } });
  return Decoration.set(lines.map(({ from, text }) => hang(text).range(from)));
});

// Alt+Up changes a number while a game is paused, so it must not move a line at other times.
const usualKeys = defaultKeymap.filter(({ key }) => !/Alt-Arrow(Up|Down)/.test(key ?? ""));

/** Whether Tab has brought the focus here, and nothing else has happened. It then moves it on. */
let isPassing = false;
let isTabbing = false;
addEventListener("pointerdown", () => (isPassing = isTabbing = false), true);
addEventListener("keyup", () => (isTabbing = false), true);
addEventListener("keydown", ({ key }) => {
  isTabbing = key === "Tab";
  isPassing &&= isTabbing || key === "Shift";
}, true);
addEventListener("focusin", () => (isPassing = isTabbing));

export const LEAVING = "Tab indents. Esc leaves the editor.";

export class Editor {
  #numbering = new Compartment();
  #numbers = "";

  /**
   * @param {object} options
   * @param {string} options.text
   * @param {string} options.label
   * @param {(text: string, before: string) => void} options.onEdit Not called for `show`.
   * @param {HTMLElement} options.action The button that Ctrl+Enter presses, and that Esc moves to.
   * @param {() => void} [options.onFocus]
   * @param {boolean} [options.numbered]
   * @param {import("@codemirror/state").Extension} [options.extensions]
   */
  constructor({ text, label, onEdit, action, onFocus, numbered, extensions = [] }) {
    const press = () => (action.click(), true);
    this.view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([
          { key: "Ctrl-Enter", run: press },
          { key: "Mod-Enter", run: press },
          { key: "Mod-s", run: () => true }, // it is saved already; the browser would save the page
          { key: "Escape", run: () => (action.focus(), true) },
          { key: "Tab", run: (view) => !isPassing && indentMore(view), shift: (view) => !isPassing && indentLess(view) },
          ...usualKeys,
          ...historyKeymap,
        ]),
        this.#numbering.of(numbered ? lineNumbers() : []),
        history(),
        pythonLanguage,
        indentUnit.of("    "),
        EditorState.tabSize.of(4),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(colours),
        extensions,
        markedLine,
        numberDragging,
        hangingIndents,
        EditorView.lineWrapping,
        EditorView.scrollMargins.of(() => ({ top: 60, bottom: 70 })), // the page's two bars
        EditorView.contentAttributes.of({ "aria-label": label, "aria-description": LEAVING, tabindex: "0" }),
        EditorView.domEventHandlers({ focus: () => void onFocus?.() }),
        EditorView.updateListener.of(({ docChanged, transactions, state, startState }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromElsewhere))) onEdit(state.doc.toString(), startState.doc.toString());
        }),
      ],
    });
    this.element = make("div", { class: "editor", translate: "no" }, this.view.dom);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * Show text that was changed elsewhere, such as in another tab. The caret keeps its place.
   * @param {string} text
   */
  show(text) {
    if (text === this.text) return;
    const annotations = [fromElsewhere.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: difference(this.text, text), annotations });
  }

  /**
   * Number the lines as the whole file does, since verdicts speak of those numbers.
   * @param {number[]} numbers
   */
  numberAs(numbers) {
    if (this.#numbers === `[${numbers}]`) return;
    this.#numbers = `[${numbers}]`;
    const formatNumber = (/** @type {number} */ line) => String(numbers[line - 1] ?? numbers.at(-1) ?? line);
    this.view.dispatch({ effects: this.#numbering.reconfigure(lineNumbers({ formatNumber })) });
  }

  /** @param {number | undefined} line From 1. The mark goes at the next edit. */
  mark(line) {
    this.view.dispatch({ effects: markLine.of({ line, style: "marked" }) });
  }

  /** @param {number} line @param {string} [style] The class that marks it. */
  goTo(line, style = "marked") {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(Math.max(line, 1), doc.lines)).to;
    this.view.focus();
    this.view.dispatch({ selection: { anchor }, effects: [markLine.of({ line, style }), EditorView.scrollIntoView(anchor, { y: "center" })] });
  }
}

/**
 * Each line of a file, in colour.
 * @param {string} text
 */
export function colouredLines(text) {
  const lines = [make("span")];
  highlightCode(
    text,
    pythonLanguage.parser.parse(text),
    colours,
    (piece, style) => lines[lines.length - 1].append(make("span", { class: style }, piece)),
    () => lines.push(make("span")),
  );
  text.split("\n").forEach((line, n) => lines[n].style.setProperty("--hang", hangOf(line)));
  return lines;
}
