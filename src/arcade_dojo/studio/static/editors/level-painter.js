// The level painter: paint the text of a level, one symbol for each tile.

import { button, make } from "book/dom.js";
import { paintBoard } from "./board.js";
import { choices, drawer, mount, numberField, refuse, row } from "./controls.js";
import { undoHistory } from "./history.js";
import { parseLevel } from "./levels.js";

/** @import { LevelOptions, Tile, Tool } from "./types.js" */

const [MOST_COLUMNS, MOST_ROWS] = [500, 100];
const TILE = 32;
const MOST_PIXELS = 16_000_000; // in a canvas, on an iPad
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]]; // an open one adds 1, 2, 4 or 8 to a tile's number

/** @param {HTMLElement} element @param {LevelOptions} options @returns {Tool} */
export function mountLevelPainter(element, { text, legend, tiles = {}, onChange }) {
  // An object lists digits first, whatever the order in which they were written.
  const blank = "." in legend ? "." : (Object.keys(legend)[0] ?? ".");
  const level = parseLevel(text, blank);
  let { rows } = level;
  if (!rows.length) return refuse(element, "This level has no rows. Type one row of it, and open it again.");
  if (rows.length > MOST_ROWS || rows[0].length > MOST_COLUMNS) {
    return refuse(element, `This level is too large to paint. The painter takes up to ${MOST_COLUMNS} columns and ${MOST_ROWS} rows.`);
  }
  const root = make("div", { class: "tool tool-level", role: "group", "aria-label": "Level painter" });
  const [canvas, inkName] = [make("canvas"), make("span", { class: "tool-gap" })];
  const problem = make("p", { class: "tool-problem", role: "alert" });
  const nameOf = (/** @type {string} */ symbol) => (legend[symbol] ? `${symbol} is ${legend[symbol]}` : `the symbol ${symbol}`);
  const offered = new Set();
  let [ink, cell] = [blank, TILE];
  /** @type {string[]} What each cell of the canvas shows now. */
  let drawn = [];

  const board = paintBoard(canvas, {
    name: "Level",
    smallestFit: 22,
    size: () => [rows[0].length, rows.length],
    get: (x, y) => rows[y][x],
    set: (x, y, symbol) => (rows[y][x] = symbol),
    ink: () => ink,
    blank,
    pick,
    describe: (x, y) => `Column ${x}, row ${rows.length - 1 - y}: ${legend[rows[y][x]] ?? rows[y][x]}`,
    draw,
    commit,
  });
  const history = undoHistory(root, { rows: structuredClone(rows), text }, (state) => {
    rows = structuredClone(state.rows);
    show();
    onChange(state.text);
  });
  const symbols = choices("Tile", "tool-tiles", (/** @type {string} */ symbol) => {
    pick(symbol);
    board.takeUpInk();
  });
  const [across, down] = [numberField("Columns", MOST_COLUMNS), numberField("Rows", MOST_ROWS)];
  const fresh = make("input", { type: "text", size: 2, autocapitalize: "off", autocomplete: "off" });

  /** @param {string} symbol */
  function offer(symbol) {
    if (offered.has(symbol) || symbol === " ") return;
    offered.add(symbol);
    const face = make("canvas", { width: TILE, height: TILE });
    if (symbol !== blank) drawTile(face, symbol, tiles[symbol], 1, 0, 0, TILE);
    symbols.add(symbol, nameOf(symbol), face, make("code", {}, symbol));
  }

  /** @param {string} symbol */
  function pick(symbol) {
    symbols.select((ink = symbol));
    inkName.textContent = nameOf(symbol);
  }

  function draw() {
    const context = canvas.getContext("2d");
    rows.forEach((line, y) =>
      line.forEach((symbol, x) => {
        const isOpen = (/** @type {number[]} */ [dx, dy]) => (rows[y + dy]?.[x + dx] ?? (dy < 0 ? "" : symbol)) !== symbol;
        const edges = tiles[symbol]?.hasEdges ? SIDES.reduce((sum, side, n) => sum + (isOpen(side) ? 1 << n : 0), 0) : 0;
        if (drawn[y * line.length + x] === symbol + edges) return;
        drawn[y * line.length + x] = symbol + edges;
        context?.clearRect(x * cell, y * cell, cell, cell);
        if (symbol !== blank && symbol !== " ") drawTile(canvas, symbol, tiles[symbol], edges, x * cell, y * cell, cell);
      }),
    );
  }

  function show() {
    const [width, height] = [rows[0].length, rows.length];
    cell = width * height * TILE * TILE > MOST_PIXELS ? TILE / 2 : TILE;
    if (canvas.width !== width * cell || canvas.height !== height * cell) {
      Object.assign(canvas, { width: width * cell, height: height * cell });
      drawn = [];
    }
    [across.input.value, down.input.value] = [`${width}`, `${height}`];
    draw();
    board.layOut();
  }

  function commit() {
    const written = level.write(rows);
    history.record({ rows: structuredClone(rows), text: written });
    onChange(written);
  }

  /** The bottom left corner stays where it is, as in the game. */
  function resize() {
    if (!across.input.reportValidity() || !down.input.reportValidity()) return;
    const [width, height] = [across.input.valueAsNumber, down.input.valueAsNumber];
    rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => rows[y + rows.length - height]?.[x] ?? blank));
    show();
    commit();
  }

  function addSymbol() {
    const symbol = fresh.value.trim();
    const isFit = /^[^"'\\]$/u.test(symbol); // those three would end or change Python's string
    problem.textContent = isFit ? "" : "Type one letter or sign. It cannot be a quotation mark or a backslash.";
    if (!isFit) return;
    offer(symbol);
    pick(symbol);
    board.takeUpInk();
  }

  for (const symbol of new Set([blank, ...Object.keys(legend), ...rows.flat()])) offer(symbol);
  pick(offered.has("#") ? "#" : ([...offered][1] ?? blank));
  root.append(
    row(board.tools, inkName, ...board.zoom, ...history.buttons),
    symbols.element,
    board.element,
    board.status,
    problem,
    drawer(
      "Size and new symbols",
      row(across.element, down.element, button("Resize", resize)),
      row(make("label", { class: "tool-field" }, "New symbol", fresh), button("Add symbol", addSymbol)),
    ),
  );
  const tool = mount(element, root, board.close);
  show();
  board.element.scrollTop = board.element.scrollHeight; // a level starts on the ground
  return tool;
}

/**
 * @param {HTMLCanvasElement} canvas @param {string} symbol @param {Tile | undefined} tile
 * @param {number} edges @param {number} x @param {number} y @param {number} size
 */
function drawTile(canvas, symbol, tile, edges, x, y, size) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (tile) {
    const [left, top, width, height] = tile.box;
    context.imageSmoothingEnabled = width !== size;
    context.drawImage(tile.sheet, left + (tile.hasEdges ? edges * width : 0), top, width, height, x, y, size, size);
    return;
  }
  context.fillStyle = `hsl(${(symbol.codePointAt(0) ?? 0) * 67} 70% 78%)`;
  context.fillRect(x + 1, y + 1, size - 2, size - 2);
  Object.assign(context, { fillStyle: "#161128", font: `bold ${size * 0.7}px monospace`, textAlign: "center", textBaseline: "middle" });
  context.fillText(symbol, x + size / 2, y + size * 0.54, size);
}
