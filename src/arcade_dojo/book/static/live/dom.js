// Make elements. Text is always set as text, so nothing that a student wrote becomes markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "pre" || tag === "code") element.translate = false; // a browser's Translate would spoil it
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child instanceof Node || typeof child === "string"));
}

/** @type {WeakMap<Element, string>} */
const said = new WeakMap();

/**
 * Set an element's words, unless it has them already: by now they may have been translated.
 * @param {Element} element
 * @param {string} words
 */
export function say(element, words) {
  if (said.get(element) !== words) fill(element, words);
  said.set(element, words);
}

/**
 * @param {Child} label
 * @param {() => unknown} onClick
 */
export function button(label, onClick, style = "") {
  const element = make("button", { type: "button", class: `button ${style}` }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * A button that replaces work. A double click's second half would replace it again, or press
 * whichever such button had moved into this one's place.
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function carefulButton(label, onClick, style = "") {
  const element = make("button", { type: "button", class: `button ${style}` }, label);
  element.addEventListener("click", ({ detail }) => detail < 2 && onClick());
  return element;
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} onChosen
 */
export function fileButton(label, onChosen) {
  const input = make("input", { type: "file", hidden: "" });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    input.value = ""; // or choosing the same file again would be no change
    if (file) onChosen(file);
  });
  return /** @type {const} */ ([button(label, () => input.click()), input]);
}

/**
 * An element that the page's template is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * A message with its `code` marked. Text that is laid out stays so, as in checking/prose.py.
 * @param {string} text
 */
export function prose(text) {
  if (/^( |>>>)|\n /.test(text)) return make("pre", {}, text);
  return make("p", {}, ...text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? make("code", {}, part) : part)));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
