// The panel in which a game is played.

import { touchControls } from "dojo/pad.js";
import { button, fill, findAll, make } from "../dom.js";
import { keepPythonOffline } from "../offline.js";
import { dojo, onProgress } from "../python.js";
import { runnable } from "../student-work/runnable.js";
import * as store from "../student-work/store.js";
import { describe, showScreen } from "./screen.js";
import { Timeline } from "./timeline.js";
import * as work from "../student-work/work.js";

/** @import { Files, Game, PlayOptions } from "dojo/types.js" */
/** @import { Chapter } from "../course.js" */

const MOST_PRINTED = 4000; // characters, since a print in on_update never stops

/** @type {GamePanel | undefined} The one panel that is open. */
let shown;

/**
 * One of the games that a panel offers.
 * @typedef {object} Playable
 * @property {string} label
 * @property {(canvas: HTMLCanvasElement, options: PlayOptions) => Game} start
 * @property {() => Files | Promise<Files>} [files] As they are now, if the reader can change them.
 * @property {() => string[]} sources Its code, which names the keys that a touch screen needs.
 * @property {(file: string, line: number) => (() => void) | undefined} [wayTo] How to show a line of the reader's.
 */

/**
 * The student's game, and the finished one if this edition has it.
 * @param {Chapter} chapter
 * @param {(path: string, line: number) => void} [goTo] Without it, only the finished game is offered.
 * @returns {Playable[]}
 */
export function chapterGames(chapter, goTo) {
  const sources = () =>
    Object.entries({ ...chapter.originals, ...work.allFiles(chapter) })
      .filter(([path]) => path.startsWith(work.folderOf(chapter)) && path.endsWith(".py"))
      .map(([, source]) => String(source));
  // A game may delete what it saved, but the student's code and pictures have no other copy.
  const onDelete = (/** @type {string} */ path) => /\.(py|png|jpe?g|gif|wav|ogg|mp3)$/i.test(path) || work.saveFile(path, undefined);
  const saves = { onSave: work.saveFile, onDelete };
  /** @type {Playable} */
  const finished = {
    label: goTo ? "The finished game" : chapter.title,
    start: (canvas, options) => dojo.play(canvas, chapter.name, work.allFiles(chapter), { ...options, ...saves, solution: true }),
    sources,
  };
  if (!goTo) return [finished];
  const files = async () => (await runnable(dojo, chapter)).files;
  /** @type {Playable} */
  const own = {
    label: "Your game",
    start: (canvas, options) => dojo.play(canvas, chapter.name, files(), { ...options, ...saves }),
    files,
    sources,
    wayTo(file, line) {
      const path = work.pathOf(chapter, file);
      return work.file(path) === undefined ? undefined : () => goTo(path, line);
    },
  };
  return chapter.hasSolution ? [own, finished] : [own];
}

/**
 * The text gets narrower or wider as the panel comes and goes. Keep the reader's place in it.
 * @param {() => void} change
 */
function keepingPlace(change) {
  const block = findAll("article > *").find((each) => each.getBoundingClientRect().bottom > innerHeight / 3);
  const before = block?.getBoundingClientRect().top ?? 0;
  change();
  if (block && scrollY) scrollBy(0, block.getBoundingClientRect().top - before);
}

export class GamePanel {
  /** @type {Game | undefined} */
  #game;
  /** @type {Element | null} */
  #opener = null;
  #isMuted = false;
  #screen = make("div", { class: "screen" });
  #pad = make("div", { class: "pad", translate: "no" });
  #printed = make("pre", { class: "printed", tabindex: "0", "aria-label": "What the game printed" });
  timeline = new Timeline();
  #choice = make("select", { "aria-label": "Whose game" });

  /**
   * @param {string} title
   * @param {string} controls
   * @param {Playable[]} games
   */
  constructor(title, controls, games) {
    this.description = `${title}. ${controls}`;
    this.games = games;
    const sound = button("Mute", () => {
      this.#isMuted = !this.#isMuted;
      this.#game?.mute(this.#isMuted);
      sound.textContent = this.#isMuted ? "Unmute" : "Mute";
      this.#screen.querySelector("canvas")?.focus();
    }, "quiet");
    this.#choice.addEventListener("change", () => this.#start());
    fill(this.#choice, ...games.map(({ label }) => make("option", {}, label)));
    const heading = games.length > 1 ? this.#choice : make("b", {}, games[0].label);
    const restart = button("Restart", () => this.#start(), "quiet");
    this.element = make(
      "section",
      { class: "game", "aria-label": "The game", hidden: "" },
      make("div", { class: "actions" }, heading, restart, sound, button("Close", () => this.close(), "quiet")),
      this.#screen,
      this.timeline.element,
      this.#pad,
      make("p", { class: "aside controls" }, controls),
      this.#printed,
    );
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close(), { capture: true });
    store.watch(() => this.timeline.codeChanged());
  }

  /** @param {number} [choice] Which of its games. */
  open(choice = 0) {
    if (shown !== this) shown?.close();
    shown = this;
    this.#opener = document.activeElement;
    this.#choice.selectedIndex = choice;
    keepingPlace(() => (this.element.hidden = false));
    this.#start();
  }

  close() {
    this.#stop();
    fill(this.#screen);
    keepingPlace(() => (this.element.hidden = true));
    shown = undefined;
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  #stop() {
    this.#game?.stop();
    this.#game = undefined;
  }

  async #start() {
    const playable = this.games[this.#choice.selectedIndex];
    this.#stop();
    const { canvas, curtain } = showScreen(this.#screen, `${this.description} Esc closes it.`);
    this.#print("", "");
    const recorder = this.timeline.record(canvas, playable.files);
    const game = playable.start(canvas, { onPrint: (text) => this.#print(this.#printed.textContent, text), onProgress, recorder });
    this.#game = game;
    game.mute(this.#isMuted);
    fill(this.#pad, ...touchControls(game, playable.sources()));
    canvas.focus({ preventScroll: true });
    if (await game.started) {
      curtain.hidden = true;
      fill(curtain);
      keepPythonOffline();
    }
    const ending = await game.ended;
    if (game !== this.#game) return;
    const go = ending.line ? playable.wayTo?.(ending.file ?? "", ending.line) : undefined;
    fill(curtain, ...describe(ending), go && button(`Go to line ${ending.line}`, () => (this.close(), go())));
    curtain.hidden = false;
    curtain.tabIndex = 0; // a long message scrolls
  }

  /**
   * @param {string} before
   * @param {string} text
   */
  #print(before, text) {
    this.#printed.textContent = (before + text).slice(-MOST_PRINTED);
    this.#printed.hidden = !this.#printed.textContent;
    this.#printed.scrollTop = this.#printed.scrollHeight;
  }
}
