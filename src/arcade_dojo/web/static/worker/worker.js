// The worker in which Python runs. It calls functions of one Python module for channel.js.

import { takingBuffers } from "./buffers.js";
import { Disk } from "./disk.js";
import { closeWindows, graphicsWereLost, hasWebGL, pretendToBeAPage } from "./document.js";
import { canDownloadNow, download as downloadAhead, downloadNow } from "../download.js";
import { enforceLimits, offTheClock, setAlarm } from "./limits.js";
import { addLibraries, librariesFor, startPython } from "./python.js";
import { offerResources, resourcesNamedIn } from "./resources.js";
import { bookmark } from "./rewind.js";

/** @import { Request } from "../channel.js" */
/** @import { Files } from "../types.js" */

const MEMORY = 512 * 2 ** 20; // bytes by which Python may grow, as on the desktop
const CAME_LATE =
  "The game opened one of Arcade's files that was not downloaded yet. It is now, so play again.";

/** @param {string} kind @param {unknown} [value] @param {Transferable[]} [transfer] */
function post(kind, value, transfer = []) {
  self.postMessage({ kind, value }, { transfer });
}

/** Why a download failed during this request. That is no fault of the program that wanted it. */
let failure = "";
/** @type {Map<string, Uint8Array>} A confined worker cannot fetch while Python waits, so it does ahead. */
const fetchedAhead = new Map();
/** @type {Set<string>} What Python wanted during this request, and was not among those. */
const missed = new Set();

/** @param {string} name */
async function fetchAhead(name) {
  if (!fetchedAhead.has(name)) fetchedAhead.set(name, await downloadAhead(name));
}

/** Fetch a file while Python waits, with its clock and the page's stopped. @param {string} name */
function download(name) {
  if (!canDownloadNow()) {
    if (!fetchedAhead.has(name)) missed.add(name);
    return fetchedAhead.get(name);
  }
  post("downloading", true);
  try {
    return offTheClock(() => downloadNow(name));
  } catch (error) {
    failure = /** @type {Error} */ (error).message;
    return undefined;
  } finally {
    post("downloading", false);
  }
}

/** @param {{bundles: string[], module: string}} setup */
async function start({ bundles, module }) {
  const host = { post, setAlarm, graphicsWereLost, hasWebGL, takingBuffers, download };
  const pyodide = await startPython(bundles, host, (progress) => post("progress", progress));
  pretendToBeAPage();
  offerResources(pyodide.FS, download);
  const disk = new Disk(pyodide.FS);
  const call = pyodide.pyimport("arcade_dojo.web.runtime.player.bridge").serve(module);
  enforceLimits(pyodide, MEMORY);
  let rewind = bookmark(pyodide);

  /** @param {Files} files */
  async function load(files) {
    post("downloading", true);
    const libraries = await librariesFor(files).catch((error) => void (failure = error.message));
    // These are guesses, so one that fails matters only if the game does read it.
    if (!canDownloadNow()) await Promise.allSettled(resourcesNamedIn(pyodide.FS, files).map(fetchAhead));
    if (libraries?.length) {
      rewind();
      closeWindows();
      addLibraries(pyodide, libraries);
      rewind = bookmark(pyodide);
    }
    post("downloading", false);
    await disk.load(files);
  }

  function startAfresh() {
    rewind();
    closeWindows();
    disk.wipe();
  }

  /** @param {Request} request @returns {Promise<any>} */
  async function answer(request) {
    const { action, details, files } = request;
    missed.clear();
    if (files) await load(files);
    const value = action && !failure ? call(action, details) : {};
    if (!missed.size) return value;
    post("downloading", true);
    await Promise.all([...missed].map(fetchAhead)).catch((error) => (failure = error.message));
    post("downloading", false);
    // A game that is only starting can start again, and nobody sees it.
    if (failure || !files) return { refusal: CAME_LATE };
    startAfresh();
    return answer(request);
  }

  /** @param {Request} request */
  return async (request) => {
    const { then } = request;
    failure = "";
    const value = await answer(request);
    if (failure) value.refusal = `${failure}. Check your connection, and then reload this page.`;
    const memory = pyodide._module.HEAPU8.length;
    const changes = then ? { saved: {}, deleted: [] } : disk.changes();
    const bitmaps = value.result?.bitmap ? [value.result.bitmap] : [];
    post("reply", { ...value, ...changes, memory }, bitmaps);
    if (then === "bookmark") rewind = bookmark(pyodide);
    if (then === "rewind") startAfresh();
  };
}

/** @param {string} kind @returns {(error: any) => void} */
const report = (kind) => (error) => post(kind, `${error?.message ?? error}`);

self.onmessage = ({ data: setup }) => {
  const started = start(setup);
  let turn = started.then(() => post("started"), report("unavailable"));
  self.onmessage = ({ data }) => {
    turn = turn.then(async () => (await started)(data)).catch(report("crashed"));
  };
};
