// While a game is paused, a number in the code can be dragged sideways, or changed by Alt+Up and Alt+Down.

import { ensureSyntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const PIXELS_PER_STEP = 5;

const isPaused = () => Boolean(document.querySelector(".timeline[data-paused]"));

/**
 * The decimal number that touches this position, with its minus sign if it has one of its own.
 * @param {import("@codemirror/state").EditorState} state @param {number} position
 */
function numberAt(state, position) {
  const tree = ensureSyntaxTree(state, state.doc.length, 1000); // on a slow machine it lags behind an edit
  if (!tree) return undefined;
  const node = [tree.resolveInner(position, 1), tree.resolveInner(position, -1)].find(({ name }) => name === "Number");
  if (!node) return undefined;
  const isNegative = node.parent?.name === "UnaryExpression" && state.sliceDoc(node.parent.from, node.from) === "-";
  const from = node.from - Number(isNegative);
  const text = state.sliceDoc(from, node.to);
  return /^-?\d*\.?\d+$/.test(text) && text.length < 15 ? { from, text } : undefined;
}

/**
 * A step is the number's last decimal place, or for a large number about a hundredth of it.
 * A whole number stays whole, since `range(2.5)` is an error.
 * @param {string} text @param {number} steps
 */
function stepped(text, steps) {
  const decimals = text.split(".")[1]?.length ?? 0;
  const step = Math.max(10 ** -decimals, 10 ** Math.floor(Math.log10(Math.abs(Number(text)) / 20)));
  return steps ? (Number(text) + steps * step).toFixed(decimals).replace(/^-(?=[0.]+$)/, "") : text;
}

/** @param {EditorView} view @param {number} from @param {string} old @param {string} insert */
function replace(view, from, old, insert, continuesDrag = false) {
  if (view.state.sliceDoc(from, from + old.length) !== old) return;
  // As a composition, so that one undo takes back a whole drag.
  const userEvent = continuesDrag ? "input.type.compose" : "input.type";
  view.dispatch({ changes: { from, to: from + old.length, insert }, selection: { anchor: from + insert.length }, userEvent });
}

/** @param {number} steps @returns {(view: EditorView) => boolean} */
const nudge = (steps) => (view) => {
  const found = isPaused() ? numberAt(view.state, view.state.selection.main.head) : undefined;
  if (found) replace(view, found.from, found.text, stepped(found.text, steps));
  return Boolean(found);
};

/** @param {MouseEvent} down @param {EditorView} view */
function startDrag(down, view) {
  const digits = down.target instanceof Element ? down.target.closest(".mi") : null;
  const isPlainPress = down.button === 0 && down.detail < 2 && !down.shiftKey;
  const found = digits && isPlainPress && isPaused() ? numberAt(view.state, view.posAtDOM(digits)) : undefined;
  if (!found) return false;
  view.focus();
  view.dispatch({ selection: { anchor: view.posAtCoords({ x: down.clientX, y: down.clientY }) ?? found.from } });
  const dragging = new AbortController();
  const { signal } = dragging;
  let shown = found.text;
  const follow = (/** @type {MouseEvent} */ { clientX }) => {
    const text = stepped(found.text, Math.trunc((clientX - down.clientX) / PIXELS_PER_STEP));
    if (text === shown) return;
    replace(view, found.from, shown, text, document.body.classList.contains("dragging-number"));
    document.body.classList.add("dragging-number");
    shown = text;
  };
  signal.onabort = () => document.body.classList.remove("dragging-number");
  addEventListener("mousemove", follow, { signal });
  for (const name of ["mouseup", "blur"]) addEventListener(name, () => dragging.abort(), { signal });
  return true;
}

export const numberDragging = Prec.high([
  EditorView.domEventHandlers({ mousedown: startDrag }),
  keymap.of([
    { key: "Alt-ArrowUp", run: nudge(1), shift: nudge(10) },
    { key: "Alt-ArrowDown", run: nudge(-1), shift: nudge(-10) },
  ]),
]);
