// A page made from shared.html: a cover, and behind it one game. Links and reports use it too.

import { touchControls } from "./pad.js";

/** @import { Player } from "./player.js" */
/** @import { Ending, Game, PlayOptions, Progress } from "./types.js" */

/**
 * @typedef {object} Show
 * @property {Player} player
 * @property {string} main The file that starts the game.
 * @property {() => Promise<Record<string, Uint8Array>>} files Asked each time that Play is pressed.
 * @property {(path: string, content: Uint8Array | null) => void} save Null for a file that was deleted.
 * @property {() => void} [onCover] May fill the cover's `saves` part, which has just been emptied.
 */

// An earlier chapter's file names the keys of its own game, which are of no use in this one.
const LENT = /^chapters\/\w+\/exercise\.py$|^techniques\//;
const NO_WEBGL =
  "This browser cannot draw the game, because WebGL 2 is missing or turned off. " +
  "Try an up-to-date Chrome, Edge, Firefox or Safari, with graphics acceleration on.";
const [MOST_FILES, MOST_BYTES] = [5000, 200 * 2 ** 20]; // of a game and its saves, in memory
const ENDINGS = {
  stopped: "The game has stopped.",
  closed: "Thanks for playing!",
  crashed: "The game stopped on an error. Whoever made it would like to see this:",
  hung: "The game stopped answering. Whoever made it would like to see this:",
  unavailable: "The game could not run.",
};

export const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const meter = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
/** @type {Show | undefined} */
let show;
/** @type {Game | undefined} */
let game;
let isMuted = false;

/** @param {string} words */
export function warn(words) {
  if (part("warning").textContent !== words) part("warning").textContent = words;
}

/** @param {string} words */
export const paragraph = (words) => Object.assign(document.createElement("p"), { textContent: words });

/** @param {string} words @param {() => void} onclick */
export const choice = (words, onclick) =>
  Object.assign(document.createElement("button"), { type: "button", textContent: words, onclick });

/** @param {string} title */
export function showTitle(title) {
  document.title = title;
  for (const place of document.querySelectorAll("h1, #bar b")) place.textContent = title;
}

/**
 * @param {string} words
 * @param {{details?: string, button?: string}} [more]
 */
export function showCover(words, { details = "", button = "" } = {}) {
  part("status").textContent = words;
  part("details").textContent = details;
  part("details").hidden = !details;
  part("play").textContent = button;
  part("play").hidden = !button;
  part("controls").hidden = Boolean(details);
  part("cover").hidden = false;
  part("bar").hidden = meter.hidden = true;
  part("pad").replaceChildren();
  part("saves").replaceChildren();
  if (!button) return;
  show?.onCover?.();
  part("play").focus({ preventScroll: true });
}

/** @param {Progress} progress */
function showProgress({ stage, loaded, total }) {
  const isDownloading = stage === "download" && total > 0;
  const words = isDownloading ? "Loading…" : "Starting the game…";
  if (part("status").textContent !== words) part("status").textContent = words;
  if (isDownloading) meter.value = loaded / total;
  else meter.removeAttribute("value");
}

/** @param {Ending} ending */
function showEnding({ reason, messages, file, line }) {
  const [place, said] = [line ? `${file}, line ${line}` : "", messages.join("\n")];
  const details = said.includes(place) ? said : `${place}\n${said}`;
  showCover(ENDINGS[reason], { details, button: details ? "Try again" : "Play again" });
}

function newCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { role: "application" });
  canvas.ariaLabel = `${document.title}. ${part("controls").textContent}`;
  const fit = () => canvas.style.setProperty("--shape", `${canvas.width / canvas.height}`);
  new MutationObserver(fit).observe(canvas, { attributeFilter: ["width", "height"] });
  part("screen").replaceChildren(canvas);
  return canvas;
}

/** @param {Record<string, Uint8Array>} files @param {Game} running */
function showPad(files, running) {
  const code = Object.keys(files).filter((name) => name.endsWith(".py") && !LENT.test(name));
  const sources = code.map((name) => new TextDecoder().decode(files[name]));
  if (sources.some((source) => source.includes("on_key_"))) {
    part("pad").replaceChildren(...touchControls(running, sources));
  }
}

/** @param {Show} show */
async function play({ player, main, files: load, save }) {
  showCover("Loading…");
  part("cover").classList.remove("over");
  meter.hidden = false;
  const files = await load().catch(() => undefined);
  if (!files) {
    const words = "The game did not load. Check your connection, and then reload this page.";
    showCover(words, { button: "Try again" });
    return;
  }
  const canvas = newCanvas();
  /** @type {PlayOptions} */
  const options = {
    onProgress: showProgress,
    onWarning: warn,
    onSave: save,
    onDelete: (path) => save(path, null),
    onPrint: (text) => console.log(text.trimEnd()),
  };
  game = player.play(canvas, files, { main }, options);
  game.mute(isMuted);
  if (await game.started) {
    part("cover").hidden = true;
    part("cover").classList.add("over");
    part("bar").hidden = false;
    showPad(files, game);
    canvas.focus({ preventScroll: true });
  }
  showEnding(await game.ended);
}

function canDraw() {
  return "OffscreenCanvas" in window && Boolean(new OffscreenCanvas(1, 1).getContext("webgl2"));
}

/** Show the Play button. @param {Show} given */
export function offer(given) {
  show = given;
  part("play").onclick = () => play(given);
  if (canDraw()) showCover("", { button: "Play" });
  else showCover(NO_WEBGL);
}

/**
 * The `files` and `save` of a game whose saves last until the page is closed.
 * @param {Record<string, Uint8Array>} originals @returns {Pick<Show, "files" | "save">}
 */
export function savedInMemory(originals) {
  const files = new Map(Object.entries(originals));
  return {
    files: async () => Object.fromEntries(files),
    save(path, content) {
      files.delete(path);
      const size = [...files.values()].reduce((sum, each) => sum + each.length, 0);
      if (content && files.size < MOST_FILES && size < MOST_BYTES) files.set(path, content);
    },
  };
}

part("stop").onclick = () => game?.stop();
part("mute").onclick = () => {
  game?.mute((isMuted = !isMuted));
  part("mute").textContent = isMuted ? "Unmute" : "Mute";
};
part("fill").hidden = !document.fullscreenEnabled;
part("fill").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
// A click beside the game, or on a button, must not take the keyboard away from it.
document.addEventListener("click", () => {
  if (part("cover").hidden) document.querySelector("canvas")?.focus({ preventScroll: true });
});
