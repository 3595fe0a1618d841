// Let the browser decode JPEG and unusual PNG files. It cannot do so while Python waits,
// so each is decoded before Python starts, and found again by its content.

const PICTURE = /\.(png|jpe?g|bmp|webp)$/i;
const EXIF = "Exif\0\0";

/** @type {Map<string, {content: Uint8Array, bitmap: ImageBitmap}>} */
const decoded = new Map();

/** @param {Uint8Array} a @param {Uint8Array} b */
export function sameBytes(a, b) {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** @param {string} path @param {Uint8Array} content */
export async function decodeAhead(path, content) {
  const known = decoded.get(path);
  if (!PICTURE.test(path) || (known && sameBytes(known.content, content))) return;
  known?.bitmap.close();
  decoded.delete(path);
  // Pillow ignores a photograph's note on which way up it is, so the browser must not see it.
  const plain = content.slice();
  const note = String.fromCharCode(...plain.subarray(0, 64)).indexOf(EXIF);
  if (note >= 0) plain[note] = 0;
  try {
    const bitmap = await createImageBitmap(new Blob([plain]), { colorSpaceConversion: "none" });
    decoded.set(path, { content, bitmap });
  } catch {
    // It is no picture. Python says so, if it is ever opened.
  }
}

/** @param {Uint8Array} content */
export function decodedPicture(content) {
  const found = [...decoded.values()].find((each) => sameBytes(each.content, content));
  if (!found) return undefined;
  const { width, height } = found.bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(found.bitmap, 0, 0);
  return context?.getImageData(0, 0, width, height);
}
