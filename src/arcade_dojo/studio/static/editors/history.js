// Undo and redo, with their buttons and keys.

import { iconButton } from "./controls.js";

const MOST_STEPS = 60;

/**
 * @template State
 * @param {HTMLElement} root Where the keys work.
 * @param {State} first A state is never changed once it has been recorded.
 * @param {(state: State) => void} restore
 */
export function undoHistory(root, first, restore) {
  let states = [first];
  let at = 0;
  const buttons = [iconButton("Undo", () => go(-1)), iconButton("Redo", () => go(1))];

  // A button that is really disabled would drop the keyboard's focus.
  function show() {
    buttons[0].ariaDisabled = `${at === 0}`;
    buttons[1].ariaDisabled = `${at === states.length - 1}`;
  }

  /** @param {number} step */
  function go(step) {
    if (!(at + step in states)) return;
    restore(states[(at += step)]);
    show();
  }

  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if (event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type)) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? 1 : -1);
  });
  show();
  return {
    buttons,
    /** @param {State} state */
    record(state) {
      states = [...states.slice(0, at + 1), state].slice(-MOST_STEPS - 1);
      at = states.length - 1;
      show();
    },
  };
}
