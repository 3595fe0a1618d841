// Download and start Pyodide, with the bundles that runtime.py wrote in its file system.

import { filesBelow } from "./disk.js";
import { download, downloadJson, isGzip } from "../download.js";
import { decodeAhead, decodedPicture } from "../pictures.js";
import * as pixels from "./pixels.js";

/** @import { Files, Progress } from "../types.js" */

/**
 * @typedef {object} Manifest
 * @property {Record<string, string>} pyodide Each of its files: a pack, or an address at a CDN.
 * @property {Record<string, string>} libraries Packs for a game that has a line of this pattern.
 * @property {Record<string, [number, number]>} sizes Of each pack in bytes, zipped and unzipped.
 */

// Python would check each path in a pack as if it were a stranger's, which is slow here.
const TRUST_PACKS = `
import tarfile
tarfile.TarFile.extraction_filter = staticmethod(tarfile.fully_trusted_filter)`;
const AFTER_UNPACKING = `
import importlib, tarfile
tarfile.TarFile.extraction_filter = None
importlib.invalidate_caches()`;

const PYODIDE = "pyodide://files/"; // where Pyodide believes that its files are

/** @type {Manifest} */
let manifest;

/**
 * A pack is a gzip file. Some hosts, such as itch.io, have the browser unzip it on the way.
 * @param {string} name @param {(bytes: number) => void} [onLoaded] Told how much has come so far.
 */
async function unzipped(name, onLoaded = () => {}) {
  const [zipped, whole] = manifest.sizes[name] ?? [0, 1];
  const content = await download(name, (bytes, start) =>
    onLoaded(isGzip(start) ? bytes : Math.round((bytes * zipped) / whole)),
  );
  if (!isGzip(content)) return content;
  const stream = new Blob([content]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {any} pyodide @param {Uint8Array[]} tars */
function unpack(pyodide, tars) {
  const wasIgnoring = pyodide.FS.ignorePermissions;
  pyodide.FS.ignorePermissions = true;
  pyodide.runPython(TRUST_PACKS, { globals: pyodide.toPy({}) });
  for (const tar of tars) pyodide.unpackArchive(tar, "tar", { extractDir: "/" });
  pyodide.runPython(AFTER_UNPACKING, { globals: pyodide.toPy({}) });
  pyodide.FS.ignorePermissions = wasIgnoring;
}

/** Download the libraries that these files import, and that Python lacks so far. @param {Files} files */
export async function librariesFor(files) {
  const code = Object.entries(files)
    .filter(([name]) => name.endsWith(".py"))
    .map(([, given]) => (typeof given === "string" ? given : new TextDecoder().decode(given)))
    .join("\n");
  const wanted = Object.entries(manifest.libraries)
    .filter(([, line]) => new RegExp(line, "m").test(code))
    .map(([name]) => name);
  const tars = await Promise.all(wanted.map((name) => unzipped(name)));
  for (const name of wanted) delete manifest.libraries[name];
  return tars;
}

/**
 * Take a new bookmark after this: going back cannot undo the linking of compiled code.
 * @param {any} pyodide @param {Uint8Array[]} tars
 */
export function addLibraries(pyodide, tars) {
  unpack(pyodide, tars);
  const { CDLL } = pyodide.pyimport("ctypes");
  for (const path of filesBelow(pyodide.FS, "/library")) if (path.endsWith(".so")) CDLL(path);
}

/**
 * @param {string[]} bundles
 * @param {object} host What Python can import from `dojo_host`.
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(bundles, host, onProgress) {
  manifest = await downloadJson("manifest.json");
  const names = [...Object.values(manifest.pyodide), ...bundles.map((name) => `${name}.pack`)];
  const total = names.reduce((sum, name) => sum + (manifest.sizes[name]?.[0] ?? 0), 0);
  const loadedOf = names.map(() => 0);
  const contents = await Promise.all(
    names.map((name, number) =>
      unzipped(name, (bytes) => {
        loadedOf[number] = bytes;
        onProgress({ stage: "download", loaded: loadedOf.reduce((a, b) => a + b), total });
      }),
    ),
  );
  onProgress({ stage: "start", loaded: total, total });

  // Pyodide asks for its files by name, and is handed the ones that have just come.
  const ready = new Map(Object.keys(manifest.pyodide).map((name) => [PYODIDE + name, contents.shift()]));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => {
      const script = new Blob([ready.get(PYODIDE + name) ?? ""], { type: "text/javascript" });
      return import(URL.createObjectURL(script));
    }),
  );
  const realFetch = self.fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(ready.get(`${url}`), { headers });
  const pyodide = await loadPyodide({
    indexURL: PYODIDE,
    createPyodideModule,
    jsglobals: self,
    stdin: () => null,
    env: { PYTHONPATH: "/library", PYTHONDONTWRITEBYTECODE: "1" },
  }).finally(() => (self.fetch = realFetch));
  ready.clear();

  unpack(pyodide, contents);
  for (const path of ["/library", "/course"].flatMap((top) => filesBelow(pyodide.FS, top))) {
    if (!path.endsWith(".pyc")) await decodeAhead(path, pyodide.FS.readFile(path));
  }
  pyodide.registerJsModule("dojo_host", { ...host, pixels: { ...pixels }, decodedPicture });
  return pyodide;
}
