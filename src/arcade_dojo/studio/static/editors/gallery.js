// The gallery of the course's and Arcade's pictures and sounds.

import { button, make } from "book/dom.js";
import { choices, codeBox, icon, mount, row } from "./controls.js";
import { listener } from "./listening.js";
import { soundLine, spriteLine } from "./python-lines.js";

/** @import { GalleryOptions, Item, Tool } from "./types.js" */

const ARCADES = ":resources:";
const NOT_FETCHED = "That file could not be fetched. Check that you are online, and try again.";

const spaced = (/** @type {string} */ file) => file.replace(/\.\w+$/, "").replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");

/** @param {HTMLElement} element @param {GalleryOptions} options @returns {Tool} */
export function mountGallery(element, { catalog, onChoose, pathOf }) {
  let kind = "Pictures";
  /** @type {Item | undefined} */
  let chosen;
  /** @type {string[]} */
  const addresses = [];
  const problem = make("p", { class: "tool-problem", role: "alert" });
  const speaker = listener(() => (problem.textContent = "This browser cannot play that sound."));
  const search = make("input", { type: "search", "aria-label": "Search the gallery", placeholder: "Search: coin, ship, jump…" });
  const [count, code] = [make("p", { class: "tool-status", role: "status" }), codeBox()];
  const use = make("div", { class: "tool-use", hidden: "" }, code, button("Add to my game", take, "primary"));

  const kinds = choices("Show", "tool-words", (/** @type {string} */ shown) => {
    kind = shown;
    filter();
  });
  for (const each of ["Pictures", "Sounds"]) kinds.add(each, each, each);
  kinds.select(kind);

  const shelf = choices("Gallery", "tool-shelf", choose);
  const cards = new Map(
    catalog.items.map((item) => {
      const [file, folder] = item.name.replace(ARCADES, "").split("/").reverse();
      const from = item.name.startsWith(ARCADES) ? folder.replaceAll("_", " ") : "the course";
      const face = item.pixels ? make("img", { alt: "" }) : icon("Sound");
      const about = item.pixels?.join(" × ") ?? `${file.split(".").at(-1)}, ${Math.ceil(item.size / 1000)} kB`;
      const words = [make("b", {}, spaced(file)), make("small", {}, about)];
      return [shelf.add(item, `${spaced(file)}, ${from}`, face, ...words), item];
    }),
  );

  const watcher = new IntersectionObserver((entries) => entries.forEach((each) => each.isIntersecting && preview(each.target)), { root: shelf.element });
  for (const [card, item] of cards) if (item.pixels) watcher.observe(card);

  /** @param {Element} card */
  async function preview(card) {
    const [item, image] = [cards.get(/** @type {HTMLLabelElement} */ (card)), card.querySelector("img")];
    const bytes = item && (await read(item));
    if (!bytes || !image || image.src) return;
    watcher.unobserve(card);
    image.classList.toggle("tool-smooth", Math.max(...(item.pixels ?? [])) > 72);
    addresses.push((image.src = URL.createObjectURL(new Blob([bytes]))));
  }

  /** @param {Item} item */
  function read(item) {
    return catalog.read(item).catch(() => void (problem.textContent = NOT_FETCHED));
  }

  /** @param {Item} item */
  function lineFor({ name, pixels }) {
    const line = pixels ? spriteLine : soundLine;
    return name.startsWith(ARCADES) ? line(name) : line(`assets/${name}`, pathOf?.(`assets/${name}`));
  }

  /** @param {Item} item */
  async function choose(item) {
    chosen = item;
    [code.textContent, problem.textContent, use.hidden] = [lineFor(item), "", false];
    speaker.stop();
    const bytes = !item.pixels && (await read(item));
    if (bytes && chosen === item) speaker.play(bytes);
  }

  async function take() {
    const item = chosen;
    if (!item) return;
    if (item.name.startsWith(ARCADES)) return onChoose({ code: lineFor(item) });
    const bytes = await read(item);
    if (bytes) onChoose({ code: lineFor(item), file: { name: `assets/${item.name}`, bytes } });
  }

  function filter() {
    const words = search.value.normalize("NFKC").toLowerCase().split(/\s+/);
    let [found, others] = [0, 0];
    for (const [card, item] of cards) {
      const matches = words.every((word) => item.name.toLowerCase().includes(word));
      card.hidden = !matches || Boolean(item.pixels) !== (kind === "Pictures");
      if (!card.hidden) found++;
      else if (matches) others++;
      if (card.hidden && item === chosen) forget();
    }
    const elsewhere = others ? `Look under ${kind === "Pictures" ? "Sounds" : "Pictures"}.` : "Try another English word.";
    count.textContent = found ? `${kind}: ${found}` : `No ${kind.toLowerCase()} have that name. ${elsewhere}`;
    shelf.element.scrollTop = 0;
  }

  function forget() {
    for (const input of shelf.element.querySelectorAll("input")) input.checked = false;
    [chosen, use.hidden] = [undefined, true];
    speaker.stop();
  }

  search.addEventListener("input", filter);
  filter();
  const root = make("div", { class: "tool", role: "group", "aria-label": "Pictures and sounds" });
  root.append(row(search, kinds.element), count, shelf.element, problem, use);
  return mount(element, root, () => {
    forget();
    watcher.disconnect();
    addresses.forEach(URL.revokeObjectURL);
  });
}
