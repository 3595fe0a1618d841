// The worker that runs checks, and the verdicts that it has given. Ask it one thing at a time.

import { Channel, DojoError, WorkerStopped } from "./channel.js";
import { BUNDLES, factsOf, storedTargets } from "./course.js";

/** @import { Request } from "./channel.js" */
/** @import { CheckOptions, Files, Verdict } from "./types.js" */
/** @typedef {{check: string, count: number, png: Uint8Array}} Look What a failed check last saw. */
/** @typedef {{passed: string[], finished: boolean, unfinished: number | null, skipped: number[]}} Standing */

export class Checker {
  channel = new Channel([...BUNDLES, "pytest"], "arcade_dojo.web.runtime.book.requests");
  /** @type {Map<string, Standing>} By digest. */
  #standings = new Map();
  /** @type {Map<string, Uint8Array | null>} */
  #targets = new Map();
  #timeout;

  /** @param {number} [timeout] */
  constructor(timeout) {
    this.#timeout = timeout;
  }

  get patience() {
    return this.#timeout ?? this.channel.patience;
  }

  /** Collect a chapter's checks, once for each worker. @param {string} chapter */
  async prepare(chapter) {
    if (this.channel.prepared.has(chapter)) return;
    await this.channel.ask({ then: "rewind" });
    await this.channel.ask({ action: "prepare", details: { chapter }, then: "bookmark" });
    this.channel.prepared.add(chapter);
  }

  /**
   * Ask, and then put Python back as it was.
   * @param {Request} request @param {(news: any) => void} [onNews]
   */
  async run(request, onNews) {
    try {
      return (await this.channel.ask(request, onNews)).result;
    } finally {
      this.channel.rewind();
    }
  }

  /**
   * @param {string} chapter @param {Files} files @param {CheckOptions} options
   * @returns {Promise<Verdict>}
   */
  async check(chapter, files, { only, pictures = true, timeout }) {
    /** @type {Map<string, Look>} */
    const looks = new Map();
    /** @type {{verdict?: Verdict, digest?: string, standing?: Standing, so_far?: string}} */
    let result = {};
    while (!result.verdict) {
      await this.prepare(chapter);
      /** @type {Record<string, string>} What will have been found, should the worker now stop. */
      let ifItStops = {};
      const details = { chapter, patience: timeout ?? this.patience, so_far: result.so_far, only };
      try {
        result = await this.run({ action: "check", details, files }, (news) => {
          if (news.picture) looks.set(news.picture.task, news.picture);
          else ifItStops = news;
        });
      } catch (error) {
        if (!(error instanceof WorkerStopped && ifItStops[error.reason])) throw error;
        result = { so_far: ifItStops[error.reason] };
      }
    }
    const { verdict, digest = "" } = result;
    for (const task of verdict.tasks) {
      task.steppable = task.status === "failed" && verdict.error.length === 0;
      const look = pictures && task.steppable && looks.get(task.id);
      task.pictures = look ? { yours: look.png, target: await this.#target(chapter, look) } : null;
    }
    if (!only && result.standing) this.#standings.set(digest, result.standing);
    return verdict;
  }

  /** How far these very files have come. @param {string} chapter @param {Files} files */
  async standing(chapter, files) {
    const digest = await this.run({ action: "digest", details: { chapter }, files });
    if (!digest) return { passed: [], finished: false, unfinished: 1, skipped: [] };
    if (!this.#standings.has(digest)) await this.check(chapter, files, { pictures: false });
    return /** @type {Standing} */ (this.#standings.get(digest));
  }

  /**
   * The earlier chapters of the student's on which a game runs, each with its skipped lines.
   * @param {string} chapter @param {Files} files
   */
  async finished(chapter, files) {
    /** @type {Record<string, number[]>} */
    const found = {};
    for (const name of (await factsOf(chapter)).buildsOn) {
      if (!(`chapters/${name}/exercise.py` in files)) continue;
      const { finished, skipped } = await this.standing(name, files);
      if (finished) found[name] = skipped;
    }
    return found;
  }

  /** @param {string} chapter @param {Look} look */
  async #target(chapter, { check, count }) {
    const key = `${chapter} ${check} ${count}`;
    try {
      if (!this.#targets.has(key)) {
        const stored = await storedTargets(chapter);
        await this.prepare(chapter);
        const details = { chapter, check, count, stored, patience: this.patience };
        this.#targets.set(key, await this.run({ action: "target_picture", details }));
      }
    } catch (error) {
      if (!(error instanceof DojoError)) throw error; // a verdict is worth having without it
    }
    return this.#targets.get(key) ?? null;
  }
}
