// The controls with which a game is paused, rewound and replayed, in the book and in the studio.

import { Recorder } from "dojo/replay/recorder.js";
import { button, fill, make, prose, say } from "../dom.js";
import { Overlay } from "./timeline-overlay.js";

/** @import { Files } from "dojo/types.js" */

const TYPING = 500; // milliseconds after a key, in which more may follow
const DRAGGING = 60; // milliseconds between two looks at a number that is being dragged
const UNREPEATABLE = /^[^#\n]*?\b(perf_counter|process_time|datetime\.(?:now|today)|localtime|strftime|urandom|uuid[14]|get_fps)(?:_ns)?\(/;

/** A sentence about the first line that asks for something which no replay can repeat. @param {Files} files */
function suspectIn(files) {
  for (const [path, content] of Object.entries(files)) {
    const lines = path.endsWith(".py") && typeof content === "string" ? content.split("\n") : [];
    const at = lines.findIndex((line) => UNREPEATABLE.test(line));
    if (at < 0) continue;
    const call = UNREPEATABLE.exec(lines[at])?.[1];
    return `Line ${at + 1} of ${path.split("/").pop()} calls \`${call}\`, which gives a new answer in every run. \`delta_time\`, \`time.time()\` and \`random\` can be replayed.`;
  }
  return "Something in the game is different in every run, such as the real time of day, or the order of a `set` of objects.";
}

/** @param {number} seconds */
const clockOf = (seconds) => `${Math.floor(seconds / 60)}:${(Math.floor((seconds % 60) * 100) / 100).toFixed(2).padStart(5, "0")}`;

/** @param {string} label @param {string} direction @param {() => void} onClick */
function stepButton(label, direction, onClick) {
  const element = button("", onClick, `step ${direction}`);
  element.ariaLabel = element.title = label;
  return element;
}

export class Timeline {
  /** @type {Recorder | undefined} */
  #recorder;
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {(() => Files | Promise<Files>) | undefined} */
  #files;
  #timer = 0;
  #said = "";
  #overlay = new Overlay();
  #pause = button("Pause", () => this.#switch(), "switch");
  #slider = make("input", { type: "range", "aria-label": "Time", step: "1" });
  #clock = make("span", { class: "clock", translate: "no" });
  #watch = button("Watch", () => this.#recorder?.watch());
  #boxes = make("input", { type: "checkbox", checked: "" });
  #progress = make("progress", { "aria-label": "Rebuilding this moment", hidden: "" });
  #note = make("div", { class: "note", role: "status" });
  #whenPlaying = make("span", { class: "aside" }, "Pause to go back in time, or to try a change.");
  #whenPaused = [
    stepButton("Back one frame", "back", () => this.#recorder?.step(-1)),
    this.#slider,
    stepButton("Forward one frame", "forward", () => this.#recorder?.step(1)),
    this.#clock,
    make("div", { class: "looking" }, this.#watch, make("label", {}, this.#boxes, "Hit boxes"), this.#overlay.chooser),
  ];

  element = make("div", { class: "timeline", role: "group", "aria-label": "Rewind", hidden: "" }, this.#pause, this.#whenPlaying, ...this.#whenPaused, this.#note);

  constructor() {
    Object.assign(this.#pause, { title: "Alt+P", ariaKeyShortcuts: "Alt+P" });
    this.#watch.title = "Watch the three seconds before this moment";
    this.#overlay.element.append(this.#progress);
    // The game must keep the keyboard, or it would see the keys come up, and might pause itself.
    this.#pause.addEventListener("mousedown", (event) => event.preventDefault());
    this.#slider.addEventListener("input", () => this.#recorder?.seek(this.#slider.valueAsNumber));
    this.#boxes.addEventListener("change", () => {
      this.#overlay.showsBoxes = this.#boxes.checked;
      this.#overlay.draw();
    });
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.code !== "KeyP" || !event.altKey || event.ctrlKey || this.element.hidden) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) this.#switch();
    };
    addEventListener("keydown", onKey, { capture: true });
  }

  /**
   * Get ready for a new run, and return the `recorder` to play it with.
   * @param {HTMLCanvasElement} canvas It must be in the page already.
   * @param {() => Files | Promise<Files>} [files] Gives the game's files as they are by then, if they can change.
   */
  record(canvas, files) {
    const recorder = new Recorder();
    [this.#recorder, this.#canvas, this.#files] = [recorder, canvas, files];
    recorder.onChange = () => recorder === this.#recorder && this.#show();
    canvas.after(this.#overlay.element);
    this.#show();
    return recorder;
  }

  /** Say that the files may have changed. If they have, the run is paused and replayed with them. */
  codeChanged() {
    if (this.element.hidden) return;
    const isDragged = Boolean(document.querySelector(".dragging-number"));
    if (isDragged && this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#takeFiles(), isDragged ? DRAGGING : TYPING);
  }

  async #takeFiles() {
    const recorder = this.#recorder;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#files) recorder?.change(await this.#files());
  }

  async #switch() {
    const recorder = this.#recorder;
    if (!recorder?.isPaused) return recorder?.pause();
    if (this.#timer) await this.#takeFiles();
    this.#canvas?.focus({ preventScroll: true });
    recorder.goOn();
  }

  #show() {
    const [recorder, canvas] = [this.#recorder, this.#canvas];
    if (!recorder || !canvas) return;
    const { log, frame, progress, failure } = recorder;
    const isPaused = recorder.isPaused && !recorder.isOver;
    this.element.hidden = recorder.isOver || !log.length;
    if (!isPaused && this.#overlay.element.hidden && this.#slider.hidden) return;
    this.element.toggleAttribute("data-paused", isPaused);
    this.element.ariaBusy = `${isPaused && (recorder.isBehind || recorder.isWatching)}`;
    say(this.#pause, isPaused ? "Continue" : "Pause");
    this.#pause.classList.toggle("primary", isPaused);
    this.#pause.ariaDisabled = `${isPaused && Boolean(failure)}`;
    for (const part of [...this.#whenPaused, this.#note, this.#overlay.element]) part.hidden = !isPaused;
    this.#whenPlaying.hidden = isPaused;
    this.#overlay.show(canvas, recorder.sighting, recorder.trails);
    if (!isPaused) return;
    Object.assign(this.#slider, { min: recorder.earliest, max: log.length, value: frame });
    this.#slider.ariaValueText = `${log.timeAt(frame).toFixed(2)} seconds, frame ${frame}`;
    this.#clock.textContent = clockOf(log.timeAt(frame));
    this.#watch.ariaPressed = `${recorder.isWatching}`;
    this.#progress.hidden = progress === undefined;
    this.#progress.value = progress ?? 0;
    this.#overlay.element.classList.toggle("failed", Boolean(failure));
    this.#tell(recorder);
  }

  /** @param {Recorder} recorder */
  #tell({ failure, fidelity, trails, isChanged, played, log }) {
    const hasTrails = Boolean(trails && trails.before.length + trails.after.length);
    /** @type {string[]} */
    let problem = [];
    if (failure) {
      const { ending, time } = failure;
      const who = isChanged ? "With your change, the game" : "In the replay, the game";
      const when = time ? ` at ${clockOf(time)}` : "";
      const what = !time ? "cannot start" : ending.reason === "closed" ? "ends" : "stops";
      problem = [`${who} ${what}${when}.${time ? " You can drag back to an earlier moment." : ""}`, ...ending.messages];
    } else if (fidelity === "differs") {
      problem = [`This replay is not the same as the game that you played. ${suspectIn(played)}`];
    } else if (log.isFull) {
      problem = ["This run is too long to rewind. Start the game again to make a new recording."];
    }
    const remarks = [
      this.#files && !trails && !isChanged && "Change the code, or drag a number in it, to see this moment again with your change.",
      trails && !hasTrails && "This is the same moment with your change. No path is different in the five seconds before it.",
      fidelity === "draws" && "Rewinding is slow, because this game changes as it draws. Make changes in `on_update`, and only draw in `on_draw`.",
    ].filter((each) => typeof each === "string");
    const words = JSON.stringify([problem, remarks, hasTrails]);
    if (words === this.#said) return;
    this.#said = words;
    const key = make("p", { class: "key" }, make("span", { class: "before" }, "As you played it"), make("span", { class: "after" }, "With your change"));
    this.#note.classList.toggle("problem", problem.length > 0);
    this.#note.tabIndex = problem.length ? 0 : -1; // a long message scrolls
    fill(this.#note, hasTrails && !failure && key, ...(problem.length ? problem : remarks).map(prose));
  }
}
