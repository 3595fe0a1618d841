// A chapter's page: its cards, and the tools that stay in view.

import { button, fileButton, fill, find, findAll, make, say } from "./dom.js";
import { openFiles } from "./files.js";
import { chapterGames, GamePanel } from "./game/game.js";
import { download, studentField } from "./hand-in.js";
import * as store from "./student-work/store.js";
import { goToLine, setUpTasks } from "./task.js";
import { openWork, shareGame } from "./transfer.js";
import * as work from "./student-work/work.js";

/** @import { Chapter } from "./course.js" */

const PROBLEMS = {
  blocked: "Not saved: this browser’s storage is blocked. Download your work before you leave this page.",
  full: "Not saved: this browser’s storage is full. Download your work before you leave this page.",
  newer: "Not saved: this browser holds work from a newer edition of the book, which is left untouched. Reload to get that edition.",
};

/**
 * A narrow screen shows only the first word.
 * @param {HTMLElement} element
 */
function abbreviate(element) {
  const label = element.textContent;
  element.ariaLabel = label;
  fill(element, make("span", { class: "long" }, label), make("span", { class: "short" }, label.split(" ")[0])); // each is translated whole
  return element;
}

/** @param {Chapter} chapter */
export function setUpChapter(chapter) {
  const panel = new GamePanel(chapter.title, chapter.controls, chapterGames(chapter, (path, line) => goToLine(chapter, path, line)));
  const [opener, input] = fileButton("Open my work", openWork);
  const saving = make("p", { class: "aside saving", role: "status" });
  const tools = make(
    "div",
    { class: "tools", role: "group", "aria-label": "Your work" },
    button("Play", () => panel.open(), "primary"),
    button("Files", () => openFiles(chapter)),
    studentField(),
    abbreviate(button("Download my work", () => download(chapter))),
    abbreviate(opener),
    abbreviate(button("Share my game", () => shareGame(chapter))),
    input,
    saving,
  );
  find(".side").prepend(tools);
  find(".tools").after(panel.element);
  store.watch(() => {
    const hasBegun = chapter.exercise in work.allFiles();
    const words = store.problem ? PROBLEMS[store.problem] : hasBegun ? "Saved in this browser." : "";
    say(saving, words);
    saving.classList.toggle("problem", Boolean(store.problem));
  });

  for (const aside of findAll(".play .where")) {
    const finished = chapter.hasSolution && button("Try the finished one", () => panel.open(1));
    aside.replaceWith(make("div", { class: "actions" }, button("Start your game", () => panel.open(), "primary"), finished));
  }
  setUpTasks(chapter);
}
