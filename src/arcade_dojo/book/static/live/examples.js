// The text's own examples, as editors that run or play.

import { pictureOf } from "./comparison.js";
import { button, fill, find, findAll, make, prose, reason } from "./dom.js";
import { Editor, LEAVING } from "./editor.js";
import { GamePanel } from "./game/game.js";
import { keepPythonOffline } from "./offline.js";
import { dojo, waiting } from "./python.js";
import { runnable } from "./student-work/runnable.js";

/** @import { Output } from "dojo/types.js" */
/** @import { Chapter } from "./course.js" */

/** @param {Output} output */
function describe(output) {
  switch (output.kind) {
    case "text":
      return make("pre", { class: "printed", tabindex: "0" }, output.text.trimEnd());
    case "picture":
      return make("div", { class: "output" }, pictureOf(output.png, output.alt));
    case "note":
      return make("div", { class: "aside" }, prose(output.text));
    case "error":
      return make("div", { class: "verdict failed" }, ...output.messages.map(prose));
    case "table": {
      const head = make("thead", {}, make("tr", {}, ...output.header.map((cell) => make("th", { scope: "col" }, cell))));
      const rows = output.rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
      return make("div", { class: "output" }, make("table", { tabindex: "0", translate: "no" }, head, make("tbody", {}, ...rows)));
    }
  }
}

/**
 * @param {Chapter} chapter
 * @param {HTMLElement} cell
 * @param {HTMLElement[]} earlier The listings above it, which always hold their editors' text.
 */
function setUpExample(chapter, cell, earlier) {
  const [listing, results] = [find("pre", cell), find(".results", cell)];
  const [original, stored] = [listing.textContent.trimEnd(), [...results.children]];
  const figure = cell.nextElementSibling?.matches(".output") ? /** @type {HTMLElement} */ (cell.nextElementSibling) : null;

  const run = async () => {
    const wait = waiting("Running…");
    fill(results, wait);
    try {
      const [code, above] = [editor.text, earlier.map((each) => each.textContent)];
      const outputs = await dojo.example(chapter.name, code, above, (await runnable(dojo, chapter)).files);
      keepPythonOffline();
      if (!wait.isConnected) return;
      if (figure) figure.hidden = "redraws" in cell.dataset && outputs.some(({ kind }) => kind === "picture");
      const notes = [!outputs.length && "It ran, and printed nothing.", figure?.hidden === false && "The figure below is the book’s, and stays as it is."];
      fill(results, ...outputs.map(describe), notes.some(Boolean) && make("p", { class: "aside" }, notes.filter(Boolean).join(" ")));
      editor.mark(outputs.find((output) => output.kind === "error")?.line ?? undefined);
    } catch (error) {
      wait.replaceWith(prose(reason(error)));
    }
  };
  const onEdit = (/** @type {string} */ text) => {
    listing.textContent = text;
    restore.hidden = text === original;
  };
  const action = button("Run", run);
  const restore = button("Put it back", () => {
    action.focus();
    editor.show(original);
    onEdit(original);
    fill(results, ...stored);
    if (figure) figure.hidden = false;
  }, "quiet");
  const editor = new Editor({ text: original, label: `Example ${earlier.length + 1}`, onEdit, action });
  listing.hidden = restore.hidden = true;
  listing.after(editor.element);
  results.role = "status";
  const keys = make("span", { class: "aside keys" }, `Ctrl+Enter runs. ${LEAVING}`);
  editor.element.after(make("div", { class: "actions" }, action, restore, keys));
}

/** @param {Chapter} chapter */
export function setUpExamples(chapter) {
  const cells = findAll(".cell");
  for (const [index, cell] of cells.entries()) {
    if ("example" in cell.dataset) setUpExample(chapter, cell, cells.slice(0, index).map((each) => find("pre", each)));
  }
}

/** @param {HTMLElement} holder Its listing is a whole game. */
function setUpGame(holder) {
  const listing = find("pre", holder);
  const original = listing.textContent.trimEnd();
  const panel = new GamePanel("The example", "This plays the code in the text. Edit it to see what changes.", [{
    label: "The example",
    start: (canvas, options) => dojo.playProgram(canvas, editor.text, options),
    files: () => ({ "main.py": editor.text }),
    // A game that answers any key names none, and a touch screen still needs one.
    sources: () => [editor.text, editor.text.includes("key.") ? "" : "arcade.key.SPACE"],
    wayTo: (_, line) => () => editor.goTo(line),
  }]);
  const onEdit = (/** @type {string} */ text) => {
    listing.textContent = text;
    restore.hidden = text === original;
    panel.timeline.codeChanged();
  };
  const action = button("Play", () => panel.open(), "primary");
  const restore = button("Put it back", () => (action.focus(), editor.show(original), onEdit(original)), "quiet");
  /** @type {Editor} */
  const editor = new Editor({ text: original, label: "The example game", onEdit, action, numbered: true });
  listing.hidden = restore.hidden = true;
  const keys = make("span", { class: "aside keys" }, `Ctrl+Enter plays. ${LEAVING}`);
  listing.after(editor.element, make("div", { class: "actions" }, action, restore, keys));
  find(".contents").before(panel.element);
}

export function setUpGames() {
  findAll("[data-game]").forEach(setUpGame);
}
