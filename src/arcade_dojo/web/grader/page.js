// The grader's page. It starts Python once, and gives each submission a new worker with a copy.
// workers/browser/tab.py calls these functions. No student's code runs in the page itself.

/** @import { Snapshot } from "./snapshot.js" */

const LONGEST_REPLY = 64 * 2 ** 20; // characters
// A worker from a `data:` address has an origin of its own, so it has no storage, and shares
// nothing with another worker. It inherits this page's content security policy.
const SCRIPT = `onmessage = async ({ data }) => {
  try {
    await (await import(${JSON.stringify(new URL("worker.js", import.meta.url))})).start(data);
  } catch (error) {
    postMessage({ error: String(error) });
  }
};`;

/** @type {Snapshot} */
let snapshot;
/** @type {ArrayBuffer} */
let wasm;
/** @type {WebAssembly.Module} While the page holds this, its workers share the compiled code. */
export let compiled;
/** @type {ReturnType<typeof restored>} It gets ready while the last one works. */
let spare;
/** @type {Worker | undefined} */
let current;

/**
 * @param {Worker} worker @param {unknown} message @param {Transferable[]} [transfer]
 * @returns {Promise<any>} The next thing that the worker says.
 */
function exchange(worker, message, transfer = []) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message: error }) => resolve({ error: error ?? "no worker started" });
    worker.postMessage(message, transfer);
  });
}

/** @param {object} setup @param {Transferable[]} [transfer] */
async function started(setup, transfer) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(SCRIPT)}`, { type: "module" });
  const said = await exchange(worker, { ...setup, wasm }, transfer);
  if (said.error) throw new Error(said.error);
  return { worker, said };
}

function restored() {
  const [memory, contents] = [snapshot.memory.slice(), snapshot.contents.slice()];
  const setup = { snapshot: { ...snapshot, memory, contents } };
  const ready = started(setup, [memory.buffer, contents.buffer]);
  ready.catch(() => {}); // whoever takes it is told
  return ready;
}

/**
 * Start Python and collect the checks.
 * @param {{files: Record<string, string>, checks: string[]}} course
 * @returns {Promise<{collected: string, noWebGL: string}>}
 */
export async function setUp(course) {
  wasm = await (await fetch("static/pyodide.asm.wasm")).arrayBuffer();
  compiled = await WebAssembly.compile(wasm);
  const { worker, said } = await started({ course });
  worker.terminate();
  snapshot = said.snapshot;
  spare = restored();
  return { collected: said.collected, noWebGL: (await spare).said.noWebGL };
}

/** Take a worker that has run nobody's code. */
export async function begin() {
  const { worker, said } = await spare;
  current = worker;
  spare = restored();
  return said.noWebGL;
}

/** @param {unknown} request @returns {Promise<string>} A line of JSON, or "" if Python stopped. */
export async function ask(request) {
  const reply = current && (await exchange(current, request));
  return typeof reply === "string" && reply.length < LONGEST_REPLY ? reply : "";
}

export function end() {
  current?.terminate();
  current = undefined;
}
