// Find levels in a program, as chapter 8 writes them, and turn their text into rows and back.

/** @import { Catalog, FoundLevel, Tiles } from "./types.js" */

const FEWEST_ROWS = 3; // of a level whose rows differ in length

/** Each `NAME = """` whose lines look like a level, and not like prose. @param {string} source @returns {FoundLevel[]} */
export function levelsIn(source) {
  const strings = source.matchAll(/(?:(\w+)[ \t]*(?::[^=\n]+)?=[ \t]*)?("""|''')(.*?)\2/dgs);
  return [...strings].flatMap(({ 1: name, 3: text, indices }) => {
    const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
    const letters = text.match(/\p{L}/gu)?.length ?? 0;
    const isBlock = lines.length > 0 && lines.every((line) => !line.includes(" ") && [...line].length === [...lines[0]].length);
    const isMostlySigns = lines.length >= FEWEST_ROWS && letters < lines.join("").length / 2;
    const isLevel = name && /^\r?\n/.test(text) && !text.includes("\\") && (isBlock || isMostlySigns);
    return isLevel && indices?.[3] ? [{ name, start: indices[3][0], end: indices[3][1] }] : [];
  });
}

/** What LEGEND says of each symbol, and the class of each in ENEMIES. @param {string} source */
export function legendIn(source) {
  /** @type {Record<string, string>} */
  const legend = {};
  for (const name of ["LEGEND", "ENEMIES"]) {
    const body = source.match(new RegExp(`^${name}\\b[^=\\n]*=\\s*\\{([^}]*)`, "m"))?.[1] ?? "";
    for (const [, , symbol, , words, kind] of body.matchAll(/(["'])(.)\1\s*:\s*(?:(["'])(.*?)\3|(\w+))/gu)) legend[symbol] ??= words ?? kind;
  }
  return legend;
}

/**
 * The text's rows, all of one length, and the way to write such rows in their place.
 * @param {string} text
 * @param {string} blank
 */
export function parseLevel(text, blank) {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const all = text.split(newline);
  const [first, last] = [all.findIndex((line) => line.trim()), all.findLastIndex((line) => line.trim())];
  const lines = all.slice(first, last + 1);
  const margin = blank === " " ? 0 : Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const indent = lines[0]?.slice(0, margin) ?? "";
  const ragged = lines.map((line) => [...line.slice(margin).trimEnd()]);
  const width = Math.max(0, ...ragged.map((line) => line.length));
  return {
    rows: ragged.map((line) => Array.from({ length: width }, (_, x) => line[x] ?? blank)),
    /** @param {string[][]} rows */
    write: (rows) => [...all.slice(0, first), ...rows.map((line) => indent + line.join("")), ...all.slice(last + 1)].join(newline),
  };
}

/** Where chapter 8's pictures are: the file, the size of a cell, the column and the row. */
const PLATFORMER = /** @type {const} */ ({
  "#": ["land.png", 32, 0, 0],
  "=": ["land.png", 32, 16, 0],
  P: ["cast.png", 40, 0, 0],
  b: ["cast.png", 40, 0, 2],
  c: ["cast.png", 40, 0, 3],
  o: ["cast.png", 40, 0, 6],
  "^": ["cast.png", 40, 0, 7],
  S: ["cast.png", 40, 1, 7],
  L: ["cast.png", 40, 4, 7],
  G: ["gate.png", 0, 0, 0], // the whole picture
});

/** A picture that cannot be fetched is left out, and its symbols are shown. @param {Catalog} catalog */
export async function platformerTiles(catalog) {
  /** @type {Tiles} */
  const tiles = {};
  const loads = Object.entries(PLATFORMER).map(async ([symbol, [file, size, column, row]]) => {
    const item = catalog.items.find(({ name }) => name === file);
    if (!item) return;
    const sheet = await createImageBitmap(new Blob([await catalog.read(item)]));
    tiles[symbol] = { sheet, box: [column * size, row * size, size || sheet.width, size || sheet.height], hasEdges: symbol === "#" };
  });
  await Promise.allSettled(loads);
  return tiles;
}
