// The page's end of a worker that runs Python. It starts one when asked, and ends one that hangs.

import { addressOf } from "./download.js";

/** @import { Files, Progress } from "./types.js" */

/**
 * @typedef {object} Request
 * @property {string} [action] A function of the worker's Python module.
 * @property {object} [details] Its keyword arguments.
 * @property {Files} [files] Put in /work first.
 * @property {number} [seconds] How long it may take, if Python will not say. A frame has no time to.
 * @property {"bookmark" | "rewind"} [then] Afterwards, keep Python's state as the one to go back
 *   to, or go back to it and empty /work.
 */

/** @typedef {{result: any, saved: Record<string, Uint8Array>, deleted: string[], memory: number}} Reply */

const GRACE_SECONDS = 2; // for Python to answer its own alarm
const MOST_KEPT = 300 * 2 ** 20; // bytes
const LEAST_PATIENCE = 5; // seconds, as on the desktop

/** A request that could not be answered. The message is for the student. */
export class DojoError extends Error {
  name = "DojoError";
}

/** The worker ended in the middle of a request. */
export class WorkerStopped extends DojoError {
  /** @param {"hung" | "crashed" | "closed"} reason @param {string} [detail] */
  constructor(reason, detail = reason) {
    super(`Python stopped (${detail}). Please try again.`);
    this.reason = reason;
  }
}

/**
 * For `catch`: what to answer when the worker had to be ended because it hung.
 * @template T @param {T} answer
 */
export function ifHung(answer) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof WorkerStopped && error.reason === "hung") return answer;
    throw error;
  };
}

/** @typedef {Pick<Worker, "onmessage" | "onerror" | "terminate"> & {postMessage: (message: unknown) => void}} AnyWorker */

/** @returns {AnyWorker} */
function ownWorker() {
  if (location.protocol === "file:") {
    throw new DojoError("Python cannot start in a page opened from a file. It needs a web server.");
  }
  return new Worker(addressOf("worker/worker.js"), { type: "module" });
}

export class Channel {
  /** Seconds that code may run. A machine that is slow to start Python is given longer. */
  patience = LEAST_PATIENCE;
  /** @type {(progress: Progress) => void} */
  onProgress = () => {};
  /** @type {Set<string>} What the running worker's bookmark holds, for its owner to note. */
  prepared = new Set();
  /** @type {AnyWorker | null} */
  #worker = null;
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void, onNews: Function}[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #allowed = Infinity;
  #memory = 0;
  #setup;
  #startWorker;

  /** @param {string[]} bundles @param {string} module @param {() => AnyWorker} [startWorker] */
  constructor(bundles, module, startWorker = ownWorker) {
    this.#startWorker = startWorker;
    this.#setup = { bundles, module };
  }

  get running() {
    return this.#worker !== null;
  }

  /**
   * @param {Request} request
   * @param {(news: any) => void} [onNews] Told what Python posts before it replies.
   * @returns {Promise<Reply>}
   */
  ask(request, onNews = () => {}) {
    return new Promise((resolve, reject) => {
      const stray = Object.keys(request.files ?? {}).find((path) =>
        /(^|\/)\.{0,2}(\/|$)/.test(path),
      );
      if (stray !== undefined) throw new DojoError(`${stray} is not a path inside a workspace.`);
      (this.#worker ??= this.#start()).postMessage(request);
      this.#waiting.push({ resolve, reject, onNews });
      if (request.seconds) this.#allow(request.seconds);
    });
  }

  /** Forget all that was run since the last bookmark. */
  rewind() {
    // A worker's memory never shrinks, so one that has been made to hold much is replaced.
    if (this.#memory > MOST_KEPT) this.close();
    if (this.running) this.ask({ then: "rewind" }).catch(() => {});
  }

  /** @param {Error} [error] What the unanswered requests are told. */
  close(error = new WorkerStopped("closed")) {
    this.#allow(Infinity);
    this.#worker?.terminate();
    this.#worker = null;
    this.#memory = 0;
    this.prepared.clear();
    this.#waiting.splice(0).forEach(({ reject }) => reject(error));
  }

  /**
   * Python's alarm cannot stop a loop inside one built-in function, or one that catches everything.
   * @param {number} seconds
   */
  #allow(seconds) {
    clearTimeout(this.#timer);
    this.#allowed = seconds;
    if (seconds === Infinity) return;
    const hung = () => this.close(new WorkerStopped("hung"));
    this.#timer = setTimeout(hung, (seconds + GRACE_SECONDS) * 1000);
  }

  #start() {
    const worker = this.#startWorker();
    let downloaded = 0;
    /** @type {Progress} */
    let progress = { stage: "download", loaded: 0, total: 0 };
    /** @type {Record<string, (value: any) => void>} */
    const handlers = {
      progress: (value) => {
        downloaded = performance.now();
        this.onProgress((progress = value));
      },
      started: () => {
        const seconds = (performance.now() - downloaded) / 1000;
        this.patience = Math.min(30, Math.max(LEAST_PATIENCE, Math.round(1.5 * seconds)));
        this.onProgress({ ...progress, stage: "ready" });
      },
      deadline: (seconds) => this.#allow(seconds),
      downloading: (isBusy) => (isBusy ? clearTimeout(this.#timer) : this.#allow(this.#allowed)),
      news: (value) => this.#waiting[0].onNews(value),
      reply: ({ refusal, ...reply }) => {
        this.#allow(Infinity);
        this.#memory = reply.memory;
        const request = this.#waiting.shift();
        if (refusal) request?.reject(new DojoError(refusal));
        else request?.resolve(reply);
      },
      crashed: (detail) => this.close(new WorkerStopped("crashed", detail)),
      unavailable: (detail) => {
        const advice = "Check your connection, and that your browser is up to date. Then reload this page.";
        this.close(new DojoError(`Python could not be started: ${detail}. ${advice}`));
      },
    };
    worker.onmessage = ({ data }) => worker === this.#worker && handlers[data.kind](data.value);
    worker.onerror = (event) => handlers.unavailable(event.message ?? "its scripts did not load");
    worker.postMessage(this.#setup);
    return worker;
  }
}
