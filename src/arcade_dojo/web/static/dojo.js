// All that a page of the book asks of Python. Nothing is downloaded until the first call.
//
// Calls are answered one at a time, in order. One that cannot be answered rejects with a
// DojoError, whose message is for the student. A fault in their code is a result, not a rejection.

import { DojoError, ifHung } from "./channel.js";
import { Checker } from "./checker.js";
import { BUNDLES, factsOf, gameIdentity } from "./course.js";
import { Camera } from "./films.js";
import { Player } from "./player.js";

/** @import { CheckOptions, Files, Films, Game, Output, PlayOptions } from "./types.js" */
/** @import { Overwrite, Progress, Recording, Shared, Verdict } from "./types.js" */

export { DojoError };

const EXAMPLE_PATIENCE = 8; // times a check's, since some examples time thousands of calls
const SEARCH_PATIENCE = 0.4; // times a check's: two seconds, or more on a slow machine
const SEARCH_SLICES = 5; // a later call has to wait for one at most
const IDLE = 150; // milliseconds without a call, after which the next check is got ready

export class Dojo {
  #player = new Player(BUNDLES, "arcade_dojo.web.runtime.book.playing");
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #unanswered = 0;
  #idleTimer = 0;
  #options;
  #checker;
  #camera;

  /**
   * @param {object} [options]
   * @param {(progress: Progress) => void} [options.onProgress]
   * @param {number} [options.timeout] Seconds for one check, in place of what suits the machine.
   */
  constructor(options = {}) {
    this.#options = options;
    this.#checker = new Checker(options.timeout);
    this.#checker.channel.onProgress = (progress) => options.onProgress?.(progress);
    this.#camera = new Camera(this.#checker, () => this.#unanswered > 1);
  }

  /**
   * Start Python ahead of need, such as when an editor first gets the focus.
   * @param {string} chapter A folder's name, such as "ch03_starfield".
   * @returns {Promise<{webgl: boolean}>}
   */
  warm(chapter) {
    return this.#inTurn(async () => {
      await this.#checker.prepare(chapter);
      return { webgl: (await this.#checker.channel.ask({ action: "can_draw" })).result };
    });
  }

  /**
   * @param {string} chapter
   * @param {Files} files
   * @param {CheckOptions} [options]
   * @returns {Promise<Verdict>}
   */
  check(chapter, files, options = {}) {
    return this.#inTurn(() => this.#checker.check(chapter, files, options));
  }

  /**
   * Look for a line on which one small edit passes a failed task. It gives way to any later call.
   * @param {string} chapter @param {Files} files @param {string} task
   * @returns {Promise<{line: number, sentence: string} | null>}
   */
  suspect(chapter, files, task) {
    return this.#inTurn(async () => {
      const checker = this.#checker;
      const allowed = SEARCH_PATIENCE * checker.channel.patience;
      const seconds = allowed / SEARCH_SLICES;
      for (let [skip, spent] = [0, 0]; spent < allowed && this.#unanswered === 1; ) {
        await checker.prepare(chapter);
        const details = { chapter, task, seconds, skip, patience: checker.patience };
        const reply = await checker
          .run({ action: "suspect", details, files })
          .catch(ifHung({ line: null, finished: true }));
        if (reply.finished) return reply.line ? reply : null;
        [skip, spent] = [reply.tried, spent + reply.took];
      }
      return null;
    });
  }

  /**
   * Run a task's checks again, and record the call on which they fail.
   * @param {string} chapter @param {Files} files @param {string} task
   * @returns {Promise<Recording>}
   */
  step(chapter, files, task) {
    return this.#inTurn(async () => {
      await this.#checker.prepare(chapter);
      const details = { chapter, task, patience: this.#checker.patience };
      return this.#checker
        .run({ action: "step", details, files })
        .catch(ifHung({ call: "", steps: [], truncated: false }));
    });
  }

  /**
   * Film a task's script on the student's game, and on one in which that task is done too.
   * @param {string} chapter @param {Files} files @param {string} task
   * @returns {Promise<Films | null>} Null without WebGL, or if a later call made it give way.
   */
  picture(chapter, files, task) {
    return this.#inTurn(() => this.#camera.pair(chapter, files, task));
  }

  /**
   * Play the student's game, or with `solution` the finished one. It ends the game before it.
   * @param {HTMLCanvasElement} canvas One on which `getContext` has not been called.
   * @param {string} chapter
   * @param {Files | Promise<Files>} files
   * @param {PlayOptions & {solution?: boolean}} [options]
   * @returns {Game}
   */
  play(canvas, chapter, files, { solution = false, ...options } = {}) {
    /** @type {Files} The player reads them only once the program has been described. */
    const ready = {};
    const describe = async () => {
      Object.assign(ready, await files);
      const borrows = !solution && (await factsOf(chapter)).buildsOn.length > 0;
      const finished = borrows
        ? await this.#inTurn(() => this.#checker.finished(chapter, ready))
        : {};
      return { chapter, solution, finished };
    };
    return this.#player.play(canvas, ready, describe(), { ...this.#options, ...options });
  }

  /**
   * Play a program that is no chapter's, as `main.py`. It ends the game before it.
   * @param {HTMLCanvasElement} canvas @param {string} code @param {PlayOptions} [options]
   * @returns {Game}
   */
  playProgram(canvas, code, options = {}) {
    const [files, program] = [{ "main.py": code }, { main: "main.py" }];
    return this.#player.play(canvas, files, program, { ...this.#options, ...options });
  }

  /**
   * Run a block of code from the text. `game` is the reference, and `table` is at hand.
   * @param {string} chapter
   * @param {string} code
   * @param {string[]} earlier The page's blocks before it. What it needs of them is run unseen.
   * @param {Files} [files] In a release, `game` is the student's own.
   * @returns {Promise<Output[]>}
   */
  example(chapter, code, earlier, files = {}) {
    return this.#inTurn(async () => {
      await this.#checker.prepare(chapter);
      const details = {
        chapter,
        code,
        earlier,
        seconds: EXAMPLE_PATIENCE * this.#checker.patience,
      };
      const messages = ["Python had to be stopped. Is there a loop that never ends?"];
      return this.#checker
        .run({ action: "example", details, files })
        .catch(ifHung([{ kind: "error", messages, line: null }]));
    });
  }

  /**
   * For each card that would replace some of the game's names: those names, and the card's lines.
   * @param {string} chapter
   * @param {string} base The exercise.py that the cards go into.
   * @param {Record<string, string | undefined>} cards By task id.
   * @returns {Promise<Record<string, Overwrite[]>>}
   */
  overwrites(chapter, base, cards) {
    const details = { chapter, base, cards };
    return this.#inTurn(() => this.#checker.run({ action: "overwrites", details }));
  }

  /**
   * The zip that `dojo grade` takes.
   * @param {Files} files
   * @param {string} [student] The id or the name that they typed.
   * @returns {Promise<Uint8Array>}
   */
  pack(files, student = "") {
    return this.#inTurn(() => this.#checker.run({ action: "pack", details: { student }, files }));
  }

  /**
   * The files in such a zip, or a lone exercise under the path of the chapter that it belongs to.
   * @param {string} name @param {Uint8Array} content
   * @returns {Promise<Record<string, Uint8Array>>}
   */
  open(name, content) {
    return this.#inTurn(() =>
      this.#checker.run({ action: "open_work", details: { name, content } }),
    );
  }

  /**
   * Try this chapter's game as `dojo share` does, and make its page unless something stops that.
   * @param {string} chapter @param {Files} files
   * @returns {Promise<Shared>}
   */
  share(chapter, files) {
    return this.#inTurn(async () => {
      const checker = this.#checker;
      const finished = await checker.finished(chapter, files);
      const { unfinished } = await checker.standing(chapter, files);
      checker.channel.close(); // a fresh Python, since the checks' modules would hide the game's own
      let ifItHangs = "";
      const trying = { chapter, finished, patience: checker.patience };
      const trial = await checker
        .run({ action: "try_game", details: trying, files }, (news) => (ifItHangs = news))
        .catch((error) => ifHung(ifItHangs)(error));
      const details = { chapter, finished, trial, unfinished, identity: gameIdentity(chapter) };
      return checker.run({ action: "share", details, files });
    });
  }

  /**
   * The folder that `dojo new` would make from this chapter's game, or from the finished one.
   * With `small`, it is that game instead, and the techniques on which this chapter builds.
   * @param {string} chapter @param {Files} files @param {{solution?: boolean, small?: Files}} options
   * @returns {Promise<Record<string, Uint8Array>>}
   */
  project(chapter, files, { solution = false, small }) {
    return this.#inTurn(async () => {
      const finished = solution ? {} : await this.#checker.finished(chapter, files);
      const details = { chapter, finished, solution, small: small ?? null };
      return this.#checker.run({ action: "project", details, files });
    });
  }

  /** End Python and any game. A later call starts it again. */
  close() {
    this.#checker.channel.close();
    this.#player.close();
  }

  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  #inTurn(job) {
    clearTimeout(this.#idleTimer);
    this.#unanswered += 1;
    const done = this.#queue.then(job).finally(() => {
      this.#unanswered -= 1;
      if (!this.#unanswered) this.#idleTimer = setTimeout(() => this.#openWindow(), IDLE);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #openWindow() {
    const { channel } = this.#checker;
    if (channel.prepared.size) channel.ask({ action: "can_draw" }).catch(() => {});
  }
}
