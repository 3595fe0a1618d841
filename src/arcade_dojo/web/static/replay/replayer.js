// Bring Python to a frame of a recording, with any version of the game's files.

import { readSighting } from "./sighting.js";

/** @import { Filmstrip } from "./filmstrip.js" */
/** @import { InputLog } from "./input-log.js" */
/** @import { Run } from "../player.js" */
/** @import { Ending, Files } from "../types.js" */

const TRACES = 15; // points of a trail in each second

/**
 * @typedef {object} Goal
 * @property {Files} files
 * @property {number} frame
 * @property {boolean} [isAsPlayed] Whether these are the files that the filmstrip shows.
 * @property {number} [traceFrom] The frame at which trails begin.
 * @property {boolean} [isPassing] It will be on show too briefly to be inspected.
 * @property {() => boolean} isWanted Asked now and then.
 */

/** The game ended before it reached the frame. */
export class EndedEarly extends Error {
  /** @param {Ending} ending @param {number} frame */
  constructor(ending, frame) {
    super(ending.reason);
    this.ending = ending;
    this.frame = frame;
  }
}

export class Replayer {
  /** The last frame that Python has run. */
  frame = 0;
  /** @type {Files | undefined} What Python is running, unless that has ended. */
  files;
  /** Whether Python holds the game as it was played, and no replay of it. */
  isLive = true;
  /** Whether every frame is drawn. That is slow, but some games change their state as they draw. */
  drawsAll = false;
  /** Whether replays have been seen to differ from the game, even with every frame drawn. */
  differs = false;
  /** @type {(share: number) => void} */
  onProgress = () => {};
  #run;
  #log;
  #film;

  /** @param {Run} run @param {InputLog} log @param {Filmstrip} film @param {Files} files */
  constructor(run, log, film, files) {
    this.#run = run;
    this.#log = log;
    this.#film = film;
    this.files = files;
  }

  /**
   * Rejects with EndedEarly.
   * @param {Goal} goal
   * @returns The frame's reply and what is in it, or undefined if it was no longer wanted.
   */
  async reach(goal) {
    for (;;) {
      const canCheck = goal.isAsPlayed && !this.differs;
      try {
        const outcome = await this.#attempt(goal, canCheck ? this.#film.at(goal.frame) : undefined);
        if (outcome !== "different") return outcome;
      } catch (error) {
        this.files = undefined;
        if (!(error instanceof EndedEarly)) throw new EndedEarly(this.#run.explain(error), this.frame);
        if (!canCheck || this.drawsAll || this.isLive) throw error;
      }
      this.files = undefined;
      [this.differs, this.drawsAll] = [this.drawsAll, !this.drawsAll];
    }
  }

  /** @param {Goal} goal @param {ReturnType<Filmstrip["at"]>} still */
  async #attempt({ files, frame, traceFrom = Infinity, isPassing, isWanted }, still) {
    if (files !== this.files || frame <= this.frame || traceFrom < Infinity) await this.#restart(files);
    const start = this.frame;
    while (isWanted()) {
      const stop = still && still.frame > this.frame ? still.frame : frame;
      const entries = this.#log.after(this.frame, stop);
      const [first, end] = [this.frame + 1, this.frame + entries.length];
      const last = end === frame && !isPassing ? "inspected" : end === stop ? "drawn" : "unseen";
      const traced = end < traceFrom ? [] : this.#traced(Math.max(first, traceFrom), end, frame);
      const details = { frames: JSON.stringify(entries), first, draws_all: this.drawsAll, traced, last };
      const reply = await this.#run.ask({ action: "replay", details, seconds: this.#run.patience });
      const { ending, done, bitmap, seen } = reply.result;
      this.frame += Math.min(Math.max(Math.floor(Number(done)) || 0, 1), entries.length);
      if (ending) throw new EndedEarly(ending, this.frame);
      if (this.frame === still?.frame && !this.#film.matches(still, bitmap)) {
        bitmap.close();
        return /** @type {const} */ ("different");
      }
      if (this.frame === frame) return { reply, sighting: readSighting(seen) };
      bitmap?.close();
      this.onProgress((this.frame - start) / (frame - start));
    }
    return undefined;
  }

  /**
   * The frames that give a trail its points. They go by time, since a slow game has few frames.
   * @param {number} first @param {number} end @param {number} goal
   */
  #traced(first, end, goal) {
    const beat = (/** @type {number} */ frame) => Math.floor(TRACES * this.#log.timeAt(frame));
    return Array.from({ length: end - first + 1 }, (_, n) => first + n).filter((frame) => frame === goal || beat(frame) > beat(frame - 1));
  }

  /** @param {Files} files */
  async #restart(files) {
    this.onProgress(0);
    if (this.isLive) await this.letItSave();
    [this.isLive, this.frame, this.files] = [false, 0, files];
    const { ending } = (await this.#run.restart(files)).result;
    if (ending) throw new EndedEarly(ending, 0);
  }

  /** The game that was played is about to go. This is its chance to keep its score, as at Stop. */
  async letItSave() {
    const frames = JSON.stringify([[1 / 60, [["on_deactivate"]], []]]);
    const details = { frames, first: this.frame + 1, draws_all: false, traced: [], last: "unseen" };
    this.isLive = false;
    if (this.files) this.#run.keep(await this.#run.ask({ action: "replay", details, seconds: this.#run.patience }));
  }
}
