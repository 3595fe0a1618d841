// Read and write a sheet as a PNG file. It is written as plain RGBA, which Pillow and the page's
// stand-in for it read alike. The size of a frame goes in a text chunk, which they both ignore.

import { blankSheet } from "./sheet.js";

/** @import { Bytes } from "./types.js" */
/** @import { Sheet } from "./sheet.js" */

export const LARGEST = 1024; // pixels, each way
const SIGNATURE = "\x89PNG\r\n\x1a\n";
const FRAME = "tEXtframe\0";

const bytesOf = (/** @type {string} */ text) => Array.from(text, (letter) => letter.charCodeAt(0));
const word = (/** @type {number} */ n) => [24, 16, 8, 0].map((shift) => (n >>> shift) & 255);

/** @param {number[]} body The chunk's kind, and then its content. */
function chunk(body) {
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...word(body.length - 4), ...body, ...word(~crc)];
}

/** @param {Sheet} sheet @returns {Promise<Bytes>} */
export async function encodePng({ width, height, frameWidth, frameHeight, pixels }) {
  const rows = new Uint8Array((width * 4 + 1) * height); // each starts with 0, for no filter
  for (let y = 0; y < height; y++) rows.set(new Uint8Array(pixels.buffer, y * width * 4, width * 4), y * (width * 4 + 1) + 1);
  const packed = await new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const isCut = frameWidth < width || frameHeight < height;
  return Uint8Array.from([
    ...bytesOf(SIGNATURE),
    ...chunk([...bytesOf("IHDR"), ...word(width), ...word(height), 8, 6, 0, 0, 0]),
    ...(isCut ? chunk(bytesOf(`${FRAME}${frameWidth}x${frameHeight};`)) : []),
    ...chunk([...bytesOf("IDAT"), ...new Uint8Array(packed)]),
    ...chunk(bytesOf("IEND")),
  ]);
}

/** @param {number} width @param {number} height */
export const blankPng = (width, height) => encodePng(blankSheet(width, height));

/**
 * Throws an error whose message says why the file cannot be edited.
 * @param {Bytes} bytes
 * @returns {Promise<Sheet>}
 */
export async function decodePng(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 80));
  if (!start.startsWith(SIGNATURE) || bytes.length < 24) throw new Error("It is not a PNG file.");
  const [width, height] = [16, 20].map((at) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at));
  if (Math.max(width, height) > LARGEST) {
    throw new Error(`It is ${width} by ${height} pixels, and the editor takes up to ${LARGEST} each way.`);
  }
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("The file is damaged.");
  });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  const [across, down] = (start.split(FRAME)[1] ?? "").split(/[x;]/).map(Number);
  const fits = [across, down].every((n) => Number.isInteger(n) && n > 0) && across <= width && down <= height;
  return { width, height, pixels, frameWidth: fits ? across : width, frameHeight: fits ? down : height };
}
