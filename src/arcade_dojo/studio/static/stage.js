// Where the game is played, and the console under it.
//
// A game may be a stranger's. It runs only in the confined worker, and all that it says is text.

import { button, fill, make } from "book/dom.js";
import { describe, showScreen } from "book/game/screen.js";
import { keepPythonOffline } from "book/offline.js";
import { onProgress } from "book/python.js";
import { Timeline } from "book/game/timeline.js";
import { confinedPlayer } from "dojo/confined.js";
import { touchControls } from "dojo/pad.js";
import { kindOf, MAIN } from "./contents.js";
import { icon, iconButton } from "./controls.js";

/** @import { Ending, Game } from "dojo/types.js" */
/** @import { OpenGame } from "./open-game.js" */
/** @import { Workbench } from "./workbench.js" */

const MOST_PRINTED = 20_000; // characters, since a print in on_update never stops
const COVER = { width: 240, height: 180, after: 1500 }; // pixels, and milliseconds of play

/** @type {[import("./controls.js").Icon, string][]} */
const IDEAS = [["draw", "Draw a hero"], ["code", "Change a number"], ["link", "Send it to a friend"]];

export class Stage {
  #player = confinedPlayer();
  /** @type {{game: OpenGame, bench: Workbench} | undefined} */
  #open;
  /** @type {Game | undefined} */
  #run;
  #isMuted = false;
  #screen = make("div", { class: "screen" });
  #timeline = new Timeline();
  #pad = make("div", { class: "pad", translate: "no" });
  #printed = make("pre", { tabindex: "0", role: "log", "aria-live": "off", "aria-label": "Console" });
  playButton = iconButton("play", "Play", () => this.play(), "primary go");
  #stopButton = iconButton("stop", "Stop", () => (this.#run?.stop(), this.playButton.focus()));
  #muteButton = iconButton("sound", "Mute", () => this.#switchSound(), "quiet bare");
  #forgetButton = button("Reset saves", () => this.#forgetSaves(), "quiet");

  element = make(
    "section",
    { class: "stage", "aria-label": "The game" },
    make("div", { class: "actions" }, this.playButton, this.#stopButton, this.#muteButton),
    this.#screen,
    this.#timeline.element,
    this.#pad,
    make("div", { class: "console" }, make("header", {}, make("h2", {}, "Console"), this.#forgetButton), this.#printed),
  );

  constructor() {
    this.#muteButton.ariaPressed = "false";
  }

  /** Get ready for another game. Nothing runs until Play. @param {OpenGame} game @param {Workbench} bench */
  show(game, bench) {
    // A worker that ran one game is never handed another's files.
    const earlier = this.#player;
    earlier.close();
    this.#run?.ended.then(() => earlier.close()); // its last frame may have started a new one
    [this.#run, this.#player] = [undefined, confinedPlayer()];
    this.#open = { game, bench };
    const invitation = make(
      "div",
      { class: "curtain invitation" },
      make("span", { class: "big-play" }, icon("play")),
      make("p", {}, "Press ", make("b", {}, "Play"), ". Then make it yours."),
      make("ul", {}, ...IDEAS.map(([name, words]) => make("li", {}, icon(name), words))),
    );
    invitation.addEventListener("click", () => this.play());
    fill(this.#screen, invitation);
    for (const part of [this.#pad, this.#printed]) fill(part);
    this.#showState();
  }

  /** The files have changed since the game on show began. */
  noteEdit() {
    this.#timeline.codeChanged();
  }

  async play() {
    if (!this.#open) return;
    const { game, bench } = this.#open;
    const files = game.programWithSaves;
    const { canvas, curtain } = showScreen(this.#screen, `${game.title}. Tab leaves the game.`);
    fill(this.#printed);
    bench.editors.clearMarks();
    let hasWarned = false;
    const print = (/** @type {string} */ text) => run === this.#run && this.#print(text);
    /** @param {string} path @param {Uint8Array | null} content */
    const keep = (path, content) => {
      if (game !== this.#open?.game) return;
      const isKept = game.keepSave(path, content);
      this.#forgetButton.hidden = !game.saves.size;
      if (!isKept && !hasWarned) print(`The game's change to ${path} was not kept. A game can keep 5 MB of its own files, and no Python files.\n`);
      hasWarned ||= !isKept;
    };
    const recorder = this.#timeline.record(canvas, () => game.programWithSaves);
    const run = this.#player.play(canvas, files, { main: MAIN }, { onPrint: print, onSave: keep, onDelete: (path) => keep(path, null), onProgress, recorder });
    this.#run = run;
    run.mute(this.#isMuted);
    this.#showState();
    fill(this.#pad, ...touchControls(run, Object.keys(files).filter((path) => kindOf(path) === "code").map((path) => game.text(path))));
    canvas.focus();
    if (await run.started) {
      curtain.hidden = true;
      fill(curtain);
      keepPythonOffline();
      setTimeout(() => run === this.#run && keepCover(game, canvas), COVER.after);
    }
    const ending = await run.ended;
    if (run !== this.#run) return;
    this.#run = undefined;
    this.#showState();
    this.#showEnding(curtain, ending, game, bench);
  }

  /** @param {HTMLElement} curtain @param {Ending} ending @param {OpenGame} game @param {Workbench} bench */
  #showEnding(curtain, ending, game, bench) {
    const { reason, messages, file, line } = ending;
    const path = file && line && game.text(file) ? file : undefined;
    if (path) bench.editors.of(path).mark(line ?? undefined);
    const goThere = path && line ? button(`Go to line ${line}`, () => bench.goTo(path, line), "primary") : undefined;
    curtain.dataset.ending = reason;
    fill(curtain, ...describe(ending), goThere);
    curtain.hidden = false;
    if (messages.length) curtain.tabIndex = 0; // a long message scrolls
  }

  #showState() {
    this.#stopButton.disabled = !this.#run;
    this.#forgetButton.hidden = !this.#open?.game.saves.size;
  }

  async #forgetSaves() {
    const game = this.#open?.game;
    this.#run?.stop();
    await this.#run?.ended; // it may save once more as it stops
    game?.forgetSaves();
    this.#showState();
    this.#print("What the game had saved is deleted.\n");
    this.playButton.focus();
  }

  #switchSound() {
    this.#isMuted = !this.#isMuted;
    this.#run?.mute(this.#isMuted);
    this.#muteButton.ariaPressed = `${this.#isMuted}`;
    this.#muteButton.firstChild?.replaceWith(icon(this.#isMuted ? "mute" : "sound"));
  }

  /** @param {string} text */
  #print(text) {
    const log = this.#printed;
    const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    log.textContent = (log.textContent + text).slice(-MOST_PRINTED);
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }
}

/** A small picture of the game, for My games. @param {OpenGame} game @param {HTMLCanvasElement} canvas */
async function keepCover(game, canvas) {
  const small = new OffscreenCanvas(COVER.width, COVER.height);
  small.getContext("2d")?.drawImage(canvas, 0, 0, COVER.width, COVER.height);
  const blob = await small.convertToBlob({ type: "image/jpeg" });
  game.describe({ cover: new Uint8Array(await blob.arrayBuffer()) });
}
