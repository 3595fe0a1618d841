// The loops over pixels of the stand-in for Pillow. Each rounds as Pillow does.
// A picture is its bytes, and its depth is the number of bytes to a pixel: L, LA, RGB or RGBA.

/** @typedef {Uint8Array} Bytes */

/** @param {number} value */
function over255(value) {
  return (value + 128 + ((value + 128) >> 8)) >> 8;
}

/** @param {Bytes} data @param {number} from A depth. @param {number} to */
export function convert(data, from, to) {
  const out = new Uint8Array((data.length / from) * to);
  const step = from > 2 ? 1 : 0; // grey is its own red, green and blue
  for (let i = 0, o = 0; i < data.length; i += from, o += to) {
    const red = data[i];
    const green = data[i + step];
    const blue = data[i + 2 * step];
    if (to > 2) {
      out[o] = red;
      out[o + 1] = green;
      out[o + 2] = blue;
    } else {
      out[o] = (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >> 16;
    }
    if (to % 2 === 0) out[o + to - 1] = from % 2 === 0 ? data[i + from - 1] : 255;
  }
  return out;
}

/** @param {Bytes} data @param {number} depth @param {number[]} columns @param {number[]} rows */
export function pick(data, depth, columns, rows) {
  const out = new Uint8Array(columns.length * rows.length * depth);
  let o = 0;
  for (const row of rows) {
    for (const column of columns) {
      for (let n = 0; n < depth; n++) out[o++] = data[row + column + n];
    }
  }
  return out;
}

/**
 * The average of each square of pixels.
 * @param {Bytes} data @param {number} width @param {number} height @param {number} side
 */
export function reduce(data, width, height, side) {
  const depth = data.length / (width * height);
  const out = new Uint8Array(Math.ceil(width / side) * Math.ceil(height / side) * depth);
  for (let top = 0, o = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const [across, down] = [Math.min(side, width - left), Math.min(side, height - top)];
      const share = Math.floor(Math.fround(2 ** 24 / (across * down)));
      for (let n = 0; n < depth; n++) {
        let sum = (across * down) >> 1;
        for (let y = top; y < top + down; y++) {
          for (let x = left; x < left + across; x++) sum += data[(y * width + x) * depth + n];
        }
        out[o++] = (sum * share) / 2 ** 24;
      }
    }
  }
  return out;
}

/** @param {Bytes} a @param {Bytes} b @param {number} share How much of b. */
export function blend(a, b, share) {
  const single = Math.fround(share);
  return a.map((level, i) => {
    const mixed = Math.fround(level + Math.fround(single * (b[i] - level)));
    return Math.min(255, Math.max(0, mixed));
  });
}

/** @param {Bytes} a @param {Bytes} b */
export const lighter = (a, b) => a.map((level, i) => Math.max(level, b[i]));
/** @param {Bytes} a @param {Bytes} b */
export const darker = (a, b) => a.map((level, i) => Math.min(level, b[i]));
/** @param {Bytes} a @param {Bytes} b */
export const difference = (a, b) => a.map((level, i) => Math.abs(level - b[i]));

/**
 * @param {Bytes} under @param {Bytes} top @param {Bytes} weights One for each pixel.
 * @param {boolean} isStencil A plain colour through an L mask replaces what a clear pixel held.
 */
export function mask(under, top, weights, isStencil) {
  const depth = under.length / weights.length;
  const out = new Uint8Array(under.length);
  for (let pixel = 0, i = 0; pixel < weights.length; pixel++) {
    const isClear = isStencil && depth % 2 === 0 && under[i + depth - 1] === 0;
    for (let n = 0; n < depth; n++, i++) {
      const weight = isClear && weights[pixel] && n < depth - 1 ? 255 : weights[pixel];
      out[i] = over255(under[i] * (255 - weight) + top[i] * weight);
    }
  }
  return out;
}

/** One RGBA picture over another. @param {Bytes} under @param {Bytes} top */
export function over(under, top) {
  const out = under.slice();
  for (let i = 0; i < out.length; i += 4) {
    const alpha = top[i + 3];
    if (alpha === 0) continue;
    const total = alpha * 255 + under[i + 3] * (255 - alpha);
    const share = Math.floor((alpha * 255 * 255 * 128) / total); // with seven bits of fraction
    for (let n = i; n < i + 3; n++) {
      const sum = top[n] * share + under[n] * (255 * 128 - share) + 128 * 128;
      out[n] = (sum + (sum >> 8)) >> 15;
    }
    out[i + 3] = over255(total);
  }
  return out;
}

/**
 * Undo a PNG's filters: each row says from which neighbours its bytes were predicted.
 * @param {Bytes} rows @param {number} stride @param {number} height @param {number} depth
 */
export function unfilter(rows, stride, height, depth) {
  const out = new Uint8Array(stride * height);
  for (let y = 0, i = 0, o = 0; y < height; y++) {
    const filter = rows[i++];
    for (let x = 0; x < stride; x++, i++, o++) {
      const left = x >= depth ? out[o - depth] : 0;
      const up = y ? out[o - stride] : 0;
      let guess = 0;
      if (filter === 1) guess = left;
      else if (filter === 2) guess = up;
      else if (filter === 3) guess = (left + up) >> 1;
      else if (filter === 4) guess = paeth(left, up, y && x >= depth ? out[o - stride - depth] : 0);
      out[o] = rows[i] + guess;
    }
  }
  return out;
}

/** @param {number} left @param {number} up @param {number} corner */
function paeth(left, up, corner) {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}

/**
 * Undo the LZW compression of a GIF frame, which gives each pixel's place in the palette.
 * @param {Uint8Array} data @param {number} bits Of a place. @param {number} count Of pixels.
 */
export function unpackGif(data, bits, count) {
  const out = new Uint8Array(count);
  const reset = 1 << bits;
  /** @type {[number, number][]} Each later code stands for a stretch of what is already out. */
  let stretches = [];
  let [at, bit, width] = [0, 0, bits + 1];
  while (at < count && bit + width <= 8 * data.length) {
    const three = data[bit >> 3] | (data[(bit >> 3) + 1] << 8) | (data[(bit >> 3) + 2] << 16);
    const code = (three >> (bit & 7)) & ((1 << width) - 1);
    bit += width;
    if (code === reset) {
      [stretches, width] = [[], bits + 1];
      continue;
    }
    const start = at;
    if (code < reset) out[at++] = code;
    else {
      const stretch = stretches[code - reset - 2];
      if (!stretch) break; // the code that ends the frame
      for (let from = stretch[0]; from < stretch[1]; from++) out[at++] = out[from];
    }
    stretches.push([start, at + 1]);
    if (reset + 2 + stretches.length > 1 << width && width < 12) width++;
  }
  return out;
}
