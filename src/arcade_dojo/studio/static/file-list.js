// The list of a game's files, and the buttons that add one.

import { button, fill, make, reason } from "book/dom.js";
import { announce } from "book/notice.js";
import { bytesOf, contentOf } from "book/transfer.js";
import { checkNewPath, folderOf, freeName, isHidden, kindOf, MAIN, nameOf } from "./contents.js";
import { ask, icon, iconButton, nameField, pictureOf } from "./controls.js";
import { levelsIn } from "./editors/levels.js";
import { blankPng } from "./editors/png.js";
import { PRESETS, wavFrom } from "./editors/synth.js";

/** @import { Content } from "./contents.js" */
/** @import { OpenGame } from "./open-game.js" */
/** @import { Place, Workbench } from "./workbench.js" */

const SIZES = [16, 32, 48, 64]; // pixels
const KINDS = ["code", "picture", "sound", "other"];

export class FileList {
  #list = make("div", { class: "scrolls" });
  /** @type {Map<HTMLElement, Place>} */
  #rows = new Map();
  #openFolders = new Set(["assets/"]);
  #listed = "";
  #game;
  #bench;

  /** @param {OpenGame} game @param {Workbench} bench */
  constructor(game, bench) {
    this.#game = game;
    this.#bench = bench;
    const chooser = make("input", { type: "file", multiple: "", hidden: "" });
    chooser.addEventListener("change", async () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      for (const file of files) await this.#upload(file);
    });
    const makers = [
      iconButton("draw", "Draw", () => this.#newPicture()),
      iconButton("sound", "Sound", () => this.#askName("A new sound", "assets/beep.wav", () => wavFrom(PRESETS.Coin))),
      iconButton("picture", "Gallery", () => bench.open("")),
      iconButton("code", "New file", () => this.#askName("A new file", "helpers.py", () => "")),
      iconButton("upload", "Upload", () => chooser.click()),
    ];
    this.element = make("nav", { class: "shelf-of-files", "aria-label": "Files" }, this.#list, make("div", { class: "makers" }, ...makers, chooser));
    bench.onMove = () => this.#markOpen();
    this.close = game.watch((paths) => this.#refresh(paths));
    this.#refresh([]);
  }

  /** @param {string[]} changed */
  #refresh(changed) {
    const rank = (/** @type {string} */ path) => (path === MAIN ? -1 : KINDS.indexOf(kindOf(path)));
    const paths = [...this.#game.files.keys()].filter((path) => !isHidden(path)).sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en", { numeric: true }));
    const code = paths.filter((path) => kindOf(path) === "code");
    const levels = code.flatMap((path) => levelsIn(this.#game.text(path)).map(({ name }) => ({ path, level: name })));
    const listed = JSON.stringify([paths, levels]);
    if (listed === this.#listed) {
      for (const [row, { path }] of this.#rows) if (kindOf(path) === "picture" && changed.includes(path)) row.firstChild?.replaceWith(this.#sign(path));
      return;
    }
    this.#listed = listed;
    this.#rows.clear();
    const tops = Map.groupBy(paths, (path) => path.slice(0, path.indexOf("/") + 1));
    const loose = tops.get("") ?? [];
    const folders = [...tops].filter(([top]) => top).sort(([a], [b]) => Number(b === "assets/") - Number(a === "assets/") || a.localeCompare(b));
    fill(
      this.#list,
      ...loose.filter((path) => kindOf(path) !== "other").map((path) => this.#row({ path }, path)),
      ...levels.map((place) => this.#row(place, place.level)),
      ...folders.map(([top, inside]) => this.#folder(top, inside)),
      ...loose.filter((path) => kindOf(path) === "other").map((path) => this.#row({ path }, path)),
    );
    this.#markOpen();
  }

  /** @param {string} top @param {string[]} paths */
  #folder(top, paths) {
    const isOfUse = (/** @type {string} */ path) => Number(nameOf(path) !== "__init__.py");
    const rows = paths.toSorted((a, b) => isOfUse(b) - isOfUse(a)).map((path) => this.#row({ path }, path.slice(top.length)));
    const folder = make("details", {}, make("summary", { translate: "no" }, top.slice(0, -1)), ...rows);
    folder.open = this.#openFolders.has(top);
    folder.addEventListener("toggle", () => (folder.open ? this.#openFolders.add(top) : this.#openFolders.delete(top)));
    return folder;
  }

  /** @param {string} path */
  #sign(path) {
    const content = this.#game.files.get(path);
    return kindOf(path) === "picture" && content instanceof Uint8Array ? pictureOf(content) : icon(kindOf(path));
  }

  /** @param {Place} place @param {string} name */
  #row(place, name) {
    const row = button("", () => this.#bench.open(place.path, place.level), "quiet file with-icon");
    fill(row, place.level ? icon("level") : this.#sign(place.path), make("span", { translate: "no" }, name));
    row.title = place.level ? "Paint this level" : place.path;
    this.#rows.set(row, place);
    return row;
  }

  #markOpen() {
    const { path, level } = this.#bench.place;
    for (const [row, place] of this.#rows) {
      row.ariaCurrent = place.path === path && place.level === level ? "true" : null;
      if (row.ariaCurrent) row.closest("details")?.setAttribute("open", "");
    }
  }

  #newPicture() {
    const size = make("select", {}, ...SIZES.map((each) => make("option", { value: `${each}` }, `${each} × ${each}`)));
    size.value = "32";
    const blank = () => blankPng(Number(size.value), Number(size.value));
    this.#askName("A new picture", "assets/hero.png", blank, make("label", {}, "Size, in pixels", size));
  }

  /** @param {string} title @param {string} example @param {() => Content | Promise<Content>} begin @param {Node} [more] */
  #askName(title, example, begin, more) {
    const { files } = this.#game;
    const [input, field] = nameField(nameOf(freeName(example, files.keys())));
    const ending = example.slice(example.lastIndexOf("."));
    const endings = ending === ".py" ? /\.(py|txt|json|csv|glsl)$/ : new RegExp(`\\${ending}$`, "i");
    ask(title, [field, more], "Create", async () => {
      const name = input.value.trim().normalize();
      const path = (name.includes("/") ? "" : folderOf(example)) + (endings.test(name) ? name : name + ending);
      const content = await begin();
      checkNewPath(path, files.keys());
      this.#game.replace([[path, content]]);
      await this.#bench.open(path);
    });
  }

  /** @param {File} file */
  async #upload(file) {
    const [game, name] = [this.#game, file.name.normalize()];
    const wanted = ["picture", "sound"].includes(kindOf(name)) ? `assets/${name}` : name;
    const path = [wanted, name].find((each) => game.files.has(each)) ?? wanted;
    try {
      if (/\.zip$/i.test(name)) throw new Error("To open a zip, press My games, and then Open a zip.");
      const [content, old] = [contentOf(path, await bytesOf(file)), game.files.get(path)];
      if (old === undefined) checkNewPath(path, game.files.keys());
      game.replace([[path, content]]);
      if (old !== undefined) announce(`Replaced \`${path}\`.`, () => game.replace([[path, old]]));
      await this.#bench.open(path);
    } catch (error) {
      announce(`\`${name}\` was not added. ${reason(error)}`);
    }
  }
}
