// My games: open one, delete one, or start a new one.

import { chapterNamed } from "book/course.js";
import { button, fileButton, fill, find, findAll, make, prose, reason } from "book/dom.js";
import { waiting } from "book/python.js";
import { ask, icon, iconButton, pictureOf, showDialog, timeOf } from "./controls.js";
import { addGame, deleteGame, listGames, openGame } from "./games.js";
import { chapterGame, isBegun, ownSmallGame } from "./starts.js";
import { gameInFile } from "./zips.js";

/** @import { Details } from "./database.js" */
/** @import { NewGame } from "./games.js" */
/** @import { OpenGame } from "./open-game.js" */

/** @param {Node} cover @param {string} title @param {string} note @param {() => unknown} onClick */
function tile(cover, title, note, onClick) {
  const element = button("", onClick, "tile");
  fill(element, make("span", { class: "tile-cover" }, cover), make("b", {}, title), make("small", {}, note));
  return element;
}

/**
 * @param {object} studio
 * @param {() => string | undefined} studio.currentId
 * @param {(game: OpenGame) => unknown} studio.show
 * @param {() => Promise<unknown>} studio.showLatest
 */
export function showGames({ currentId, show, showLatest }) {
  const [mine, starts] = [make("ul", { class: "tiles" }), make("ul", { class: "tiles" })];
  const status = make("div", { class: "refusal", role: "status" });
  const body = make("div", { class: "scrolls" }, mine, make("h3", {}, "Start a new game"), starts);
  const dialog = showDialog("My games", "games", body, status);

  /** @param {() => Promise<NewGame>} begin */
  async function start(begin, refusal = "The game could not be made.") {
    if (body.inert) return;
    body.inert = true;
    fill(status, waiting("Making your game…"));
    try {
      const made = await begin();
      if (!dialog.open) return; // they have changed their mind
      await show(await addGame(made));
      dialog.close();
    } catch (error) {
      fill(status, prose(`${refusal} ${reason(error)}`));
    } finally {
      body.inert = false;
    }
  }

  /** @param {Details} details */
  function ownTile({ id, title, changed, cover }) {
    const open = tile(cover ? pictureOf(cover) : icon("play"), title, timeOf(changed), async () => {
      const game = await openGame(id);
      if (!game) return list(); // another tab has deleted it
      await show(game);
      dialog.close();
    });
    if (id === currentId()) open.ariaCurrent = "true";
    const warning = make("p", {}, `This deletes “${title}” and its earlier versions. You cannot undo it.`);
    const remove = async () => {
      await deleteGame(id);
      if (id === currentId()) await showLatest();
      await list();
    };
    return make("li", {}, open, iconButton("delete", `Delete ${title}`, () => ask("Delete this game?", [warning], "Delete", remove), "bare corner"));
  }

  async function list() {
    fill(mine, ...(await listGames()).map(ownTile));
  }

  const covers = /** @type {HTMLTemplateElement} */ (find("#covers")).content;
  const chapterTiles = findAll("[data-cover]", covers).flatMap((cover) => {
    const chapter = chapterNamed(cover.dataset.cover);
    if (!chapter) return [];
    const whose = isBegun(chapter) ? ", your work" : chapter.hasSolution ? "" : ", tasks not done";
    const main = tile(cover.cloneNode(true), chapter.title, `Chapter ${chapter.number}${whose}`, () => start(() => chapterGame(chapter)));
    const finished = isBegun(chapter) && chapter.hasSolution && button("Use the finished game", () => start(() => chapterGame(chapter, true)), "quiet");
    return make("li", {}, main, finished);
  });
  const [, chooser] = fileButton("", (file) => start(() => gameInFile(file), `\`${file.name}\` cannot be opened.`));
  fill(
    starts,
    make("li", {}, tile(make("img", { class: "mark", src: "mark.png", alt: "" }), "A small game", "Best to begin with", () => start(ownSmallGame))),
    ...chapterTiles,
    make("li", {}, tile(icon("upload"), "Open a zip", "From your computer", () => chooser.click()), chooser),
  );
  list();
}
