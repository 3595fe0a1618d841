// The controls that the tools share. Text is always set as text.

import { button, make } from "book/dom.js";

/** @import { Child } from "book/dom.js" */
/** @import { Tool } from "./types.js" */

const ICONS = {
  Pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  Eraser: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h11",
  Fill: "M8 3l9 9-7 7-7-7 7-7M3 12h14M20 15c-3 4-1 5 0 5s3-1 0-5",
  Picker: "M4 20l1-4 9-9 3 3-9 9zM12 5l7 7M15 6l2-2c2-1 4 1 3 3l-2 2",
  Scroll: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  Mirror: "M12 3v18M8 7v10H3zM16 7v10h5z",
  Undo: "M8 5L4 9l4 4M4 9h11a5 5 0 010 10h-4",
  Redo: "M16 5l4 4-4 4M20 9H9a5 5 0 000 10h4",
  "Zoom in": "M4 10a6 6 0 1012 0 6 6 0 10-12 0M15 15l5 5M8 10h4M10 8v4",
  "Zoom out": "M4 10a6 6 0 1012 0 6 6 0 10-12 0M15 15l5 5M8 10h4",
  Sound: "M4 10v4h3l5 4V6l-5 4zM15 9c2 2 2 4 0 6M18 6c3 4 3 8 0 12",
};
/** @typedef {keyof typeof ICONS} Icon */

/** @param {Child[]} children */
export const row = (...children) => make("div", { class: "tool-row" }, ...children);

/** @param {Icon} name */
export function icon(name) {
  const holder = make("span", { class: "tool-icon", "aria-hidden": "true" });
  holder.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`;
  return holder;
}

/** @param {Icon} name @param {() => unknown} onClick */
export function iconButton(name, onClick) {
  return Object.assign(button(icon(name), onClick, "tool-square"), { title: name, ariaLabel: name });
}

let groups = 0;

/**
 * Radio buttons that look like what they stand for. Tab reaches the group, and arrows move in it.
 * @template T
 * @param {string} label
 * @param {string} style
 * @param {(value: T) => unknown} onChoose
 */
export function choices(label, style, onChoose) {
  const element = make("div", { role: "radiogroup", "aria-label": label, class: `tool-choices ${style}` });
  const group = `tool-group-${++groups}`;
  /** @type {Map<T, HTMLInputElement>} */
  const inputs = new Map();
  return {
    element,
    /** @param {T} value @param {string} name @param {Child[]} face */
    add(value, name, ...face) {
      const input = make("input", { type: "radio", name: group, "aria-label": name });
      input.addEventListener("click", () => onChoose(value));
      inputs.set(value, input);
      return element.appendChild(make("label", { title: name }, input, ...face));
    },
    /** @param {T} value */
    select(value) {
      for (const [each, input] of inputs) input.checked = each === value;
    },
    clear() {
      inputs.clear();
      element.replaceChildren();
    },
  };
}

/** @param {string} label @param {number} most */
export function numberField(label, most) {
  const input = make("input", { type: "number", min: 1, max: most, required: "" });
  return { input, element: make("label", { class: "tool-field" }, label, input) };
}

/** @param {string} summary @param {Child[]} children */
export function drawer(summary, ...children) {
  const element = make("details", { class: "tool-drawer" }, make("summary", {}, summary), ...children);
  element.addEventListener("toggle", () => element.open && element.scrollIntoView({ block: "nearest" }));
  return element;
}

export const codeBox = () => make("pre", { class: "tool-code" });

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} root
 * @param {() => unknown} [onClose]
 * @returns {Tool}
 */
export function mount(element, root, onClose) {
  element.replaceChildren(root);
  return {
    async close() {
      root.remove();
      await onClose?.();
    },
  };
}

/** @param {HTMLElement} element @param {string} why */
export function refuse(element, why) {
  return mount(element, make("div", { class: "tool" }, make("p", { role: "alert" }, why)));
}
