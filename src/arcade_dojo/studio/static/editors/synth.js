// Make a WAV file from a few whole numbers.
//
// A link may carry the numbers in place of the sound, so they are a stored format: the same numbers
// must always give the same bytes. To change the sound, add a version. Math.sin and Math.pow are not
// used, because their last digits differ between browsers.

/** @import { Bytes } from "./types.js" */

const VERSION = 1;
const RATE = 22050;
const HEADER = 44;
const NOTE = "Arcade Dojo sound ";

export const WAVES = ["Square", "Saw", "Soft", "Noise"];

/** The settings are the version, the wave, and then these. */
export const SLIDERS = [
  { name: "Pitch", min: 0, max: 100 },
  { name: "Slide", min: -50, max: 50 },
  { name: "Second note", min: -12, max: 12 },
  { name: "Wobble", min: 0, max: 100 },
  { name: "Length", min: 0, max: 100 },
  { name: "Fade", min: 0, max: 100 },
  { name: "Volume", min: 0, max: 100 },
];

/** @type {Record<string, number[]>} */
export const PRESETS = {
  Jump: [VERSION, 0, 38, 18, 0, 0, 32, 70, 50],
  Coin: [VERSION, 0, 68, 0, 5, 0, 42, 75, 45],
  Hit: [VERSION, 3, 55, -30, 0, 0, 26, 90, 70],
  Laser: [VERSION, 1, 76, -34, 0, 0, 34, 70, 55],
  Explosion: [VERSION, 3, 34, -24, 0, 20, 70, 100, 80],
  "Power-up": [VERSION, 0, 42, 18, 4, 55, 58, 45, 45],
  Blip: [VERSION, 2, 62, 0, 0, 0, 14, 40, 70],
  Lose: [VERSION, 2, 48, -14, -3, 30, 74, 50, 80],
};

/** @param {number} count */
function semitones(count) {
  let ratio = 1;
  for (let n = 0; n < Math.abs(count); n++) ratio *= 1.0594630943592953;
  return count < 0 ? 1 / ratio : ratio;
}

const triangle = (/** @type {number} */ phase) => 4 * Math.abs((phase % 1) - 0.5) - 1;

/** @param {unknown} settings */
function areSettings(settings) {
  const ranges = [{ min: VERSION, max: VERSION }, { min: 0, max: WAVES.length - 1 }, ...SLIDERS];
  if (!Array.isArray(settings) || settings.length !== ranges.length) return false;
  return ranges.every(({ min, max }, n) => Number.isInteger(settings[n]) && settings[n] >= min && settings[n] <= max);
}

/** @param {number[]} settings */
export function samplesFrom([, wave, pitch, slide, step, wobble, length, fade, volume]) {
  const samples = new Int16Array(Math.round(RATE * (0.04 + (1.46 * length * length) / 10000)));
  const second = semitones(step);
  let frequency = 55 * semitones(Math.round(pitch * 0.72)); // six octaves
  let [phase, seed, noise] = [0, 1, 0];
  for (let n = 0; n < samples.length; n++) {
    const done = n / samples.length;
    frequency *= 1 + slide / 18 / samples.length;
    const now = frequency * (done > 0.25 ? second : 1) * (1 + (wobble / 400) * triangle((n * 14) / RATE));
    phase += Math.min(now * (wave === 3 ? 8 : 1), RATE / 2) / RATE;
    if (phase >= 1) {
      phase -= 1;
      seed = (seed * 48271) % 2147483647;
      noise = seed / 1073741824 - 1;
    }
    const shape = [phase < 0.5 ? 0.7 : -0.7, 2 * phase - 1, triangle(phase), noise][wave];
    const left = Math.min(1, (1 - done) / (fade / 100 + 0.02));
    const start = Math.min(1, n / 40); // a sudden start would click
    samples[n] = Math.round(shape * start * left * left * volume * 220);
  }
  return samples;
}

/** @param {number[]} settings @returns {Bytes} */
export function wavFrom(settings) {
  if (!areSettings(settings)) throw new Error("These numbers are not the settings of a sound.");
  const samples = samplesFrom(settings);
  const text = NOTE + settings.join(",");
  const comment = text + (text.length % 2 ? "\0" : "\0\0"); // a chunk's length is even
  const bytes = new Uint8Array(HEADER + samples.byteLength + 20 + comment.length);
  const view = new DataView(bytes.buffer);
  let at = 0;
  /** @param {(string | number)[]} fields */
  function write(...fields) {
    for (const field of fields) {
      if (typeof field === "number") view.setUint32(at, field, true);
      else bytes.set(new TextEncoder().encode(field), at);
      at += typeof field === "number" ? 4 : field.length;
    }
  }
  const [plainMono, sixteenBits] = [0x1_0001, 0x10_0002];
  write("RIFF", bytes.length - 8, "WAVEfmt ", 16, plainMono, RATE, RATE * 2, sixteenBits, "data", samples.byteLength);
  bytes.set(new Uint8Array(samples.buffer), at);
  at += samples.byteLength;
  write("LIST", 12 + comment.length, "INFOICMT", comment.length, comment);
  return bytes;
}

/**
 * The settings that rebuild this very file. Another program may have changed the sound and kept the note.
 * @param {Uint8Array} wav
 */
export function settingsOf(wav) {
  const settings = String.fromCharCode(...wav.subarray(-80)).split(NOTE)[1]?.replaceAll("\0", "").split(",").map(Number);
  if (!areSettings(settings)) return undefined;
  const rebuilt = wavFrom(settings);
  return rebuilt.length === wav.length && rebuilt.every((byte, n) => byte === wav[n]) ? settings : undefined;
}
