// Put the studio together, and open a game in it.

import { chapterNamed } from "book/course.js";
import { fill, find, make, reason, say } from "book/dom.js";
import { announce } from "book/notice.js";
import { waiting } from "book/python.js";
import { save } from "book/transfer.js";
import { MAIN } from "./contents.js";
import { iconButton } from "./controls.js";
import { FileList } from "./file-list.js";
import { showGames } from "./games-dialog.js";
import { addGame, listGames, LONGEST_TITLE, openGame } from "./games.js";
import { linkControls } from "./links/link-controls.js";
import { readLink } from "./links/link.js";
import { publish } from "./publishing.js";
import { Stage } from "./stage.js";
import { chapterGame, smallGame } from "./starts.js";
import { Workbench } from "./workbench.js";
import { withText, zipOf } from "./zips.js";

/** @import { NewGame } from "./games.js" */
/** @import { OpenGame } from "./open-game.js" */

const PROBLEMS = {
  full: "Not saved. This browser has no room left. Download your game, and then delete a game that you do not need.",
  blocked: "Not saved. This browser does not let the page keep anything. Download your game before you leave.",
  newer: "Not saved. A newer edition of the studio has used this browser. Download your game, and then reload the page.",
};

/** @type {{game: OpenGame, close: () => Promise<void>} | undefined} */
let current;

const stage = new Stage();
const desk = make("div", { class: "desk" });
const title = make("input", { class: "title", "aria-label": "Title", maxlength: `${LONGEST_TITLE}`, translate: "no", spellcheck: "false", autocomplete: "off" });
const saved = make("span", { class: "aside saved" });
const problem = make("p", { class: "not-saved", role: "alert" });
const toolbar = make(
  "div",
  { class: "actions toolbar" },
  iconButton("games", "My games", () => showGames({ currentId: () => current?.game.details.id, show, showLatest })),
  title,
  saved,
  iconButton("download", "Download", download, "shrinks"),
  iconButton("world", "Zip for itch.io", () => current && publish(current.game), "shrinks"),
  ...linkControls(() => current?.game, publish),
);

function download() {
  if (!current) return;
  const { name, content } = zipOf(current.game);
  save(name, content);
  announce(`\`${name}\` is your whole game. You can hand it in, or open it here again. With Arcade installed, unzip it and run \`python main.py\`.`);
}

function showStatus() {
  const game = current?.game;
  if (!game) return;
  if (document.activeElement !== title) title.value = game.title;
  document.title = `${game.title} · Studio · Arcade Dojo`;
  say(saved, game.problem ? "" : game.isUnsaved ? "Saving…" : "Saved");
  say(problem, game.problem ? PROBLEMS[game.problem] : "");
}

/** @param {OpenGame} game */
async function show(game) {
  if (game === current?.game) return;
  await current?.close();
  const bench = new Workbench(game, stage.playButton);
  const files = new FileList(game, bench);
  const stopWatching = game.watch((paths) => paths.some((path) => path !== "project.txt") && stage.noteEdit());
  current = { game, close: () => (stopWatching(), files.close(), bench.close()) };
  game.onStatus = showStatus;
  title.value = game.title;
  history.replaceState(null, "", `?game=${game.details.id}${location.hash}`); // so that a reload keeps this tab's game
  fill(desk, files.element, bench.element);
  stage.show(game, bench);
  showStatus();
  await bench.open(MAIN);
}

/** The game that was changed last. On a first visit, that is a new one. */
async function showLatest() {
  const [latest] = await listGames();
  await show((latest && (await openGame(latest.id))) ?? (await addGame(await smallGame())));
}

/** The new game that the address asks for, if it asks for one. @returns {Promise<NewGame> | undefined} */
function askedFor() {
  // A link's fragment begins with its version. Remix brings it here.
  if (/^#\d/.test(location.hash)) return readLink(location.hash).then(({ title, files }) => ({ title, files: withText(Object.entries(files)) }));
  const chapter = chapterNamed(/^#from=(\w+)$/.exec(location.hash)?.[1]);
  return chapter && chapterGame(chapter);
}

/** @returns {Promise<boolean>} Whether a new game is on show. */
async function followAddress() {
  const asked = askedFor();
  if (!asked) return false;
  const wait = make("div", { class: "plain" }, waiting("Making your game…"));
  find("main").append(wait);
  try {
    await show(await addGame(await asked));
    return true;
  } catch (error) {
    announce(`The game could not be opened. ${reason(error)}`);
    return false;
  } finally {
    wait.remove();
    history.replaceState(null, "", location.pathname + location.search); // or a reload would make another
  }
}

title.addEventListener("input", () => title.value.trim() && current?.game.describe({ title: title.value.trim() }));
title.addEventListener("blur", showStatus);
title.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && stage.playButton.focus());
addEventListener("hashchange", followAddress);

if (!(await followAddress())) {
  const game = await openGame(new URLSearchParams(location.search).get("game") ?? "");
  await (game ? show(game) : showLatest());
}
find("main").append(problem, toolbar, desk, stage.element);
