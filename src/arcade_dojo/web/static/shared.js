// The page that `dojo share` writes from shared.html: a cover, and behind it the game.

import { download } from "./download.js";
import { touchControls } from "./pad.js";
import { Player } from "./player.js";
import { Saves } from "./saves.js";

/** @import { Ending, Game, Progress } from "./types.js" */

// An earlier chapter's file names the keys of its own game, which are of no use in this one.
const LENT = /^chapters\/\w+\/exercise\.py$|^techniques\//;
const NO_WEBGL =
  "This browser cannot draw the game, because WebGL 2 is missing or turned off. " +
  "Try an up-to-date Chrome, Edge, Firefox or Safari, with graphics acceleration on.";
const UNSAVED =
  "Your saves last only until you close this page. " +
  "This browser's storage is full, or it blocks third-party cookies.";
const ENDINGS = {
  stopped: "The game has stopped.",
  closed: "Thanks for playing!",
  crashed: "The game stopped on an error. Whoever made it would like to see this:",
  hung: "The game stopped answering. Whoever made it would like to see this:",
  unavailable: "The game could not run.",
};

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const meter = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
/**
 * What sharing.py wrote. Each file has a name, a size and a digest.
 * @type {{identity: string, title: string, address: string, files: [string, number, string][], entry: string}}
 */
const facts = JSON.parse(part("facts").textContent);
const player = new Player(["arcade", "resources", "dojo"]);
/** @type {Game | undefined} */
let game;
let isMuted = false;

/** main.py goes under the name that its author knows, for the sake of errors. @param {string} name */
const ownName = (name) => (name === "main.py" ? facts.entry : name);
const saves = new Saves(
  facts,
  new Map(facts.files.map(([name, , digest]) => [ownName(name), digest])),
);

/** @param {string} words */
function warn(words) {
  if (part("warning").textContent !== words) part("warning").textContent = words;
}

/** @param {string} path @param {Uint8Array | null} content Null for a file that was deleted. */
function save(path, content) {
  if (!saves.keep(path, content)) warn(UNSAVED);
}

async function downloadGame() {
  const content = await download(new URL(facts.address, location.href).href);
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  let at = 0;
  for (const [name, size] of facts.files) files[ownName(name)] = content.slice(at, (at += size));
  return files;
}

/** @param {string} words */
const paragraph = (words) => Object.assign(document.createElement("p"), { textContent: words });

/** @param {string} words @param {() => void} onclick */
const choice = (words, onclick) =>
  Object.assign(document.createElement("button"), { type: "button", textContent: words, onclick });

/** @param {string} [news] */
function showSaves(news = "") {
  const replaced = saves.replaced().join(", ");
  const note = replaced && `This version has a new ${replaced}, which replaces your saved copy.`;
  const unsaved = part("warning").textContent === UNSAVED ? UNSAVED : "";
  const offers = saves.older().map(({ title, adopt }) =>
    choice(`Use the saves of an older page, “${title}”`, () => {
      adopt();
      showSaves("Those saves are now used for this game.");
    }),
  );
  const reset = saves.exist() ? [choice("Reset saves", askToReset)] : [];
  part("saves").replaceChildren(paragraph(news || unsaved || note), ...offers, ...reset);
}

function askToReset() {
  const no = choice("Keep them", () => showSaves());
  const yes = choice("Delete them", () => {
    saves.reset();
    showSaves("Your saves are deleted.");
    part("play").focus();
  });
  const question = paragraph("Delete all that this game has saved, such as your best score?");
  part("saves").replaceChildren(question, yes, no);
  no.focus();
}

/**
 * @param {string} words
 * @param {{details?: string, button?: string}} [more]
 */
function showCover(words, { details = "", button = "" } = {}) {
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
  showSaves();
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

/** @type {Record<string, Uint8Array> | undefined} */
let files;

async function play() {
  showCover("Loading…");
  part("cover").classList.remove("over");
  meter.hidden = false;
  try {
    files ??= await downloadGame();
  } catch {
    const words = "The game did not load. Check your connection, and then reload this page.";
    showCover(words, { button: "Try again" });
    return;
  }
  const canvas = newCanvas();
  game = player.play(
    canvas,
    saves.over(files),
    { main: facts.entry },
    {
      onProgress: showProgress,
      onWarning: warn,
      onSave: save,
      onDelete: (path) => save(path, null),
      onPrint: (text) => console.log(text.trimEnd()),
    },
  );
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

part("play").onclick = play;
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

if (canDraw()) showCover("", { button: "Play" });
else showCover(NO_WEBGL);
