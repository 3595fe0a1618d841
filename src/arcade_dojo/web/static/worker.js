// The worker in which Python runs. It calls functions of one Python module for channel.js.

import { takingBuffers } from "./buffers.js";
import { Disk } from "./disk.js";
import { closeWindows, graphicsWereLost, hasWebGL, pretendToBeAPage } from "./document.js";
import { enforceLimits, setAlarm } from "./limits.js";
import { startPython } from "./python.js";
import { bookmark } from "./rewind.js";

/** @import { Request } from "./channel.js" */

const MEMORY = 512 * 2 ** 20; // bytes by which Python may grow, as on the desktop

/** @param {string} kind @param {unknown} [value] @param {Transferable[]} [transfer] */
function post(kind, value, transfer = []) {
  self.postMessage({ kind, value }, { transfer });
}

/** @param {{bundles: string[], module: string}} setup */
async function start({ bundles, module }) {
  const host = { post, setAlarm, graphicsWereLost, hasWebGL, takingBuffers };
  const pyodide = await startPython(bundles, host, (progress) => post("progress", progress));
  pretendToBeAPage();
  const disk = new Disk(pyodide.FS);
  const call = pyodide.pyimport("arcade_dojo.web.player.bridge").serve(module);
  enforceLimits(pyodide, MEMORY);
  let rewind = bookmark(pyodide);

  /** @param {Request} request */
  return async ({ action, details, files, then }) => {
    if (files) await disk.load(files);
    const value = action ? call(action, details) : {};
    const memory = pyodide._module.HEAPU8.length;
    const saved = then ? {} : disk.changes();
    post("reply", { ...value, saved, memory }, value.result?.bitmap ? [value.result.bitmap] : []);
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
