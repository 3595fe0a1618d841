// Every file of the runtime is fetched here.

/**
 * @callback Supplier
 * @param {string} name Such as "arcade.pack".
 * @param {(bytes: number, start: Uint8Array) => void} onLoaded Told how much has come so far.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */

/** @type {Supplier | undefined} */
let supplier;

/** Take every file from there, where nothing can be fetched. @param {Supplier} given */
export function useSupplier(given) {
  supplier = given;
}

export const canDownloadNow = () => !supplier;

/** @param {string} name */
export const addressOf = (name) => new URL(name, import.meta.url).href;

/** @param {Uint8Array} content */
export const isGzip = (content) => content[0] === 0x1f && content[1] === 0x8b;

/** @param {string} name @param {number} [status] */
const failure = (name, status) =>
  new Error(`${name} could not be loaded${status ? ` (error ${status})` : ""}`);

/**
 * @param {string} name
 * @param {(bytes: number, start: Uint8Array) => void} [onLoaded] Told how much has come so far.
 */
export const download = (name, onLoaded = () => {}) => (supplier ?? fetchFile)(name, onLoaded);

/** @type {Supplier} */
export async function fetchFile(name, onLoaded) {
  const response = await fetch(addressOf(name)).catch(() => null);
  if (!response?.ok || !response.body) throw failure(name, response?.status);
  let bytes = 0;
  /** @type {Uint8Array} */
  let start;
  const counter = new TransformStream({
    transform(chunk, next) {
      onLoaded((bytes += chunk.length), (start ??= chunk));
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @param {string} name */
export async function downloadJson(name) {
  return JSON.parse(new TextDecoder().decode(await download(name)));
}

/** For a worker whose Python is in the middle of a call, and cannot await. @param {string} name */
export function downloadNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw failure(name);
  }
  if (request.status !== 200) throw failure(name, request.status);
  return new Uint8Array(request.response);
}
