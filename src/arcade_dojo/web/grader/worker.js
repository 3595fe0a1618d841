// A worker of the grader's page. The first one makes the snapshot. Each of the others restores it,
// and runs one submission.

import { takingBuffers } from "../static/worker/buffers.js";
import { filesBelow } from "../static/worker/disk.js";
import { graphicsWereLost, hasWebGL, pretendToBeAPage } from "../static/worker/document.js";
import { addressOf, download, downloadNow } from "../static/download.js";
import { enforceLimits, offTheClock, setAlarm } from "../static/worker/limits.js";
import { decodeAhead, decodedPicture } from "../static/pictures.js";
import * as pixels from "../static/worker/pixels.js";
import { addLibraries } from "../static/worker/python.js";
import { offerResources } from "../static/worker/resources.js";
import { finishRestoring, noteFonts, restoring, takeSnapshot } from "./snapshot.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {Record<string, string | null>} Files In base 64, by path. A folder is null. */

const PACKS = ["arcade.pack", "pytest.pack", "resources.pack", "dojo.pack"];
const MODULE = "arcade_dojo.web.runtime.grading";

const fetchNow = (/** @type {string} */ name) => offTheClock(() => downloadNow(name));
const host = {
  ...{ setAlarm, graphicsWereLost, hasWebGL, takingBuffers, decodedPicture },
  ...{ post() {}, download: fetchNow, pixels: { ...pixels } },
};
const roots = { host, self, performance, navigator };

/** @param {ArrayBuffer} wasm @param {Snapshot} [snapshot] */
async function load(wasm, snapshot) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(addressOf(name))),
  );
  // The page has the program already, and a snapshot has the library.
  const [realFetch, realInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (url) =>
    snapshot || `${url}`.endsWith(".wasm") ? new Response() : realFetch(url);
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports);
  const pyodide = await loadPyodide({
    indexURL: addressOf("./"),
    lockFileContents: await (await realFetch(addressOf("pyodide-lock.json"))).text(),
    createPyodideModule,
    jsglobals: self,
    ...{ stdin: () => null, stdout() {}, stderr() {} },
    // With a fixed seed, a set comes out in the same order on every run.
    env: { PYTHONPATH: "/library", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
    ...(snapshot && restoring(snapshot, createPyodideModule)),
  });
  [self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  pretendToBeAPage();
  return pyodide;
}

/** @param {any} fs @param {Files} files */
function write(fs, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirTree(text === null ? path : path.slice(0, path.lastIndexOf("/")));
    if (text === null) continue;
    const letters = atob(text);
    fs.writeFile(path, new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)));
  }
}

/** Whether it has 8 bits a channel, no palette, no interlacing and no colour key. @param {Uint8Array} file */
function isPlainPng(file) {
  const text = new TextDecoder("latin1").decode(file);
  return text.startsWith("PNG", 1) && file[24] === 8 && file[25] !== 3 && !file[28] && !text.includes("tRNS");
}

/** Decode the pictures that the stand-in for Pillow cannot. @param {any} fs @param {string} top */
async function decodePictures(fs, top) {
  for (const path of filesBelow(fs, top)) {
    const content = fs.readFile(path);
    if (!isPlainPng(content)) await decodeAhead(path, content);
  }
}

/** @param {ArrayBuffer} wasm @param {{files: Files, checks: string[]}} course */
async function makeSnapshot(wasm, { files, checks }) {
  const [pyodide, ...tars] = await Promise.all([load(wasm), ...PACKS.map((name) => download(name))]);
  noteFonts();
  addLibraries(pyodide, tars);
  write(pyodide.FS, files);
  await decodePictures(pyodide.FS, "/course");
  pyodide.registerJsModule("dojo_host", host);
  pyodide.pyimport("arcade_dojo.web.runtime.player.bridge").serve(MODULE);
  const collected = pyodide.pyimport(MODULE).collect_checks(JSON.stringify(checks));
  const snapshot = takeSnapshot(pyodide, roots);
  const transfer = [snapshot.memory.buffer, snapshot.contents.buffer];
  self.postMessage({ snapshot, collected }, { transfer });
}

/** @param {ArrayBuffer} wasm @param {Snapshot} snapshot */
async function serve(wasm, snapshot) {
  const pyodide = await load(wasm, snapshot);
  finishRestoring(pyodide, snapshot, roots);
  offerResources(pyodide.FS, fetchNow);
  await decodePictures(pyodide.FS, "/course");
  const python = pyodide.pyimport(MODULE);
  const noWebGL = python.open_window();

  /** @param {{line: string, files?: Files, libraries?: string[], memory?: number}} request */
  async function answer({ line, files, libraries = [], memory = 0 }) {
    if (files) {
      const tars = await Promise.all(libraries.map((name) => download(name)));
      if (tars.length) addLibraries(pyodide, tars);
      write(pyodide.FS, files);
      await decodePictures(pyodide.FS, "/work");
      enforceLimits(pyodide, memory);
      // Another worker would be outside these limits.
      Reflect.deleteProperty(self, "Worker");
    }
    return python.answer(line);
  }

  self.onmessage = async ({ data }) => self.postMessage(await answer(data).catch(() => ""));
  self.postMessage({ noWebGL });
}

/** @param {{wasm: ArrayBuffer, snapshot?: Snapshot, course?: any}} setup */
export function start({ wasm, snapshot, course }) {
  return snapshot ? serve(wasm, snapshot) : makeSnapshot(wasm, course);
}
