// Copy a Python that has imported Arcade and collected the checks into a new worker.
//
// Pyodide's own snapshot has the memory. This adds the files, the fonts, and the JavaScript objects
// that Python holds, each of which is found again by its name.

import { filesBelow } from "../static/worker/disk.js";
import { entries } from "../static/worker/rewind.js";

/**
 * @typedef {object} Snapshot
 * @property {Uint8Array} memory Without the zeros at its end.
 * @property {number} size Of the memory, with them.
 * @property {[string, number][]} files The path and size of each.
 * @property {Uint8Array} contents Of all the files, end to end.
 * @property {ConstructorParameters<typeof FontFace>[]} fonts
 */

const FOLDERS = ["/lib", "/library", "/course", "/tmp"];
const DEPTH = 3;

/** @type {Snapshot["fonts"]} */
const fonts = [];

/** A font cannot be read back, so each is noted as it is made. */
export function noteFonts() {
  self.FontFace = new Proxy(FontFace, {
    construct: (Font, /** @type {Snapshot["fonts"][0]} */ values) => {
      fonts.push(values);
      return new Font(...values);
    },
  });
}

/** The names that lead to each object that is a few steps from these. @param {object} roots */
function pathsFrom(roots) {
  /** @type {Map<any, string[]>} */
  const paths = new Map([[roots, []]]);
  for (const [object, path] of paths) {
    for (const name of path.length < DEPTH ? Object.getOwnPropertyNames(object) : []) {
      const { value } = Object.getOwnPropertyDescriptor(object, name) ?? {};
      if (Object(value) === value && !paths.has(value)) paths.set(value, [...path, name]);
    }
  }
  return paths;
}

/** @param {any} pyodide @param {object} roots @returns {Snapshot} */
export function takeSnapshot(pyodide, roots) {
  const paths = pathsFrom(roots);
  pyodide._api.config._makeSnapshot = true; // from the start, it would wrap every global in a proxy
  /** @type {Uint8Array} */
  const memory = pyodide.makeMemorySnapshot({
    serializer(/** @type {object} */ object) {
      if (!paths.has(object)) throw new Error(`a snapshot cannot hold ${object}`);
      return paths.get(object);
    },
  });
  const names = FOLDERS.flatMap((top) => filesBelow(pyodide.FS, top));
  /** @type {Snapshot["files"]} */
  const files = names.map((path) => [path, pyodide.FS.stat(path).size]);
  const contents = new Uint8Array(files.reduce((sum, [, size]) => sum + size, 0));
  let at = 0;
  for (const [path, size] of files) contents.set(pyodide.FS.readFile(path), (at += size) - size);
  const used = memory.slice(0, memory.findLastIndex(Boolean) + 1);
  return { memory: used, size: pyodide._module.HEAPU8.length, files, contents, fonts };
}

/**
 * The options for `loadPyodide`. Each object is only a note of its name at first.
 * @param {Snapshot} snapshot @param {(settings: object) => Promise<any>} createModule
 */
export function restoring({ memory, size }, createModule) {
  return {
    _loadSnapshot: memory,
    _snapshotDeserializer: (/** @type {string[]} */ at) => ({ at }),
    async createPyodideModule(/** @type {object} */ settings) {
      const core = await createModule(settings);
      core.growMemory(size);
      return core;
    },
  };
}

/** @param {any} pyodide @param {Snapshot} snapshot @param {any} roots */
export function finishRestoring({ _module: core, FS }, { files, contents, fonts }, roots) {
  for (const [index, held] of entries(core.__hiwire_get).entries()) {
    const path = /** @type {{at?: string[]}} */ (held)?.at;
    if (Array.isArray(path)) core.__hiwire_set(index, path.reduce((it, name) => it[name], roots));
  }
  let [at, folder] = [0, ""];
  for (const [path, size] of files) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree((folder = parent));
    const node = path.endsWith(".zip") && FS.analyzePath(path).object;
    const file = { contents: contents.subarray(at, (at += size)), usedBytes: size };
    Object.assign(node || FS.create(path), file);
  }
  for (const values of fonts) /** @type {any} */ (self).fonts.add(new FontFace(...values));
}
