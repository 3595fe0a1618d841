// A few pictures of each second that was played. They are shown while a moment is being rebuilt,
// and they tell whether a replay has come out as the game did.

const WIDEST = 480; // pixels
const GRID = { width: 80, height: 60 }; // cells, whose mean colours are compared
const TOLERANCE = 4; // of 255, since a picture may be rounded differently elsewhere in the atlas

/** @typedef {{frame: number, time: number, cells: Uint8ClampedArray, jpeg: Promise<Blob | null>}} Still */

/** @param {number} width @param {number} height */
function sheet(width, height) {
  const options = { willReadFrequently: true, alpha: false };
  return /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d", options));
}

export class Filmstrip {
  /** @type {Still[]} Oldest first. */
  #stills = [];
  #picture = sheet(1, 1);
  #grid = sheet(GRID.width, GRID.height);
  #seconds;

  /** @param {number} seconds How far back it reaches. */
  constructor(seconds) {
    this.#seconds = seconds;
  }

  /** @param {number} frame @param {number} time @param {ImageBitmap} bitmap */
  add(frame, time, bitmap) {
    const cells = this.#cellsOf(bitmap);
    const jpeg = this.#picture.canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 }).catch(() => null);
    this.#stills.push({ frame, time, cells, jpeg });
    while (this.#stills[1]?.time < time - this.#seconds) this.#stills.shift();
  }

  /** The last still that is not after this frame. @param {number} frame */
  at(frame) {
    return this.#stills.findLast((still) => still.frame <= frame);
  }

  /** @param {Still} still @param {ImageBitmap} bitmap */
  matches(still, bitmap) {
    return this.#cellsOf(bitmap).every((value, index) => Math.abs(value - still.cells[index]) <= TOLERANCE);
  }

  /** Forget the stills after this frame. @param {number} frame */
  cut(frame) {
    this.#stills = this.#stills.filter((still) => still.frame <= frame);
  }

  /** @param {ImageBitmap} bitmap */
  #cellsOf(bitmap) {
    const { canvas } = this.#picture;
    const scale = Math.min(1, WIDEST / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((size) => Math.ceil(size * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#picture.drawImage(bitmap, 0, 0, width, height);
    this.#grid.imageSmoothingQuality = "medium";
    this.#grid.drawImage(canvas, 0, 0, GRID.width, GRID.height);
    return this.#grid.getImageData(0, 0, GRID.width, GRID.height).data;
  }
}
