// Offer Arcade's names after a dot. Nothing is typed until the student chooses one.

import { acceptCompletion, autocompletion, completionStatus, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */

/** @type {Promise<Record<string, Completion[]>> | undefined} What studio/arcade_names.py wrote. */
let loading;

function arcadeNames() {
  loading ??= fetch(new URL("arcade-names.json", import.meta.url)).then((response) => response.json());
  return loading.catch(() => void (loading = undefined)); // the network may come back
}

/** @param {CompletionContext} context */
async function complete(context) {
  const { state, pos } = context;
  if (/String|Comment/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const line = state.doc.lineAt(pos);
  const found = /(?:\b([a-z_][\w.]*)\.|\bfrom (arcade[\w.]*) import (?:\w+, *)*|\bdef (?=on))(\w*)$/i.exec(line.text.slice(0, pos - line.from).slice(-200));
  if (!found) return null;
  const [names, owner, source] = [(await arcadeNames()) ?? {}, found[1] ?? found[2], state.doc.toString()];
  const answer = (/** @type {Completion[]} */ options = []) => ({ from: pos - found[3].length, options, validFor: /^\w*$/ });
  if (!owner) return answer(names.View?.filter(({ label }) => label.startsWith("on_")));
  if (/^arcade\b/.test(owner)) return answer(names[owner]);
  if (owner === "self") {
    const own = new Set([...source.matchAll(/\bself\.(\w+)\s*(?::[^=\n]*)?=(?!=)|^ +def ([a-z]\w*)\(self/gm)].map((match) => match[1] ?? match[2]));
    return answer([...own].map((label) => ({ label })));
  }
  // Anything else gets a class's members only if the code plainly says which class it is.
  const kind = new RegExp(`(?<![\\w.])${owner.replaceAll(".", "\\.")}\\s*[:=]\\s*arcade\\.(\\w+)`).exec(source)?.[1] ?? "";
  const made = { load_sound: "Sound", load_texture: "Texture", load_spritesheet: "SpriteSheet" }[kind];
  return answer(names[owner === "self.window" ? "Window" : (made ?? kind)]);
}

/** @param {EditorView} view */
function acceptWithTab(view) {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion = [
  // With none chosen at first, Enter still begins a new line.
  autocompletion({ override: [complete], selectOnOpen: false, icons: false, maxRenderedOptions: 60 }),
  Prec.highest(keymap.of([{ key: "Tab", run: acceptWithTab }])),
];
