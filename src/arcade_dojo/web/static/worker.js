// The worker in which Python runs. It calls functions of one Python module for channel.js.

import { takingBuffers } from "./buffers.js";
import { Disk } from "./disk.js";
import { closeWindows, graphicsWereLost, hasWebGL, pretendToBeAPage } from "./document.js";
import { downloadNow, useAddresses } from "./download.js";
import { enforceLimits, offTheClock, setAlarm } from "./limits.js";
import { addLibraries, librariesFor, startPython } from "./python.js";
import { offerResources } from "./resources.js";
import { bookmark } from "./rewind.js";

/** @import { Request } from "./channel.js" */
/** @import { Files } from "./types.js" */

const MEMORY = 512 * 2 ** 20; // bytes by which Python may grow, as on the desktop

/** @param {string} kind @param {unknown} [value] @param {Transferable[]} [transfer] */
function post(kind, value, transfer = []) {
  self.postMessage({ kind, value }, { transfer });
}

/** Why a download failed during this request. That is no fault of the program that wanted it. */
let failure = "";

/** Fetch a file while Python waits, with its clock and the page's stopped. @param {string} name */
function download(name) {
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

/** @param {{bundles: string[], module: string, addresses: Record<string, string>}} setup */
async function start({ bundles, module, addresses }) {
  useAddresses(addresses);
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
    if (libraries?.length) {
      rewind();
      closeWindows();
      addLibraries(pyodide, libraries);
      rewind = bookmark(pyodide);
    }
    post("downloading", false);
    await disk.load(files);
  }

  /** @param {Request} request */
  return async ({ action, details, files, then }) => {
    failure = "";
    if (files) await load(files);
    const value = action && !failure ? call(action, details) : {};
    if (failure) value.refusal = `${failure}. Check your connection, and then reload this page.`;
    const memory = pyodide._module.HEAPU8.length;
    const changes = then ? { saved: {}, deleted: [] } : disk.changes();
    const bitmaps = value.result?.bitmap ? [value.result.bitmap] : [];
    post("reply", { ...value, ...changes, memory }, bitmaps);
    if (then === "bookmark") rewind = bookmark(pyodide);
    if (then === "rewind") {
      rewind();
      closeWindows();
      disk.wipe();
    }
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
