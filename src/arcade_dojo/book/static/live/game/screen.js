// A game's canvas and the curtain over it, in the book and in the studio.

import { fill, make, prose } from "../dom.js";
import { waiting } from "../python.js";

const ENDINGS = {
  stopped: "The game has stopped.",
  closed: "The game has ended.",
  crashed: "The game stopped on an error.",
  hung: "The game stopped answering.",
  unavailable: "The game cannot run here.",
};

/** @param {HTMLElement} screen @param {string} label */
export function showScreen(screen, label) {
  const canvas = make("canvas", { width: 640, height: 480, tabindex: 0, role: "application", "aria-label": label });
  const curtain = make("div", { class: "curtain", role: "status" }, waiting("Starting the game…"));
  fill(screen, canvas, curtain, make("p", { class: "unfocused" }, "Click the game to give it the keyboard"));
  return { canvas, curtain };
}

/** @param {import("dojo/types.js").Ending} ending */
export const describe = ({ reason, messages }) => [make("p", { class: "outcome" }, ENDINGS[reason]), ...messages.map(prose)];
