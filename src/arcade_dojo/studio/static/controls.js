// The studio's buttons, which have a picture as well as a word, and its small dialogs.

import { button, fill, make, prose, reason } from "book/dom.js";

/** @import { Child } from "book/dom.js" */

/** Outlines on a grid of 24. */
const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  stop: "M6 6h12v12H6z",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4.5 4.5 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12",
  mute: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  games: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  link: "M10 14a4 4 0 0 0 5.7 0l3.3-3.3A4 4 0 0 0 13.3 5L12 6.3M14 10a4 4 0 0 0-5.7 0L5 13.3a4 4 0 0 0 5.7 5.7l1.3-1.3",
  world: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM3.5 12h17M12 3.5c-4.5 5-4.5 12 0 17 4.5-5 4.5-12 0-17z",
  draw: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  picture: "M4 5h16v14H4zM4 16l5-5 5 5 2-2 4 4M15.5 9h.01",
  code: "M8 8l-4 4 4 4M16 8l4 4-4 4M13.5 6l-3 12",
  other: "M6 3.5h8l4 4v13H6zM9 12h6M9 16h6",
  level: "M3 20v-5h6v-5h6V5h6v15zM9 15v5M15 10v10M9 15h12",
  history: "M4.5 12a7.5 7.5 0 1 0 2.2-5.3L4.5 9M4.5 4.5V9H9M12 8v4.5l3 1.5",
  delete: "M5 7h14M9.5 7V4.5h5V7M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6L6 18",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [key, value] of Object.entries({ viewBox: "0 0 24 24", class: `icon icon-${name}`, "aria-hidden": "true" })) svg.setAttribute(key, value);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/**
 * With the style "bare", the word is only its name and its tooltip. "shrinks" is bare on a small laptop.
 * @param {Icon} name @param {string} label @param {() => unknown} onClick
 */
export function iconButton(name, label, onClick, style = "") {
  const element = button("", onClick, `with-icon ${style}`);
  fill(element, icon(name), make("span", {}, label));
  if (/bare|shrinks/.test(style)) element.title = label;
  return element;
}

/** A picture of these bytes. An <img> runs nothing that is in them. @param {Uint8Array} bytes */
export function pictureOf(bytes, alt = "") {
  const image = make("img", { alt, src: URL.createObjectURL(new Blob([/** @type {BlobPart} */ (bytes)])) });
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  return image;
}

/** @param {number} when */
export const timeOf = (when) => new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Show a dialog, which is thrown away when it closes. @param {string} title @param {string} style @param {Child[]} children */
export function showDialog(title, style, ...children) {
  const dialog = make("dialog", { class: `sheet-dialog ${style}`, "aria-label": title });
  fill(dialog, make("header", {}, make("h2", {}, title), iconButton("close", "Close", () => dialog.close(), "quiet bare")), ...children);
  dialog.addEventListener("close", () => {
    const notice = dialog.querySelector(".notice");
    if (notice) document.body.append(notice);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask a question. If `act` throws, the dialog says why and stays open.
 * @param {string} title @param {Child[]} fields @param {string} verb @param {() => unknown} act
 */
export function ask(title, fields, verb, act) {
  const problem = make("div", { class: "refusal", role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const form = make("form", {}, ...fields, problem, make("div", { class: "actions" }, cancel, make("button", { class: "button primary" }, verb)));
  const dialog = showDialog(title, "question", form);
  const first = form.querySelector("input");
  (first ?? cancel).focus();
  first?.setSelectionRange(first.value.lastIndexOf("/") + 1, first.value.search(/(\.\w+)?$/));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await act();
      dialog.close();
    } catch (error) {
      fill(problem, prose(reason(error)));
    }
  });
}

/** A box for a file's name, and its label. @param {string} value */
export function nameField(value) {
  const input = make("input", { type: "text", value, required: "", maxlength: "120", translate: "no", autocapitalize: "off", spellcheck: "false" });
  return /** @type {const} */ ([input, make("label", {}, "Name", input)]);
}
