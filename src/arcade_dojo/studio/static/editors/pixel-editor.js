// The pixel editor: draw a picture, or the frames of a sheet, and watch them play.

import { button, make } from "book/dom.js";
import { paintBoard } from "./board.js";
import { choices, codeBox, drawer, mount, numberField, refuse, row } from "./controls.js";
import { undoHistory } from "./history.js";
import { decodePng, encodePng, LARGEST } from "./png.js";
import { animationLines, FRAME_TIME, spriteLine } from "./python-lines.js";
import { columnsOf, copyOf, drawFrame, resized, rowsOf, withCopies } from "./sheet.js";

/** @import { PixelOptions, Tool } from "./types.js" */
/** @import { Sheet } from "./sheet.js" */

const MOST_FRAMES = 64; // in a row, and also the most rows
const TOO_LARGE = `A sheet can be ${LARGEST} pixels and ${MOST_FRAMES} frames each way, and no more.`;
const NOW_A_SHEET = "To animate it in your game, use the Python below. A plain Sprite shows all the frames at once.";

const inkOf = (/** @type {string} */ hex) => parseInt(`ff${hex.slice(5, 7)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16);
const hexOf = (/** @type {number} */ ink) => `#${[0, 8, 16].map((n) => ((ink >>> n) & 255).toString(16).padStart(2, "0")).join("")}`;

/** @param {HTMLElement} element @param {PixelOptions} options @returns {Promise<Tool>} */
export async function mountPixelEditor(element, options) {
  return decodePng(options.bytes).then(
    (sheet) => edit(element, options, sheet),
    (error) => refuse(element, `${options.name} cannot be edited here. ${error.message}`),
  );
}

/** @param {HTMLElement} element @param {PixelOptions} options @param {Sheet} sheet */
function edit(element, { name, path, palette, onChange, onInsert }, sheet) {
  const names = new Map(palette.map((colour) => [inkOf(colour.hex), colour.name]));
  let [column, line, beat, ink] = [0, 0, 0, 0];
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let saved = Promise.resolve();
  /** @type {HTMLCanvasElement[]} */
  let thumbnails = [];

  const root = make("div", { class: "tool", role: "group", "aria-label": "Pixel editor" });
  const [canvas, preview, code] = [make("canvas"), make("canvas"), codeBox()];
  const problem = make("p", { class: "tool-problem", role: "alert" });
  const advice = make("p", { class: "tool-advice", role: "status" });
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    (line * sheet.frameHeight + y) * sheet.width + column * sheet.frameWidth + x;
  const nameOf = (/** @type {number} */ pixel) => (pixel ? (names.get(pixel) ?? hexOf(pixel)) : "clear");

  const board = paintBoard(canvas, {
    name: "Drawing",
    smallestFit: 1,
    size: () => [sheet.frameWidth, sheet.frameHeight],
    get: (x, y) => sheet.pixels[at(x, y)],
    set: (x, y, pixel) => (sheet.pixels[at(x, y)] = pixel),
    ink: () => ink,
    blank: 0,
    pick,
    describe: (x, y) => `x ${x}, y ${y}: ${nameOf(sheet.pixels[at(x, y)])}`,
    draw,
    commit,
  });
  const history = undoHistory(root, { sheet: copyOf(sheet), column, line }, (state) => {
    ({ column, line } = state);
    sheet = copyOf(state.sheet);
    show();
    save();
  });

  const colours = choices("Colour", "tool-palette", (/** @type {number} */ chosen) => {
    pick(chosen);
    board.takeUpInk();
  });
  for (const [each, label] of names) colours.add(each, label).style.background = hexOf(each);
  const inkName = make("span");
  const other = make("input", { type: "color", "aria-label": "Another colour", title: "Another colour" });
  other.addEventListener("input", () => {
    pick(inkOf(other.value));
    board.takeUpInk();
  });

  const frames = choices("Frame", "tool-frames", (/** @type {number} */ chosen) => {
    column = chosen;
    draw();
    board.layOut();
  });
  const rows = make("select", { "aria-label": "Row of the sheet" });
  rows.addEventListener("change", () => {
    line = rows.selectedIndex;
    show();
  });
  const player = button(preview, () => (player.ariaPressed = `${(isPlaying = !isPlaying)}`), "tool-preview");
  Object.assign(player, { ariaLabel: "Animate the frames", title: "Animate the frames", ariaPressed: `${isPlaying}` });
  const timer = setInterval(() => isPlaying && drawFrame(preview, sheet, ++beat % columnsOf(sheet), line), FRAME_TIME);

  const [across, down] = [numberField("Frame width", LARGEST), numberField("Frame height", LARGEST)];
  const deleteFrame = button("Delete frame", () => columnsOf(sheet) > 1 && change(withCopies(sheet, "column", column, 0)));
  const deleteRow = button("Delete row", () => rowsOf(sheet) > 1 && change(withCopies(sheet, "row", line, 0)));

  /** @param {number} chosen */
  function pick(chosen) {
    colours.select((ink = chosen));
    other.value = hexOf(ink);
    inkName.textContent = nameOf(ink);
  }

  function draw() {
    for (const each of [canvas, thumbnails[column]]) drawFrame(each, sheet, column, line);
    if (!isPlaying) drawFrame(preview, sheet, column, line);
  }

  function show() {
    const { frameWidth: width, frameHeight: height } = sheet;
    const [columns, count] = [columnsOf(sheet), rowsOf(sheet)];
    [column, line] = [Math.min(column, columns - 1), Math.min(line, count - 1)];
    if (thumbnails.length !== columns) {
      frames.clear();
      thumbnails = Array.from({ length: columns }, () => make("canvas"));
      thumbnails.forEach((each, n) => frames.add(n, `Frame ${n}`, each));
    }
    thumbnails.forEach((each, n) => drawFrame(each, sheet, n, line));
    frames.select(column);
    rows.replaceChildren(...Array.from({ length: count }, (_, n) => new Option(`Row ${n}`, "", false, n === line)));
    rows.hidden = count === 1;
    [deleteFrame.ariaDisabled, deleteRow.ariaDisabled] = [`${columns === 1}`, `${count === 1}`];
    [across.input.value, down.input.value] = [`${width}`, `${height}`];
    const isWhole = width === sheet.width && height === sheet.height;
    code.textContent = isWhole ? spriteLine(name, path) : animationLines(name, { width, height, columns, rows: count, row: line }, path);
    problem.textContent = "";
    if (isWhole) advice.textContent = "";
    drawFrame(preview, sheet, column, line);
    draw();
    board.layOut();
  }

  function save() {
    const copy = copyOf(sheet);
    saved = saved.then(() => encodePng(copy)).then(onChange).catch(reportError); // in order, however long each takes
  }

  function commit() {
    history.record({ sheet: copyOf(sheet), column, line });
    save();
  }

  /** @param {Sheet} next */
  function change(next, toColumn = column, toLine = line) {
    if (Math.max(next.width, next.height) > LARGEST || Math.max(columnsOf(next), rowsOf(next)) > MOST_FRAMES) {
      problem.textContent = TOO_LARGE;
      return;
    }
    const wasPlain = columnsOf(sheet) * rowsOf(sheet) === 1;
    [sheet, column, line] = [next, toColumn, toLine];
    show();
    commit();
    if (wasPlain && columnsOf(sheet) * rowsOf(sheet) > 1) advice.textContent = NOW_A_SHEET;
  }

  /** @param {(width: number, height: number) => void} act */
  function withSize(act) {
    if (across.input.reportValidity() && down.input.reportValidity()) act(across.input.valueAsNumber, down.input.valueAsNumber);
  }

  /** @param {number} width @param {number} height */
  function resize(width, height) {
    if (Math.max(width * columnsOf(sheet), height * rowsOf(sheet)) > LARGEST) problem.textContent = TOO_LARGE;
    else change(resized(sheet, width, height));
  }

  /** @param {number} frameWidth @param {number} frameHeight */
  function cut(frameWidth, frameHeight) {
    if (frameWidth <= sheet.width && frameHeight <= sheet.height) change({ ...sheet, frameWidth, frameHeight }, 0, 0);
    else problem.textContent = `A frame cannot be larger than the whole picture, which is ${sheet.width} by ${sheet.height}.`;
  }

  const python = drawer("Python that loads it", code, ...(onInsert ? [button("Add to my code", () => onInsert(code.textContent ?? ""))] : []));
  root.append(
    row(board.tools, board.mirror, make("span", { class: "tool-gap" }), ...board.zoom, ...history.buttons),
    make(
      "div",
      { class: "tool-easel" },
      board.element,
      make("div", { class: "tool-side" }, colours.element, row(other, inkName)),
    ),
    board.status,
    row(
      player,
      rows,
      frames.element,
      button("Add frame", () => change(withCopies(sheet, "column", column, 2), column + 1)),
      deleteFrame,
    ),
    problem,
    advice,
    drawer(
      "Size and rows",
      row(across.element, down.element, button("Resize", () => withSize(resize)), button("Cut into frames", () => withSize(cut))),
      row(button("Add row", () => change(withCopies(sheet, "row", line, 2), column, line + 1)), deleteRow),
    ),
    python,
  );
  pick(inkOf((palette.find((colour) => colour.name === "red") ?? palette[0]).hex));
  show();
  return mount(element, root, () => {
    clearInterval(timer);
    board.close();
    return saved;
  });
}
