// Which of a game's files go in its link. A link is small and public, so it takes only what is used.

import { parser } from "@lezer/python";

/** @import { Files } from "dojo/types.js" */

const MEDIA = /\.(png|jpe?g|gif|bmp|webp|wav|ogg|mp3|flac|m4a|opus|[to]tf|glsl|vert|frag|tm[xj]|ts[xj]|tx)$/i;
const IMPORTS_BY_NAME = /\b(importlib|__import__|runpy|pkgutil|exec)\b/;

/** The words of a module's import statements, and its strings. A comment or a docstring has neither. @param {string} source */
function mentionsIn(source) {
  /** @type {{imported: string[], strings: string[]}} */
  const found = { imported: [], strings: [] };
  parser.parse(source).iterate({
    enter({ name, from, to, node }) {
      if (name === "ImportStatement") found.imported.push(...source.slice(from, to).split(/[\s.,()\\]+/));
      const isString = name === "String" || name === "FormatString";
      if (isString && node.parent?.name !== "ExpressionStatement") found.strings.push(source.slice(from, to));
    },
  });
  return found;
}

/** The name by which a module or a package is imported. @param {string} path */
const moduleName = (path) => path.replace(/(\/__init__)?\.py$/, "").replace(/.*\//, "");

/** @param {Files} given @returns {{files: Record<string, Uint8Array>, leftOut: string[]}} */
export function filesForLink(given) {
  const paths = Object.keys(given);
  const bytes = (/** @type {string} */ path) => (typeof given[path] === "string" ? new TextEncoder().encode(given[path]) : given[path]);
  const text = (/** @type {string} */ path) => new TextDecoder().decode(bytes(path));
  const used = new Set(["main.py"]);
  for (const path of used) { // which grows by what each file uses
    if (MEDIA.test(path) && !/\.t[ms]?[xj]$/i.test(path)) continue; // only a map names other files
    const isCode = path.endsWith(".py");
    const { imported, strings } = isCode ? mentionsIn(text(path)) : { imported: [], strings: [text(path)] };
    const said = strings.join("\n").toLowerCase();
    const isUsed = (/** @type {string} */ other) => {
      if (other.endsWith(".py")) return imported.includes(moduleName(other)) || (isCode && IMPORTS_BY_NAME.test(text(path)));
      if (MEDIA.test(other)) return true; // its name may be put together as the game runs
      // Such as "level2.txt", f"level{n}.txt", "*.txt", or the folder "levels".
      const [name, folder] = other.toLowerCase().split("/").reverse();
      const kind = name.replace(/^[^.]*/, "");
      const clues = [name, ...(kind ? ["*", "}", '"', "'", "%d", "%s"].map((before) => before + kind) : [])];
      return clues.some((clue) => said.includes(clue)) || (folder !== "assets" && said.split(/["'/]/).includes(folder));
    };
    for (const other of paths.filter(isUsed)) used.add(other);
  }
  // Code lies together, where it compresses best.
  const kept = [...used].sort((a, b) => Number(b.endsWith(".py")) - Number(a.endsWith(".py")));
  return {
    files: Object.fromEntries(kept.map((path) => [path, bytes(path)])),
    leftOut: paths.filter((path) => !used.has(path)),
  };
}
