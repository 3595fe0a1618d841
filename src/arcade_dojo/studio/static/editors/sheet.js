// A sprite sheet, as in chapter 1: frames of one size, with a row for each animation.

/**
 * @typedef {object} Sheet
 * @property {number} width
 * @property {number} height
 * @property {number} frameWidth
 * @property {number} frameHeight
 * @property {Uint32Array<ArrayBuffer>} pixels Row by row. The bytes of each are red, green, blue and alpha.
 */

/** @param {number} width @param {number} height @returns {Sheet} */
export function blankSheet(width, height) {
  return { width, height, frameWidth: width, frameHeight: height, pixels: new Uint32Array(width * height) };
}

export const columnsOf = (/** @type {Sheet} */ sheet) => Math.floor(sheet.width / sheet.frameWidth);
export const rowsOf = (/** @type {Sheet} */ sheet) => Math.floor(sheet.height / sheet.frameHeight);
export const copyOf = (/** @type {Sheet} */ sheet) => ({ ...sheet, pixels: sheet.pixels.slice() });

const upTo = (/** @type {number} */ length) => Array.from({ length }, (_, n) => n);

/**
 * A new sheet, made of these columns and lines of pixels. The number -1 gives a blank one.
 * @param {Sheet} sheet @param {number[]} xs @param {number[]} ys
 * @returns {Sheet}
 */
function rearranged(sheet, xs, ys) {
  const pixels = new Uint32Array(xs.length * ys.length);
  let at = 0;
  for (const y of ys) for (const x of xs) pixels[at++] = x < 0 || y < 0 ? 0 : sheet.pixels[y * sheet.width + x];
  return { ...sheet, width: xs.length, height: ys.length, pixels };
}

/**
 * The sheet with one column or row of frames repeated, or removed.
 * @param {Sheet} sheet @param {"column" | "row"} kind @param {number} index @param {0 | 2} copies
 */
export function withCopies(sheet, kind, index, copies) {
  const [xs, ys] = [upTo(sheet.width), upTo(sheet.height)];
  const [lines, size] = kind === "column" ? [xs, sheet.frameWidth] : [ys, sheet.frameHeight];
  const taken = lines.splice(index * size, size);
  if (copies) lines.splice(index * size, 0, ...taken, ...taken);
  return rearranged(sheet, xs, ys);
}

/**
 * The sheet with frames of another size. Each drawing stays in the middle of its frame.
 * @param {Sheet} sheet @param {number} frameWidth @param {number} frameHeight
 */
export function resized(sheet, frameWidth, frameHeight) {
  /** @param {number} count @param {number} old @param {number} size */
  const lines = (count, old, size) =>
    upTo(count * size).map((n) => {
      const within = (n % size) - Math.trunc((size - old) / 2);
      return within < 0 || within >= old ? -1 : Math.floor(n / size) * old + within;
    });
  const xs = lines(columnsOf(sheet), sheet.frameWidth, frameWidth);
  return { ...rearranged(sheet, xs, lines(rowsOf(sheet), sheet.frameHeight, frameHeight)), frameWidth, frameHeight };
}

/** @param {HTMLCanvasElement} canvas @param {Sheet} sheet @param {number} column @param {number} row */
export function drawFrame(canvas, { pixels, width, frameWidth, frameHeight }, column, row) {
  if (canvas.width !== frameWidth || canvas.height !== frameHeight) Object.assign(canvas, { width: frameWidth, height: frameHeight });
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  canvas.getContext("2d")?.putImageData(image, -column * frameWidth, -row * frameHeight);
}
