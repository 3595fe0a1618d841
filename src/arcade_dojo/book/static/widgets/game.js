// The page's half of the playable game: keys and the mouse out, frames in.

import { keyName } from "dojo/keys.js";

/**
 * The part of anywidget's model that this uses.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

/**
 * @typedef {object} Message
 * @property {"frame" | "here" | "stopped"} kind
 * @property {string} run
 * @property {string} [why] Why the game stopped.
 * @property {string} [printed] What the game has printed since the last message.
 */

/** @typedef {(message: Message, buffers: BlobPart[]) => void} Listener */

const FRAMES_A_RECEIPT = 3; // a receipt for each would double the number of messages
const PRINTED_LINES = 200; // the newest are kept
const PATIENCE = 4; // seconds without a word from the kernel
const NO_KERNEL =
  "Python is not answering. If a cell is running, wait for it. If the kernel was restarted, " +
  "run this cell again (Shift+Enter).";

const BUTTONS = ["MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_MIDDLE", "MOUSE_BUTTON_RIGHT"];

/**
 * The name in `arcade.key` of the key at this place on the keyboard, whatever is printed on it.
 * Tab and Escape stay with the page, so the keyboard is never trapped.
 * @param {string} code
 * @returns {string | undefined}
 */
function arcadeKey(code) {
  return /^(Tab|Escape)$/.test(code) ? undefined : keyName(code);
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  el.innerHTML = `<div class="dojo-player">
    <div class="dojo-screen" tabindex="0" role="application" aria-label="The game"
         data-lm-suppress-shortcuts="true">
      <canvas width="640" height="480"></canvas><span>Click to play</span>
    </div><p></p><pre role="status" hidden></pre>
    <div role="log" aria-live="off" aria-label="What your game printed" tabindex="0" hidden
         style="max-height: 12em; overflow: auto; white-space: pre-wrap; font-family: monospace;
                color: var(--jp-content-font-color1)"></div></div>`;
  const selectors = [".dojo-screen", "span", "p", "pre", "[role=log]"];
  const [screen, cover, help, notice, log] = selectors.map(
    (selector) => /** @type {HTMLElement} */ (el.querySelector(selector)),
  );
  const canvas = /** @type {HTMLCanvasElement} */ (el.querySelector("canvas"));
  help.textContent = `${model.get("controls")} Esc stops.`;
  /** @type {Set<string>} */
  const held = new Set();
  let run = ""; // names the game in progress, so that a late frame of an old one is ignored
  let playing = false;
  let [frames, unconfirmed, silence] = [0, 0, 0];

  /** @param {string} kind @param {object} [details] */
  function send(kind, details) {
    try {
      model.send({ kind, run, ...details });
    } catch {
      // JupyterLab knows that this game's kernel has gone.
      [playing, run] = [false, ""];
      say(cover, "Run this cell again");
      say(notice, NO_KERNEL);
    }
  }

  /** @param {HTMLElement} element @param {string} text */
  function say(element, text) {
    element.textContent = text;
    element.hidden = !text;
  }

  /** @param {string} text */
  function addPrinted(text) {
    const lines = (log.hidden ? text : `${log.textContent}\n${text}`).split("\n");
    say(log, lines.slice(-PRINTED_LINES).join("\n"));
    log.scrollTop = log.scrollHeight;
  }

  function play() {
    screen.focus({ preventScroll: true });
    if (playing) return;
    [playing, silence] = [true, 0];
    say(cover, run ? "" : "Starting…");
    say(notice, "");
    if (!run) say(log, "");
    if (!run) [run, unconfirmed] = [String(Math.random()), 0];
    send("play");
  }

  /** @param {string} key */
  function release(key) {
    if (held.delete(key)) send("key", { key, down: false });
  }

  function pause() {
    if (!playing) return;
    playing = false;
    say(cover, "Paused. Click to go on");
    held.forEach(release);
    send("pause");
  }

  function stop() {
    const stopped = run;
    [playing, run] = [false, ""];
    held.clear();
    say(cover, "Click to play");
    if (stopped) send("stop", { run: stopped });
  }

  /** Stop, and hand the keyboard back to the notebook, so that Shift+Enter goes on from here. */
  function leave() {
    stop();
    if (!screen.matches(":focus")) return;
    const cell = /** @type {HTMLElement | null} */ (el.closest(".jp-Cell"));
    screen.blur();
    cell?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Escape") return leave();
    const key = arcadeKey(event.code);
    if (!key || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!playing) {
      if (key === "ENTER" && event.shiftKey) leave();
      else if (key === "ENTER" || key === "SPACE") play();
    } else if (!held.has(key) && !event.repeat) {
      held.add(key);
      send("key", { key, down: true });
    }
  }

  /** @param {KeyboardEvent} event */
  function onKeyUp(event) {
    // macOS says nothing of the keys that come up while Command is down.
    if (event.key === "Meta") held.forEach(release);
    release(arcadeKey(event.code) ?? "");
  }

  /** @param {MouseEvent} event */
  function onMouseMove(event) {
    if (!playing) return;
    const box = canvas.getBoundingClientRect();
    const x = Math.round(((event.clientX - box.left) * canvas.width) / box.width);
    const y = Math.round(((box.bottom - event.clientY) * canvas.height) / box.height);
    send("mouse", { x, y });
  }

  /** The click that starts or resumes the game is not the game's. @param {MouseEvent} event */
  function onMouseDown(event) {
    const key = BUTTONS[event.button];
    if (!playing || !key || held.has(key)) return;
    onMouseMove(event);
    held.add(key);
    send("key", { key, down: true });
  }

  /** @param {MouseEvent} event */
  const onMouseUp = (event) => release(BUTTONS[event.button] ?? "");

  /** @param {MouseEvent} event */
  function onContextMenu(event) {
    if (!playing) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @type {Listener} */
  async function hear(message, buffers) {
    if (message.run !== run) return;
    silence = 0;
    say(notice, message.why ?? "");
    if (message.printed) addPrinted(message.printed);
    if (message.kind === "stopped") stop();
    if (message.kind !== "frame") return;
    // The kernel waits for these receipts, so frames never pile up on a slow page.
    if (++unconfirmed === FRAMES_A_RECEIPT) {
      send("shown", { count: unconfirmed });
      unconfirmed = 0;
    }
    const picture = await createImageBitmap(new Blob([buffers[0]], { type: "image/jpeg" }));
    if (message.run === run) {
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      canvas.dataset.frames = String(++frames);
      if (playing) say(cover, "");
    }
    picture.close();
  }

  const watch = setInterval(() => {
    if (!playing) return;
    silence += 1;
    if (silence > PATIENCE) say(notice, NO_KERNEL);
    else if (silence > 1) send("hello");
  }, 1000);

  screen.addEventListener("click", play);
  screen.addEventListener("blur", pause);
  screen.addEventListener("keydown", onKeyDown);
  screen.addEventListener("keyup", onKeyUp);
  screen.addEventListener("mousemove", onMouseMove);
  screen.addEventListener("mousedown", onMouseDown);
  screen.addEventListener("contextmenu", onContextMenu);
  window.addEventListener("mouseup", onMouseUp, true); // it may come up outside the game
  model.on("msg:custom", hear);
  return () => {
    clearInterval(watch);
    window.removeEventListener("mouseup", onMouseUp, true);
    model.off("msg:custom", hear);
    stop();
  };
}

export default { render };
