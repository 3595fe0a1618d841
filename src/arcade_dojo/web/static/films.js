// Film a task's script on the student's game, and on one in which that task is done too.

import { ifHung } from "./channel.js";
import { factsOf, storedTargets } from "./course.js";

/** @import { Request } from "./channel.js" */
/** @import { Checker } from "./checker.js" */
/** @import { Files, Films } from "./types.js" */

const KEPT = 8; // films of targets
const STUCK = "The game stopped answering. Is there a loop that never ends?";

export class Camera {
  /** @type {Map<string, Uint8Array[]>} Oldest first. */
  #targets = new Map();
  #checker;
  #mustGiveWay;

  /** @param {Checker} checker @param {() => boolean} mustGiveWay Asked between frames. */
  constructor(checker, mustGiveWay) {
    this.#checker = checker;
    this.#mustGiveWay = mustGiveWay;
  }

  /** @param {string} chapter @param {Files} files @param {string} task @returns {Promise<Films | null>} */
  async pair(chapter, files, task) {
    if (this.#mustGiveWay()) return null;
    const { passed } = await this.#checker.standing(chapter, files);
    const finished = await this.#checker.finished(chapter, files);
    const yours = await this.#film({ chapter, task, solved: null, finished }, files);
    const target = yours && (await this.#target(chapter, task, passed));
    if (!yours || !target) return null;
    const { frames, ...rest } = yours;
    return { ...rest, yours: frames, target: target.length ? target : null };
  }

  /** @param {string} chapter @param {string} task @param {string[]} solved */
  async #target(chapter, task, solved) {
    if (!(await factsOf(chapter)).hasSolution) {
      const stored = await storedTargets(chapter);
      const details = { chapter, task, stored };
      const png = stored && (await this.#checker.run({ action: "stored_film", details }));
      return png ? [png] : [];
    }
    const key = [chapter, task, ...solved.filter((id) => id !== task)].join(" ");
    if (!this.#targets.has(key)) {
      const film = await this.#film({ chapter, task, solved, finished: {} }, {});
      if (film) this.#targets.set(key, film.frames);
      if (this.#targets.size > KEPT) this.#targets.delete([...this.#targets.keys()][0]);
    }
    return this.#targets.get(key);
  }

  /**
   * @param {{chapter: string, task: string, solved: string[] | null, finished: object}} details
   * @param {Files} files
   */
  async #film(details, files) {
    const { channel } = this.#checker;
    const ask = async (/** @type {Request} */ request) => (await channel.ask(request)).result;
    /** @type {{fps: number, frames: Uint8Array[], error: string[], file: string, line: null}} */
    const film = { fps: 20, frames: [], error: [], file: "exercise.py", line: null };
    await this.#checker.prepare(details.chapter);
    try {
      if (this.#mustGiveWay() || !(await ask({ action: "can_draw" }))) return null;
      Object.assign(film, await ask({ action: "start_film", details, files }));
      while (film.error.length === 0) {
        if (this.#mustGiveWay()) return null;
        const { patience } = this.#checker;
        const { png, ...failure } = await ask({ action: "next_frame", details: { patience } });
        Object.assign(film, failure);
        if (!png) break;
        film.frames.push(png);
      }
    } catch (error) {
      film.error = ifHung([STUCK])(error);
    } finally {
      channel.rewind();
    }
    return film;
  }
}
