// Turn a canvas's keyboard and pointer events into Arcade's.

import { keyName } from "./keys.js";

/** @typedef {[string, ...(string | number)[]]} GameEvent A handler's name, and its arguments. */

/** What a key does to the caret of a text box. @type {Record<string, string>} */
const MOTIONS = {
  LEFT: "MOTION_LEFT",
  RIGHT: "MOTION_RIGHT",
  UP: "MOTION_UP",
  DOWN: "MOTION_DOWN",
  HOME: "MOTION_BEGINNING_OF_LINE",
  END: "MOTION_END_OF_LINE",
  BACKSPACE: "MOTION_BACKSPACE",
  DELETE: "MOTION_DELETE",
};
const BUTTONS = [1, 2, 4]; // Arcade's left, middle and right, in the browser's order
const BROWSERS_OWN = /^(Tab|F5|F11|F12)$/;

/** @param {KeyboardEvent | MouseEvent} event */
function modifiers(event) {
  return +event.shiftKey + 2 * +event.ctrlKey + 4 * +event.altKey + 64 * +event.metaKey;
}

export class Input {
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Set<number>} */
  #buttons = new Set();
  /** @type {[number, number]} */
  #pointer = [0, 0];
  #canvas;

  /** @param {HTMLCanvasElement} canvas @param {AbortSignal} signal Stops the listening. */
  constructor(canvas, signal) {
    this.#canvas = canvas;
    canvas.tabIndex = 0;
    /** @type {Record<string, (event: any) => void>} */
    const handlers = {
      keydown: (event) => this.#onKeyDown(event),
      keyup: (event) => this.#onKeyUp(event),
      focus: () => this.#events.push(["on_activate"]),
      blur: () => this.deactivate(),
      pointerdown: (event) => {
        canvas.focus({ preventScroll: true });
        canvas.setPointerCapture(event.pointerId);
        this.#onPointer(event);
      },
      pointermove: (event) => this.#onPointer(event),
      pointerup: (event) => this.#onPointer(event),
      pointercancel: () => this.#releaseButtons(),
      contextmenu: (event) => event.preventDefault(),
      wheel: (event) => {
        if (document.activeElement !== canvas || event.ctrlKey) return;
        event.preventDefault();
        const turns = [Math.sign(event.deltaX), -Math.sign(event.deltaY)];
        this.#events.push(["on_mouse_scroll", ...this.#pointer, ...turns]);
      },
    };
    for (const [name, handler] of Object.entries(handlers)) {
      canvas.addEventListener(name, handler, { signal, passive: false });
    }
  }

  /** The events since this was last asked. */
  take() {
    return this.#events.splice(0);
  }

  /** @param {string} key A name in `arcade.key`. */
  press(key, held = 0) {
    if (!this.#keys.has(key)) this.#events.push(["on_key_press", key, held]);
    this.#keys.add(key);
  }

  /** @param {string} key */
  release(key, held = 0) {
    if (this.#keys.delete(key)) this.#events.push(["on_key_release", key, held]);
  }

  /** The game has lost the keyboard, so it would never hear these keys come up. */
  deactivate() {
    this.#keys.forEach((key) => this.release(key));
    this.#releaseButtons();
    this.#events.push(["on_deactivate"]);
  }

  /**
   * Go on from a moment of a recording. What happened here in the meantime is dropped, and the
   * game is told how the keys and buttons differ from those that it believes to be down.
   * @param {{keys: Set<string>, buttons: Set<number>, isActive: boolean}} then
   */
  resume({ keys, buttons, isActive }) {
    const down = [...this.#keys];
    [this.#events, this.#keys, this.#buttons] = [[], new Set(keys), new Set(buttons)];
    if (!isActive) this.#events.push(["on_activate"]);
    for (const key of keys) if (!down.includes(key)) this.release(key);
    for (const key of down) this.press(key);
    this.#releaseButtons();
  }

  #releaseButtons() {
    for (const button of this.#buttons) {
      this.#events.push(["on_mouse_release", ...this.#pointer, button, 0]);
    }
    this.#buttons.clear();
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (BROWSERS_OWN.test(event.code)) return;
    const key = keyName(event.code);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut) event.preventDefault();
    if (!event.repeat) this.press(key, modifiers(event));
    if (key in MOTIONS) this.#events.push(["on_text_motion", MOTIONS[key]]);
    else if ([...event.key].length === 1 && !isShortcut) this.#events.push(["on_text", event.key]);
  }

  /** @param {KeyboardEvent} event */
  #onKeyUp(event) {
    this.release(keyName(event.code), modifiers(event));
    // macOS reports no key coming up while Command is down.
    if (event.key === "Meta") this.#keys.forEach((key) => this.release(key));
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    const canvas = this.#canvas;
    const x = Math.floor((event.offsetX * canvas.width) / canvas.clientWidth);
    const y = canvas.height - 1 - Math.floor((event.offsetY * canvas.height) / canvas.clientHeight);
    const moved = [x, y, x - this.#pointer[0], y - this.#pointer[1]];
    const held = modifiers(event);
    this.#pointer = [x, y];
    if (moved[2] || moved[3]) {
      const buttons = [...this.#buttons].reduce((all, button) => all | button, 0);
      this.#events.push(
        buttons ? ["on_mouse_drag", ...moved, buttons, held] : ["on_mouse_motion", ...moved],
      );
    }
    // A second button arrives as a move, so the event's kind does not tell what happened.
    const button = BUTTONS[event.button];
    const isDown = Boolean(event.buttons & [1, 4, 2][event.button]);
    if (!button || isDown === this.#buttons.has(button)) return;
    this.#buttons[isDown ? "add" : "delete"](button);
    this.#events.push([isDown ? "on_mouse_press" : "on_mouse_release", x, y, button, held]);
  }
}
