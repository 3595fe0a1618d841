// Play an Arcade program on a canvas. It needs nothing of the book or the course.

import { Channel, DojoError, WorkerStopped } from "./channel.js";
import { Input } from "./input.js";
import { Speaker } from "./speaker.js";

/** @import { Reply, Request } from "./channel.js" */
/** @import { Ending, Files, FrameInput, Game, PlayOptions } from "./types.js" */

const EARLY = 2; // milliseconds by which the screen may be ahead of a frame that is due
const STOP_WITHIN = 2000; // milliseconds

/** @param {Ending["reason"]} reason @param {string[]} messages @returns {Ending} */
const endingOf = (reason, ...messages) => ({ reason, messages, file: null, line: null });

/**
 * The time of the next paint. A hidden page has none, and must still be able to stop its game.
 * @param {AbortSignal} signal @returns {Promise<number | null>}
 */
function nextPaint(signal) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    signal.onabort = () => resolve(null);
    requestAnimationFrame(resolve);
  });
}

/** Plays one game at a time, and keeps Python running between them. */
export class Player {
  /** @type {Game | undefined} */
  #game;
  #channel;

  /**
   * @param {string[]} [bundles] @param {string} [module] Has `start` and `frame`, as loop.py does.
   * @param {() => import("./channel.js").AnyWorker} [startWorker] confined.js gives its own.
   */
  constructor(bundles = ["arcade", "dojo"], module = "arcade_dojo.web.runtime.player.loop", startWorker = undefined) {
    this.#channel = new Channel(bundles, module, startWorker);
  }

  /**
   * @param {HTMLCanvasElement} canvas One on which `getContext` has not been called.
   * @param {Files} files
   * @param {object | Promise<object>} program What to run, such as `{main: "main.py"}`.
   * @param {PlayOptions} [options]
   * @returns {Game}
   */
  play(canvas, files, program, options = {}) {
    const earlier = this.#game;
    earlier?.stop();
    const run = new Run(this.#channel, canvas, options);
    const ended = Promise.resolve(earlier?.ended).then(() => run.toTheEnd(files, program));
    this.#game = {
      started: Promise.race([run.firstFrame, ended.then(() => false)]),
      ended,
      press: (key) => run.input.press(key),
      release: (key) => run.input.release(key),
      mute: (muted) => run.speaker.mute(muted),
      stop: () => run.stopper.abort(),
    };
    return this.#game;
  }

  close() {
    this.#game?.stop();
    this.#channel.close();
  }
}

/** One game, from its start to its end. A recorder may borrow it between two frames. */
export class Run {
  stopper = new AbortController();
  // It is made now, while the click that asked for the game still counts.
  speaker = new Speaker((message) => this.#warn(message));
  /** @type {(shown: boolean) => void} */
  #onFrame = () => {};
  /** @type {Promise<boolean>} */
  firstFrame = new Promise((resolve) => (this.#onFrame = resolve));
  /** @type {Ending | undefined} Where the game was when its time ran out. */
  #hang;
  /** @type {Set<string>} The files that the game has saved or deleted. */
  written = new Set();
  #program = {};
  patience = 0; // seconds, for one frame
  #channel;
  #canvas;
  #options;

  /** @param {Channel} channel @param {HTMLCanvasElement} canvas @param {PlayOptions} options */
  constructor(channel, canvas, options) {
    this.#channel = channel;
    this.#canvas = canvas;
    this.#options = options;
    this.input = new Input(canvas, this.stopper.signal);
  }

  /** @param {Files} files @param {object | Promise<object>} program @returns {Promise<Ending>} */
  async toTheEnd(files, program) {
    const channel = this.#channel;
    channel.onProgress = (progress) => this.#options.onProgress?.(progress);
    try {
      const [details] = await Promise.all([program, channel.ask({})]);
      if (this.stopper.signal.aborted) return endingOf("stopped");
      this.patience = this.#options.timeout ?? channel.patience;
      this.#program = { ...details, ...this.#options.recorder?.begin(this, files) };
      const { ending } = this.#passOn(await this.start(files));
      return ending ?? (await this.#frames());
    } catch (error) {
      return this.explain(error);
    } finally {
      this.stopper.abort();
      this.speaker.close();
      this.#canvas.style.cursor = "";
      channel.rewind();
    }
  }

  /** @param {Files} files */
  start(files) {
    return this.ask({ action: "start", details: { ...this.#program, patience: this.patience }, files });
  }

  /** Run the program from its first line again. @param {Files} files */
  restart(files) {
    this.#channel.rewind();
    return this.start(files);
  }

  /** @returns {Promise<Ending>} */
  async #frames() {
    const { signal } = this.stopper;
    const { recorder } = this.#options;
    let [last, due] = [0, 0];
    for (;;) {
      if (recorder?.isPaused && last) {
        const ending = await recorder.whilePaused();
        if (ending) return ending;
        last = 0;
      }
      const now = (await nextPaint(signal)) ?? last;
      if (!signal.aborted && now < due - EARLY) continue;
      const isLast = signal.aborted;
      if (isLast) this.input.deactivate(); // a game's chance to keep its score
      const events = this.input.take();
      if (events.length) this.speaker.wake();
      const delta_time = last && now > last ? (now - last) / 1000 : 1 / 60; // a game may divide by it
      const details = { delta_time, events, finished_sounds: this.speaker.takeFinished() };
      recorder?.note(details);
      const { ending, bitmap, rate, cursor } = await this.frame(details);
      if (ending || isLast) {
        bitmap?.close();
        return ending ?? endingOf("stopped");
      }
      recorder?.see(bitmap);
      this.show(bitmap);
      this.#canvas.style.cursor = cursor;
      this.#onFrame(true);
      [last, due] = [now, Math.max(due + 1000 * rate, now)];
    }
  }

  /** Play one frame, with its sounds and its saves. @param {FrameInput} details */
  async frame(details) {
    return this.#passOn(await this.ask({ action: "frame", details, seconds: this.patience }));
  }

  /** @param {ImageBitmap} bitmap It is used up. */
  show(bitmap) {
    if (this.#canvas.width !== bitmap.width) this.#canvas.width = bitmap.width;
    if (this.#canvas.height !== bitmap.height) this.#canvas.height = bitmap.height;
    this.#canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  }

  /** @param {Request} request */
  ask(request) {
    this.#hang = undefined;
    const { signal } = this.stopper;
    let timer = 0;
    // Stop must not wait for a game that is in the middle of a loop.
    const insist = () => (timer = setTimeout(() => this.#channel.close(), STOP_WITHIN));
    signal.addEventListener("abort", insist);
    return this.#channel
      .ask(request, (ending) => (this.#hang = ending))
      .finally(() => {
        signal.removeEventListener("abort", insist);
        clearTimeout(timer);
      });
  }

  /** @param {Reply} reply */
  #passOn(reply) {
    const { sounds = [], bitmap, seconds } = reply.result;
    this.keep(reply);
    for (const state of sounds) this.speaker.follow(state);
    if (bitmap) this.#options.onFrame?.({ seconds, memory: reply.memory });
    return reply.result;
  }

  /** Hand the page what the game printed and saved. @param {Reply} reply */
  keep({ result, saved, deleted = [] }) {
    if (result.printed) this.#options.onPrint?.(result.printed);
    for (const path of [...Object.keys(saved), ...deleted]) this.written.add(path);
    for (const [path, content] of Object.entries(saved)) this.#options.onSave?.(path, content);
    for (const path of deleted) this.#options.onDelete?.(path);
  }

  /** Say what is wrong with a game that goes on playing. @param {string} message */
  #warn(message) {
    const { onWarning, onPrint } = this.#options;
    if (onWarning) onWarning(message);
    else onPrint?.(`${message}\n`);
  }

  /** @param {unknown} error */
  explain(error) {
    if (!(error instanceof WorkerStopped)) {
      return endingOf("unavailable", error instanceof DojoError ? error.message : `${error}`);
    }
    if (error.reason === "closed") return endingOf("stopped");
    if (error.reason === "crashed") return endingOf("crashed", error.message);
    return (
      this.#hang ?? endingOf("hung", "The game stopped answering. Is there a loop that never ends?")
    );
  }
}
