// Each frame's time and input, in a few bytes a frame. Frames are numbered from 1.

/** @import { GameEvent } from "../input.js" */
/** @import { FrameInput } from "../types.js" */

/** @typedef {[seconds: number, events: GameEvent[], finishedSounds: number[]]} Entry */

const BLOCK = 600; // frames that are kept together as one string
const LONGEST_FRAME = 0.1; // seconds, as in loop.py: the time in a hidden tab was not played
export const MOST_FRAMES = 60 * 60 * 60;

/** Most frames have no input, and are kept as their time alone. @param {Entry[]} entries */
const packed = (entries) => JSON.stringify(entries.map((each) => (each[1].length || each[2].length ? each : each[0])));

/** @param {string} text @returns {Entry[]} */
const unpacked = (text) => JSON.parse(text).map((/** @type {any} */ each) => (Array.isArray(each) ? each : [each, [], []]));

/** @param {Entry} entry */
const played = ([seconds]) => Math.min(seconds, LONGEST_FRAME);

export class InputLog {
  /** @type {{text: string, end: number}[]} Each with the time at which it ends. */
  #blocks = [];
  /** @type {Entry[]} */
  #latest = [];
  /** @type {{text: string, entries: Entry[]}} The block that was last read. */
  #opened = { text: "", entries: [] };

  get length() {
    return this.#blocks.length * BLOCK + this.#latest.length;
  }

  /** Whether it has grown too long to keep, so that only the time is still counted. */
  get isFull() {
    return this.length > MOST_FRAMES;
  }

  get bytes() {
    return this.#blocks.reduce((sum, { text }) => sum + text.length, packed(this.#latest).length);
  }

  /** @param {FrameInput} input Its time is rounded in place, so the game gets what is kept. */
  add(input) {
    input.delta_time = Math.max(1, Math.round(input.delta_time * 1e6)) / 1e6;
    if (this.#latest.length === BLOCK) {
      this.#blocks.push({ text: this.isFull ? "[]" : packed(this.#latest), end: this.timeAt(this.length) });
      this.#latest = [];
    }
    this.#latest.push([input.delta_time, input.events, input.finished_sounds]);
  }

  /** The frames after this one, up to `last` or the end of their block. @param {number} frame @param {number} last */
  after(frame, last) {
    return this.#block(Math.floor(frame / BLOCK)).slice(frame % BLOCK, (frame % BLOCK) + last - frame);
  }

  /** Seconds of play at the end of a frame. @param {number} frame */
  timeAt(frame) {
    const number = Math.floor(Math.max(0, frame - 1) / BLOCK);
    const entries = this.#block(number).slice(0, frame - number * BLOCK);
    return entries.reduce((sum, entry) => sum + played(entry), this.#blocks[number - 1]?.end ?? 0);
  }

  /** The latest frame that is at least so long before this one. @param {number} frame @param {number} seconds */
  before(frame, seconds) {
    const time = this.timeAt(frame) - seconds;
    let [low, high] = [1, frame];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.timeAt(middle) <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Forget all that came after this frame. @param {number} frame */
  cut(frame) {
    const number = Math.floor((frame - 1) / BLOCK);
    this.#latest = this.#block(number).slice(0, frame - number * BLOCK);
    this.#blocks.length = number;
  }

  /** What the game believes to be held down after the last frame. */
  held() {
    const held = { keys: new Set(), buttons: new Set(), isActive: true };
    for (let number = 0; number <= this.#blocks.length; number++) {
      for (const [name, key, , button] of this.#block(number).flatMap(([, events]) => events)) {
        if (name === "on_key_press") held.keys.add(key);
        if (name === "on_key_release") held.keys.delete(key);
        if (name === "on_mouse_press") held.buttons.add(button);
        if (name === "on_mouse_release") held.buttons.delete(button);
        if (name.endsWith("activate")) held.isActive = name === "on_activate";
      }
    }
    return held;
  }

  /** @param {number} number */
  #block(number) {
    if (number >= this.#blocks.length) return this.#latest;
    const { text } = this.#blocks[number];
    if (text !== this.#opened.text) this.#opened = { text, entries: unpacked(text) };
    return this.#opened.entries;
  }
}
