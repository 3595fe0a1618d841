// Bring a page of the book to life. It loads no Python: python.js does that when first asked.

import { chapterNamed, chapters } from "./course.js";
import { button, find } from "./dom.js";
import { setUpOffline } from "./offline.js";
import { showProgress } from "./progress.js";

const chapter = chapterNamed(find("main").dataset.chapter);
const showcase = find("[data-showcase]");
const finale = chapterNamed(showcase?.dataset.showcase);

const isStudio = find("main").classList.contains("studio");
if (isStudio) await import("studio/main.js");
if (chapter) (await import("./chapter.js")).setUpChapter(chapter);
// Examples on a page before the first chapter are plain Python, so any chapter can run them.
if (find("[data-example]")) (await import("./examples.js")).setUpExamples(chapter ?? chapters[0]);
const hasListedGame = find("[data-game]");
if (hasListedGame) (await import("./examples.js")).setUpGames();
if (finale) {
  const { chapterGames, GamePanel } = await import("./game/game.js");
  const panel = new GamePanel(finale.title, finale.controls, chapterGames(finale));
  showcase.append(button("Play", () => panel.open(), "primary start"), panel.element);
}
showProgress(chapter);

if (chapter || finale || isStudio || hasListedGame) {
  const webgl = self.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext("webgl2");
  if (webgl) webgl.getExtension("WEBGL_lose_context")?.loseContext();
  else document.documentElement.dataset.noWebgl = "";
}
dispatchEvent(new Event("dojo-ready"));
setUpOffline();
