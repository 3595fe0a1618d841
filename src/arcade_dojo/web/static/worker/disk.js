// The folders in which a program may write. Everything else in Python's file system is read-only.

import { decodeAhead, sameBytes } from "../pictures.js";

/** @import { Files } from "../types.js" */

export const WORK = "/work";
const WRITABLE = [WORK, "/tmp", "/home/pyodide"];

/**
 * A path and all below it, each folder before its contents.
 * @param {any} fs Emscripten's file system. @param {string} path @returns {string[]}
 */
function tree(fs, path) {
  const { object: node } = fs.analyzePath(path, true);
  if (!node) return [];
  const names = fs.isDir(node.mode) ? Object.keys(node.contents) : [];
  return [path, ...names.flatMap((name) => tree(fs, `${path}/${name}`))];
}

/** @param {any} fs @param {string} folder */
export function filesBelow(fs, folder) {
  return tree(fs, folder).filter((path) => fs.isFile(fs.lstat(path).mode));
}

export class Disk {
  /** @type {Map<string, Uint8Array>} The work folder, as the page knows it. */
  #known = new Map();
  /** @type {Set<string>} Files and folders in it that may have changed since. */
  #touched = new Set();
  #fs;

  /** @param {any} fs Emscripten's file system. */
  constructor(fs) {
    this.#fs = fs;
    WRITABLE.forEach((folder) => fs.mkdirTree(folder));
    const fixed = ["/", "/home", ...["/lib", "/library", "/course"].flatMap((top) => tree(fs, top))];
    fixed.forEach((path) => fs.chmod(path, 0o555));
    const touch = (/** @type {string} */ path) => {
      if (path?.startsWith(`${WORK}/`)) this.#touched.add(path);
    };
    // A database stays open, so a write counts as well as a close.
    for (const name of ["write", "close"]) {
      const original = fs[name];
      fs[name] = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
        if (stream.isWrite && stream.path) touch(fs.getPath(stream.node));
        return original(stream, ...rest);
      };
    }
    for (const name of ["unlink", "rename"]) {
      const original = fs[name];
      fs[name] = (/** @type {string[]} */ ...paths) => {
        for (const path of paths) touch(fs.analyzePath(path, true).path);
        original(...paths);
        for (const path of paths) touch(fs.analyzePath(path, true).path);
      };
    }
  }

  /** Put the files in the work folder. @param {Files} files */
  async load(files) {
    for (const [name, given] of Object.entries(files)) {
      const path = `${WORK}/${name}`;
      const content = typeof given === "string" ? new TextEncoder().encode(given) : given;
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, content);
      this.#known.set(path, content);
      this.#touched.delete(path);
      await decodeAhead(path, content);
    }
  }

  /** The files of the work folder that were written or deleted since this was last asked. */
  changes() {
    /** @type {Record<string, Uint8Array>} */
    const saved = {};
    /** @type {string[]} */
    const deleted = [];
    for (const top of this.#touched) {
      const present = filesBelow(this.#fs, top);
      for (const path of present) {
        const [before, now] = [this.#known.get(path), this.#fs.readFile(path)];
        if (!before || !sameBytes(before, now)) saved[path.slice(WORK.length + 1)] = now;
        this.#known.set(path, now);
      }
      for (const path of this.#known.keys()) {
        if (!`${path}/`.startsWith(`${top}/`) || present.includes(path)) continue;
        deleted.push(path.slice(WORK.length + 1));
        this.#known.delete(path);
      }
    }
    this.#touched.clear();
    return { saved, deleted };
  }

  wipe() {
    const fs = this.#fs;
    fs.ignorePermissions = true;
    for (const path of WRITABLE.flatMap((folder) => tree(fs, folder).slice(1)).reverse()) {
      if (fs.isDir(fs.lstat(path).mode)) fs.rmdir(path);
      else fs.unlink(path);
    }
    fs.ignorePermissions = false;
    this.#known.clear();
    this.#touched.clear();
  }
}
