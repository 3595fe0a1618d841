// The middle of the page, which holds one thing at a time: code, a picture, a sound, a level or the gallery.

import { fill, make, prose, reason } from "book/dom.js";
import { LEAVING } from "book/editor.js";
import { announce } from "book/notice.js";
import { waiting } from "book/python.js";
import { CodeEditors } from "./code.js";
import { asBytes, checkNewPath, kindOf, MAIN, same } from "./contents.js";
import { ask, icon, iconButton, nameField, pictureOf } from "./controls.js";
import { loadCatalog } from "./editors/catalog.js";
import { mountGallery } from "./editors/gallery.js";
import { mountLevelPainter } from "./editors/level-painter.js";
import { legendIn, levelsIn, platformerTiles } from "./editors/levels.js";
import { mountPixelEditor } from "./editors/pixel-editor.js";
import { pathIn } from "./editors/python-lines.js";
import { mountSoundMaker } from "./editors/sound-maker.js";
import { swapOffer } from "./swap.js";
import { showVersions } from "./versions-dialog.js";

/** @import { Content } from "./contents.js" */
/** @import { Icon } from "./controls.js" */
/** @import { Catalog, Choice, Tool } from "./editors/types.js" */
/** @import { OpenGame } from "./open-game.js" */

/** @typedef {{path: string, level?: string}} Place The gallery has the path "". */

/** @type {Promise<Catalog> | undefined} */
let loading;

export function catalog() {
  loading ??= loadCatalog(new URL("gallery.json", import.meta.url)).catch(() => {
    loading = undefined;
    throw new Error("The gallery and its colours did not load. Check your connection, and try again.");
  });
  return loading;
}

/** From the game's own pictures, since the student may have drawn on them. @param {OpenGame} game */
function tilesOf({ files }) {
  const items = [...files.keys()].map((file) => ({ name: file.replace(/^assets\//, ""), file, at: 0, size: 0 }));
  return platformerTiles({ palette: [], items, read: async ({ file }) => asBytes(files.get(file) ?? "") });
}

export class Workbench {
  /** @type {Place} */
  place = { path: MAIN };
  /** @type {() => void} */
  onMove = () => {};
  #heading = make("header");
  #surface = make("div", { class: "surface" });
  element = make("section", { class: "workbench", "aria-label": "The open file" }, this.#heading, this.#surface);
  /** @type {Tool | undefined} */
  #tool;
  /** @type {Content | undefined} What the tool on show believes that its file holds. */
  #known;
  #lastCode = MAIN;
  #queue = Promise.resolve();
  #game;
  #stopWatching;

  /** @param {OpenGame} game @param {HTMLElement} action The button that Ctrl+Enter presses. */
  constructor(game, action) {
    this.#game = game;
    this.editors = new CodeEditors(game, action);
    this.#stopWatching = game.watch((paths) => {
      const { path, level } = this.place;
      if (!paths.includes(path)) return;
      if (!game.files.has(path)) this.open(MAIN);
      else if (this.#known !== undefined && !same(this.#known, game.files.get(path))) this.open(path, level);
    });
  }

  /** @param {string} path @param {string} [level] The name of a level in that file. */
  open(path, level) {
    this.#queue = this.#queue.then(async () => {
      await this.#closeTool();
      this.place = { path, level };
      this.onMove();
      await this.#mount().catch((error) => fill(this.#surface, make("div", { class: "plain refusal" }, prose(reason(error)))));
    });
    return this.#queue;
  }

  /** @param {string} path @param {number} line */
  async goTo(path, line) {
    await this.open(path);
    this.editors.of(path).goTo(line);
  }

  async close() {
    this.#stopWatching();
    await this.#queue;
    await this.#closeTool();
    this.editors.close();
  }

  async #closeTool() {
    await this.#tool?.close();
    this.#tool = this.#known = undefined;
  }

  async #mount() {
    const [game, { path, level }] = [this.#game, this.place];
    const content = game.files.get(path) ?? "";
    const holder = make("div", { class: "holder" });
    const pathOf = (/** @type {string} */ name) => pathIn(game.text(this.#codePath()), name);
    const onChange = (/** @type {Content} */ changed) => game.edit(path, (this.#known = changed));
    const options = { name: path, bytes: asBytes(content), path: pathOf(path), onChange, onInsert: (/** @type {string} */ code) => this.#use({ code }) };
    this.#entitle();
    if (path && !level && typeof content === "string") {
      if (kindOf(path) === "code") this.#lastCode = path;
      const { element, view } = this.editors.of(path);
      if (element.isConnected) return;
      fill(this.#surface, element);
      if (view.state.selection.main.head) view.dispatch({ scrollIntoView: true });
      return;
    }
    this.#known = content;
    fill(this.#surface, make("div", { class: "plain" }, waiting("Opening…")));
    const loaded = !path || /\.png$/i.test(path) ? await catalog() : undefined;
    fill(this.#surface, !level && ["picture", "sound"].includes(kindOf(path)) && swapOffer(game, path), holder);
    if (loaded && !path) this.#tool = mountGallery(holder, { catalog: loaded, pathOf, onChoose: (choice) => this.#use(choice) });
    else if (level) this.#tool = await this.#paint(holder, onChange);
    else if (loaded) this.#tool = await mountPixelEditor(holder, { ...options, palette: loaded.palette });
    else if (kindOf(path) === "sound") this.#tool = mountSoundMaker(holder, options);
    else {
      const isPicture = kindOf(path) === "picture";
      const words = isPicture ? "Your game can use this picture. Only a PNG file can be drawn on here." : "Your game can use this file. It cannot be edited here.";
      fill(holder, make("div", { class: "plain" }, isPicture && pictureOf(asBytes(content), path), make("p", {}, words)));
    }
  }

  /** @param {HTMLElement} holder @param {(source: string) => void} onChange */
  async #paint(holder, onChange) {
    const [game, { path, level }] = [this.#game, this.place];
    const tiles = await tilesOf(game);
    const source = game.text(path);
    const found = levelsIn(source).find(({ name }) => name === level);
    if (!found) throw new Error(`\`${path}\` no longer has a level called \`${level}\`.`);
    return mountLevelPainter(holder, {
      text: source.slice(found.start, found.end),
      legend: legendIn([path, ...game.files.keys()].map((each) => game.text(each)).join("\n")),
      tiles,
      onChange: (text) => onChange(source.slice(0, found.start) + text + source.slice(found.end)),
    });
  }

  #codePath() {
    return this.#game.files.has(this.#lastCode) ? this.#lastCode : MAIN;
  }

  /** Write the lines that load a picture or a sound. @param {Choice} choice */
  async #use({ code, file }) {
    const [game, path] = [this.#game, this.#codePath()];
    try {
      // A file of that name may have been drawn on since it was first taken.
      if (file && !game.files.has(file.name)) game.replace([[file.name, file.bytes]]);
      else if (file && !same(game.files.get(file.name), file.bytes)) announce(`This game already has its own \`${file.name}\`, so that one is used.`);
    } catch (error) {
      return announce(reason(error));
    }
    await this.open(path);
    this.editors.of(path).goTo(this.editors.insert(path, code), "added");
  }

  #entitle() {
    const [game, { path, level }] = [this.#game, this.place];
    /** @type {Icon} */
    const kind = level ? "level" : path ? kindOf(path) : "picture";
    const isOwn = Boolean(path) && path !== MAIN && !level;
    fill(
      this.#heading,
      icon(kind),
      make("h2", { translate: path ? "no" : "yes" }, level ?? (path || "Gallery")),
      !isOwn && make("span", { class: "aside keys" }, LEAVING),
      isOwn && iconButton("draw", "Rename", () => this.#rename(path), "quiet shrinks"),
      isOwn && iconButton("delete", "Delete", () => this.#delete(path), "quiet shrinks"),
      iconButton("history", "Earlier versions", () => showVersions(game, (restored) => this.open(restored)), "quiet shrinks"),
    );
  }

  /** @param {string} path */
  #rename(path) {
    const [input, field] = nameField(path);
    const ending = /(\.\w+)?$/.exec(path)?.[0] ?? "";
    ask("Rename this file", [field, make("p", { class: "aside" }, "If your code uses the old name, change it there too.")], "Rename", async () => {
      const typed = input.value.trim().normalize();
      const wanted = typed.endsWith(ending) ? typed : typed + ending;
      if (wanted === path) return;
      checkNewPath(wanted, [...this.#game.files.keys()].filter((other) => other !== path));
      await this.open(MAIN);
      this.#game.replace([[wanted, this.#game.files.get(path)], [path, undefined]]);
      await this.open(wanted);
    });
  }

  /** @param {string} path */
  async #delete(path) {
    await this.open(MAIN);
    const content = this.#game.files.get(path);
    if (content === undefined) return; // the second half of a double click
    this.#game.replace([[path, undefined]]);
    announce(`Deleted \`${path}\`.`, () => this.#game.replace([[path, content]]));
  }
}
