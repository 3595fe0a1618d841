// A grid to paint on by mouse, finger or keys. Its cells are pixels in one tool and tiles in another.

import { make } from "book/dom.js";
import { choices, icon, iconButton } from "./controls.js";

const TOOLS = /** @type {const} */ (["Pencil", "Eraser", "Fill", "Picker", "Scroll"]);
/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], PageUp: [-10, 0], PageDown: [10, 0],
};
const KEYS = "Arrows move. Space paints. Shift and arrows draw a line. Delete erases.";
const LARGEST_CELL = 64;

/**
 * @template Ink
 * @typedef {object} Surface
 * @property {string} name
 * @property {number} smallestFit In pixels for a cell. A board that would need less scrolls.
 * @property {() => [number, number]} size In cells.
 * @property {(x: number, y: number) => Ink} get
 * @property {(x: number, y: number, ink: Ink) => void} set
 * @property {() => Ink} ink
 * @property {Ink} blank
 * @property {(ink: Ink) => void} pick
 * @property {(x: number, y: number) => string} describe
 * @property {() => void} draw
 * @property {() => void} commit A stroke has ended, and it changed something.
 */

/**
 * @template Ink
 * @param {HTMLCanvasElement} canvas
 * @param {Surface<Ink>} surface
 */
export function paintBoard(canvas, surface) {
  const cursor = make("div", { class: "tool-cursor" });
  const paper = make("div", { class: "tool-paper" }, canvas, cursor);
  const labels = { role: "application", "aria-label": surface.name, "aria-description": KEYS };
  const element = make("div", { class: "tool-board", tabindex: 0, ...labels }, paper);
  const place = make("span", { "aria-live": "polite" });
  const status = make("p", { class: "tool-status" }, place, make("span", {}, KEYS));
  let [x, y, cell] = [0, 0, 1];
  let [isMirrored, isZoomed, isChanged] = [false, false, false];
  /** @type {string} */
  let tool = "Pencil";
  /** @type {{pointer: number, tool: string} | undefined} */
  let stroke;

  const tools = choices("Tool", "tool-tools", use);
  for (const name of TOOLS) tools.add(name, name, icon(name));
  const mirror = iconButton("Mirror", () => (mirror.ariaPressed = `${(isMirrored = !isMirrored)}`));
  mirror.ariaPressed = "false";

  /** @param {string} name */
  function use(name) {
    tools.select((paper.dataset.tool = tool = name));
  }

  function layOut() {
    const [width, height] = surface.size();
    const fit = Math.floor(Math.min((element.offsetWidth - 20) / width, (element.offsetHeight - 20) / height));
    if (!isZoomed) cell = Math.min(LARGEST_CELL, Math.max(surface.smallestFit, fit));
    paper.style.cssText = `--cell: ${cell}px; --check: ${cell * Math.ceil(16 / cell)}px; width: ${width * cell}px; height: ${height * cell}px`;
    paper.classList.toggle("tool-ruled", cell >= 8);
    moveTo(Math.min(x, width - 1), Math.min(y, height - 1));
  }

  /** @param {number} factor */
  function zoom(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
    const before = cell;
    isZoomed = true;
    cell = Math.max(1, Math.min(LARGEST_CELL, factor > 1 ? Math.ceil(cell * factor) : Math.floor(cell * factor)));
    layOut();
    const kept = (/** @type {number} */ start, /** @type {number} */ view) => ((start + view / 2) * cell) / before - view / 2;
    element.scrollTo(kept(scrollLeft, clientWidth), kept(scrollTop, clientHeight));
  }

  /** @param {number} column @param {number} line */
  function isInside(column, line) {
    const [width, height] = surface.size();
    return column >= 0 && line >= 0 && column < width && line < height;
  }

  /** @param {number} column @param {number} line */
  function moveTo(column, line) {
    [x, y] = [column, line];
    cursor.hidden = !isInside(x, y);
    if (cursor.hidden) return;
    cursor.style.translate = `${x * cell}px ${y * cell}px`;
    place.textContent = surface.describe(x, y);
  }

  /** @param {number} column @param {number} line @param {Ink} ink */
  function put(column, line, ink) {
    if (surface.get(column, line) === ink) return;
    surface.set(column, line, ink);
    isChanged = true;
  }

  /** @param {number} column @param {number} line @param {Ink} ink */
  function fill(column, line, ink) {
    const old = surface.get(column, line);
    const waiting = old === ink ? [] : [[column, line]];
    for (let next; (next = waiting.pop()); ) {
      const [a, b] = next;
      if (!isInside(a, b) || surface.get(a, b) !== old) continue;
      put(a, b, ink);
      waiting.push([a + 1, b], [a - 1, b], [a, b + 1], [a, b - 1]);
    }
  }

  /** @param {string} how */
  function apply(how, column = x, line = y) {
    if (!isInside(column, line) || how === "Scroll") return;
    if (how === "Picker") return surface.pick(surface.get(column, line));
    for (const each of isMirrored ? [column, surface.size()[0] - 1 - column] : [column]) {
      (how === "Fill" ? fill : put)(each, line, how === "Eraser" ? surface.blank : surface.ink());
    }
  }

  function finish() {
    stroke = undefined;
    if (isChanged) surface.commit();
    isChanged = false;
    moveTo(x, y);
  }

  /** @param {PointerEvent} event */
  function cellAt({ clientX, clientY }) {
    const { left, top } = paper.getBoundingClientRect();
    return /** @type {const} */ ([Math.floor((clientX - left) / cell), Math.floor((clientY - top) / cell)]);
  }

  paper.addEventListener("contextmenu", (event) => event.preventDefault());
  paper.addEventListener("pointerdown", (event) => {
    if (stroke || event.button === 1) return;
    stroke = { pointer: event.pointerId, tool: event.button === 2 ? "Eraser" : tool };
    paper.setPointerCapture(event.pointerId);
    moveTo(...cellAt(event));
    apply(stroke.tool);
    surface.draw();
  });
  paper.addEventListener("pointermove", (event) => {
    if (stroke && stroke.pointer !== event.pointerId) return;
    const [column, line] = cellAt(event);
    if (stroke?.tool === "Scroll") {
      if (event.pointerType === "mouse") element.scrollBy(-event.movementX, -event.movementY);
    } else if (stroke && stroke.tool !== "Fill") {
      // A quick hand skips cells, so the line between two events is painted too.
      const steps = Math.max(Math.abs(column - x), Math.abs(line - y));
      for (let n = 1; n <= steps; n++) {
        apply(stroke.tool, Math.round(x + ((column - x) * n) / steps), Math.round(y + ((line - y) * n) / steps));
      }
      if (steps) surface.draw();
    }
    if (column !== x || line !== y) moveTo(column, line);
  });
  paper.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (stroke?.pointer !== pointerId) return;
    if (stroke.tool === "Picker") use("Pencil");
    finish();
  });

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [width, height] = surface.size();
    const move = { ...MOVES, Home: [-width, 0], End: [width, 0] }[event.key];
    const named = TOOLS.find((name) => name !== "Picker" && name[0] === event.key.toUpperCase());
    if (move) {
      const isDrawing = event.shiftKey && event.key.startsWith("Arrow");
      if (isDrawing) apply(tool);
      moveTo(Math.max(0, Math.min(width - 1, x + move[0])), Math.max(0, Math.min(height - 1, y + move[1])));
      if (isDrawing) apply(tool);
      cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") {
      apply(tool);
      if (tool === "Picker") use("Pencil");
    } else if (event.key === "Delete" || event.key === "Backspace") apply("Eraser");
    else if (event.key.toUpperCase() === "I") apply("Picker");
    else if (named) use(named);
    else return;
    event.preventDefault();
    if (isChanged) surface.draw();
    finish();
  });

  const watcher = new ResizeObserver(layOut);
  watcher.observe(element);
  use(tool);
  return {
    element,
    status,
    mirror,
    tools: tools.element,
    zoom: [iconButton("Zoom out", () => zoom(1 / 1.5)), iconButton("Zoom in", () => zoom(1.5))],
    layOut,
    /** Whoever chooses an ink wants to paint with it. */
    takeUpInk: () => tool === "Fill" || use("Pencil"),
    close() {
      finish();
      watcher.disconnect();
    },
  };
}
