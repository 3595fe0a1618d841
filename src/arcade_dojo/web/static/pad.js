// Buttons that stand in for a keyboard on a touch screen.

/** @import { Game } from "./types.js" */

const ARROWS = { UP: "▲", LEFT: "◀", RIGHT: "▶", DOWN: "▼" };

/** After `from arcade.key import *`, these are taken for keys. Other capitals are the game's own. */
const USUAL_KEY = /(?<![.\w])([A-Z]|KEY_\d|F\d\d?|ENTER|RETURN|ESCAPE|TAB|BACKSPACE|[LR](?:SHIFT|CTRL))\b/g;

/** How far from the pad's centre a thumb must be to hold an arrow, as a share of its width. */
const DEAD_ZONE = 1 / 7;

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * The names that some code takes from `arcade.key`, however it imports them.
 * @param {string} source
 */
function namesFromKey(source) {
  const code = source.replace(/(^|\s)#.*/g, "");
  /** @param {RegExp} pattern @param {string} [text] */
  const all = (pattern, text = code) => [...text.matchAll(pattern)].map((match) => match[1]);
  const modules = ["key", ...all(/\bkey\s+as\s+(\w+)/g), ...all(/(\w+)\s*=\s*arcade\.key\s*$/gm)];
  const imported = all(/\bfrom\s+[\w.]+\.key\s+import\s*(\([^)]*\)|.*)/g).join();
  return [
    ...all(new RegExp(`\\b(?:${modules.join("|")})\\.([A-Z][A-Z_\\d]*)\\b`, "g")),
    ...all(/(?<!\bas\s+)\b([A-Z][A-Z_\d]*)\b/g, imported),
    ...(imported.includes("*") ? all(USUAL_KEY, code.replace(/(["']).*?\1/g, "")) : []),
  ];
}

/**
 * The keys that a game's code names, so that a key which a student adds gets a button too.
 * @param {string[]} sources
 */
export function keysNamedIn(sources) {
  const names = sources.flatMap(namesFromKey).map((name) => (name === "RETURN" ? "ENTER" : name));
  const isSpare = (/** @type {string} */ name) => name in ARROWS || /^(NUM|MOD|MOTION)_/.test(name);
  return [...new Set(["SPACE", ...names])].filter((name) => !isSpare(name)).sort();
}

/**
 * Hold whichever keys lie under each finger, as it lands, slides and lifts.
 * @param {HTMLElement} element
 * @param {Game} game
 * @param {(event: PointerEvent) => string[]} keysAt
 */
function holdWhileTouched(element, game, keysAt) {
  /** @type {string[]} */
  let held = [];
  /** @param {string[]} keys */
  const hold = (keys) => {
    held.filter((key) => !keys.includes(key)).forEach((key) => game.release(key));
    keys.filter((key) => !held.includes(key)).forEach((key) => game.press(key));
    held = keys;
    element.dataset.held = keys.join(" ");
    for (const button of [element, ...element.children].filter((each) => each.matches("button"))) {
      button.ariaPressed = `${keys.includes(button.getAttribute("data-key") ?? "")}`;
    }
  };
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    hold(keysAt(event));
  });
  element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && hold(keysAt(event)));
  for (const kind of ["pointerup", "pointercancel", "lostpointercapture"]) element.addEventListener(kind, () => hold([]));
  element.addEventListener("mousedown", (event) => event.preventDefault()); // the game keeps the focus
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {Game} game
 * @param {string[]} sources The game's Python.
 */
export function touchControls(game, sources) {
  const key = (/** @type {string} */ name, /** @type {string} */ face, label = face) =>
    make("button", { type: "button", tabindex: "-1", "data-key": name, "aria-label": label }, face);
  const arrows = make("div", { class: "arrows" }, ...Object.entries(ARROWS).map(([name, face]) => key(name, `${face}\uFE0E`, name.toLowerCase())));
  holdWhileTouched(arrows, game, ({ clientX, clientY }) => {
    const { left, top, width, height } = arrows.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
    const reach = { LEFT: -x, RIGHT: x, UP: -y, DOWN: y };
    return Object.entries(reach).filter(([, far]) => far > DEAD_ZONE).map(([name]) => name);
  });
  const others = keysNamedIn(sources).map((name) => {
    const word = name.replace("KEY_", "");
    const element = key(name, word[0] + word.slice(1).toLowerCase());
    holdWhileTouched(element, game, () => [name]);
    return element;
  });
  return [arrows, make("div", { class: "others" }, ...others)];
}
