// Record one run of a game, so that it can be paused, rewound, and replayed with changed files.
//
// Give one to `Player.play` as its `recorder`. Its methods only say what is wanted. One loop,
// `whilePaused`, does the work, and always for the newest wish. See docs/rewind.md.

import { Filmstrip } from "./filmstrip.js";
import { InputLog } from "./input-log.js";
import { sameBytes } from "../pictures.js";
import { EndedEarly, Replayer } from "./replayer.js";
import { differing } from "./sighting.js";

/** @import { Run } from "../player.js" */
/** @import { Path, Sighting } from "./sighting.js" */
/** @import { Ending, Files, FrameInput } from "../types.js" */

const REACH = 60; // seconds that one can go back
const STILL_EVERY = 0.25; // seconds
const TRAIL = 5; // seconds
const WATCH = 3; // seconds
const SETTLE = 150; // milliseconds for which the slider rests before a rebuild from the start

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Files} a @param {Files} b */
function sameFiles(a, b) {
  return Object.keys({ ...a, ...b }).every((path) => {
    const [mine, theirs] = [a[path], b[path]];
    return mine === theirs || (mine instanceof Uint8Array && theirs instanceof Uint8Array && sameBytes(mine, theirs));
  });
}

export class Recorder {
  log = new InputLog();
  isPaused = false;
  /** The frame that is wanted on the screen. */
  frame = 0;
  /** The first that can be gone back to. */
  earliest = 1;
  /** @type {number | undefined} How much of a rebuild is done, from 0 to 1. */
  progress;
  /** @type {Sighting | undefined} What is in the picture, once that is the wanted frame. */
  sighting;
  /** @type {{from: number, to: number, before: Path[], after: Path[]} | undefined} */
  trails;
  /** @type {{ending: Ending, time: number} | undefined} Why the wanted frame cannot be reached. */
  failure;
  /** @type {Files} The files with which the run was played, as they were at its start. */
  played = {};
  /** Called when anything above has changed. */
  onChange = () => {};

  #film = new Filmstrip(REACH);
  #files = this.played;
  #sinceStill = Infinity;
  /** @type {{frame: number, files: Files} | undefined} What was last reached, or failed to be. */
  #settled;
  /** @type {{from: number, to: number, paths: Path[]} | undefined} The paths as they were played. */
  #playedPaths;
  /** @type {Files | undefined} The files whose trails are on show. */
  #traced;
  /** @type {{until: number, began?: number} | undefined} */
  #watching;
  #wantsNewFrame = false;
  #wantsToGoOn = false;
  #movedAt = 0;
  #size = { resizeWidth: 1, resizeHeight: 1 };
  #wake = () => {};
  #run = /** @type {Run} */ (/** @type {unknown} */ (undefined));
  #replayer = /** @type {Replayer} */ (/** @type {unknown} */ (undefined));

  get isChanged() {
    return this.#files !== this.played;
  }

  /** Whether the picture is not yet that of the wanted frame and files. */
  get isBehind() {
    return this.#settled?.frame !== this.frame || this.#settled.files !== this.#files;
  }

  get isWatching() {
    return Boolean(this.#watching);
  }

  get isOver() {
    return Boolean(this.#run?.stopper.signal.aborted);
  }

  /** @returns {"same" | "draws" | "differs"} How replays have been seen to come out. */
  get fidelity() {
    return this.#replayer?.differs ? "differs" : this.#replayer?.drawsAll ? "draws" : "same";
  }

  // What the player calls.

  /** @param {Run} run @param {Files} files @returns What to add to the program's description. */
  begin(run, files) {
    this.#run = run;
    this.#files = this.played = { ...files };
    this.#replayer = new Replayer(run, this.log, this.#film, this.played);
    this.#replayer.onProgress = (share) => ((this.progress = share), this.onChange());
    run.stopper.signal.addEventListener("abort", () => this.#changed());
    return { recorded: { seed: crypto.getRandomValues(new Uint32Array(4)).join(), date: Date.now() / 1000 } };
  }

  /** @param {FrameInput} input Of the frame that is about to be played. */
  note(input) {
    this.log.add(input);
    this.#sinceStill += input.delta_time;
    this.#replayer.frame = this.frame = this.log.length;
    this.#replayer.isLive = true;
  }

  /** @param {ImageBitmap} bitmap Of the frame that has just been played. */
  see(bitmap) {
    this.#size = { resizeWidth: bitmap.width, resizeHeight: bitmap.height };
    if (this.#sinceStill < STILL_EVERY) return;
    this.#sinceStill = 0;
    this.#film.add(this.log.length, this.log.timeAt(this.log.length), bitmap);
    this.onChange();
  }

  /** @returns {Promise<Ending | undefined>} When the game is to go on, or has ended. */
  async whilePaused() {
    const run = this.#run;
    run.speaker.silence();
    // The frame on show was not inspected, and drawing it twice could change the game.
    let ending = await this.#playOneFrame();
    while (!ending && !this.isOver) {
      if (this.isBehind) await this.#rebuild();
      else if (this.#watching) await this.#watchOn(this.#watching);
      else if (this.#wantsNewFrame && !this.failure) ending = await this.#playOneFrame();
      else if (this.#wantsToGoOn && !this.failure) return void this.#goOn();
      else {
        this.#wantsToGoOn = this.#wantsNewFrame = false;
        await new Promise((resolve) => (this.#wake = () => resolve(null)));
      }
    }
    if (!ending && this.#replayer.isLive) await this.#replayer.letItSave();
    return ending ?? { reason: "stopped", messages: [], file: null, line: null };
  }

  // What the page calls.

  pause() {
    if (!this.log.length) return;
    this.isPaused = true;
    this.#wantsToGoOn = false;
    this.#changed();
  }

  /** Play on from the wanted frame. What was recorded after it is forgotten. */
  goOn() {
    this.#wantsToGoOn = this.isPaused;
    this.#watching = undefined;
    this.#changed();
  }

  /** @param {number} frame */
  seek(frame) {
    if (!this.#settled) return;
    this.#watching = undefined;
    this.#want(frame);
  }

  /** @param {1 | -1} by At the end of the recording, a step forward plays a new frame. */
  step(by) {
    this.#wantsNewFrame = by > 0 && this.frame === this.log.length;
    this.seek(this.frame + by);
  }

  /** Show the last seconds up to the wanted frame at the speed of play, or stop doing so. */
  watch() {
    if (!this.#settled || this.#watching) return this.seek(this.frame);
    this.#watching = { until: this.frame };
    this.#want(this.log.before(this.frame, WATCH));
  }

  /** Replay the run with these files, if they are new. @param {Files} files */
  change(files) {
    if (!this.log.length || this.isOver || this.log.isFull) return;
    // A replay must find what the game saved as it was at the start.
    const { written } = this.#run;
    const next = Object.fromEntries([
      ...Object.entries(files).filter(([path]) => !written.has(path)),
      ...Object.entries(this.played).filter(([path]) => written.has(path)),
    ]);
    if (sameFiles(next, this.#files)) return;
    this.#files = sameFiles(next, this.played) ? this.played : next;
    if (this.#watching) this.seek(this.#watching.until);
    this.pause();
  }

  #changed() {
    this.#wake();
    this.onChange();
  }

  /** @param {number} frame */
  #want(frame) {
    const wanted = Math.min(Math.max(frame, this.earliest), this.log.length);
    if (wanted !== this.frame) {
      [this.frame, this.sighting, this.#movedAt] = [wanted, undefined, performance.now()];
      if (this.#settled) this.#settled.frame = 0; // a preview may cover it
      this.#preview(wanted);
    }
    this.#changed();
  }

  /** Show the nearest still at once, unless the frame itself is moments away. @param {number} frame */
  async #preview(frame) {
    const ahead = frame - this.#replayer.frame;
    const jpeg = this.isChanged || (ahead > 0 && ahead < 30) ? null : await this.#film.at(frame)?.jpeg;
    const bitmap = jpeg && (await createImageBitmap(jpeg, this.#size));
    if (!bitmap) return;
    if (this.frame === frame && this.#settled?.frame === 0 && !this.isOver) this.#run.show(bitmap);
    else bitmap.close();
  }

  /** @returns {Promise<Ending | undefined>} */
  async #playOneFrame() {
    this.#wantsNewFrame = false;
    const files = this.#settled?.files ?? this.played;
    this.log.add({ delta_time: 1 / 60, events: [], finished_sounds: [] });
    const frame = (this.frame = this.log.length);
    this.earliest = this.log.isFull ? frame : this.log.before(frame, REACH);
    try {
      const reached = await this.#replayer.reach({ files, frame, isWanted: () => true });
      if (!reached) return undefined;
      if (this.#replayer.isLive) {
        this.#sinceStill = Infinity;
        this.see(reached.reply.result.bitmap);
        this.#run.keep(reached.reply);
      }
      this.#settle(frame, files, reached);
      return undefined;
    } catch (error) {
      if (error instanceof EndedEarly) return error.ending;
      throw error;
    }
  }

  async #rebuild() {
    const [frame, files, replayer] = [this.frame, this.#files, this.#replayer];
    const rest = this.#movedAt + SETTLE - performance.now();
    if (rest > 0 && frame <= replayer.frame) return void (await sleep(rest));
    if (this.#settled) this.#settled.frame = 0; // Python is about to leave it
    const isWanted = () => !this.isOver && frame === this.frame && files === this.#files;
    const from = this.log.before(frame, TRAIL);
    const known = this.trails;
    const hasTrails = known && this.#traced === files && (this.#watching || (frame > known.from && from < known.to));
    try {
      if (!this.isChanged) this.trails = undefined;
      if (!this.isChanged || hasTrails) {
        const isPassing = Boolean(this.#watching && frame < this.#watching.until);
        const reached = await replayer.reach({ files, frame, isAsPlayed: !this.isChanged, isPassing, isWanted });
        if (reached) this.#settle(frame, files, reached);
      } else {
        await this.#compare(files, from, frame, isWanted);
      }
    } catch (error) {
      if (!(error instanceof EndedEarly)) throw error;
      this.failure = { ending: error.ending, time: this.log.timeAt(error.frame) };
      [this.#settled, this.sighting, this.progress, this.#watching] = [{ frame, files }, undefined, undefined, undefined];
      this.onChange();
    }
  }

  /**
   * Replay the run as it was played, and then with other files, and keep the paths that differ.
   * @param {Files} files @param {number} from @param {number} frame @param {() => boolean} isWanted
   */
  async #compare(files, from, frame, isWanted) {
    const isSameMoment = () => !this.isOver && frame === this.frame;
    if (this.#playedPaths?.to !== frame) {
      const old = await this.#replayer.reach({ files: this.played, frame, traceFrom: from, isAsPlayed: true, isWanted: isSameMoment });
      if (!old) return;
      old.reply.result.bitmap.close();
      this.#playedPaths = { from, to: frame, paths: old.sighting.paths };
      if (!isWanted()) return;
    }
    // While a number is dragged, a short replay is finished, so that the picture follows the hand.
    const began = performance.now();
    const isWorthFinishing = () => isWanted() || (isSameMoment() && performance.now() - began < 2000);
    const reached = await this.#replayer.reach({ files, frame, traceFrom: from, isWanted: isWorthFinishing });
    if (!reached) return;
    const [before, after] = [this.#playedPaths.paths, reached.sighting.paths];
    this.trails = { from, to: frame, before: differing(before, after), after: differing(after, before) };
    this.#traced = files;
    this.#settle(frame, files, reached);
  }

  /** @param {number} frame @param {Files} files @param {{reply: {result: any}, sighting: Sighting}} reached */
  #settle(frame, files, { reply: { result }, sighting }) {
    this.#settled = { frame, files };
    this.#run.show(result.bitmap);
    this.sighting = frame === this.frame ? sighting : undefined;
    this.failure = this.progress = undefined;
    this.onChange();
  }

  /** @param {{until: number, began?: number}} watching */
  async #watchOn(watching) {
    if (this.frame >= watching.until) return this.seek(this.frame);
    watching.began ??= performance.now() - 1000 * this.log.timeAt(this.frame);
    await sleep(watching.began + 1000 * this.log.timeAt(this.frame + 1) - performance.now());
    if (watching !== this.#watching) return;
    // A slow machine leaves frames undrawn, and keeps the speed.
    const late = (performance.now() - watching.began) / 1000 - this.log.timeAt(this.frame + 1);
    this.frame = Math.min(watching.until, this.frame + 1 + Math.min(5, Math.max(0, Math.floor(60 * late))));
  }

  #goOn() {
    this.log.cut(this.frame);
    this.#film.cut(this.isChanged || this.#replayer.differs ? 0 : this.frame);
    this.played = this.#files;
    this.#run.input.resume(this.log.held());
    this.isPaused = this.#wantsToGoOn = false;
    this.#settled = this.sighting = this.trails = this.#playedPaths = undefined;
    this.onChange();
  }
}
