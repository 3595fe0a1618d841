// Earlier versions of a game's files, deleted ones too.

import { button, carefulButton, fill, make, prose, reason } from "book/dom.js";
import { colouredLines } from "book/editor.js";
import { kindOf } from "./contents.js";
import { pictureOf, showDialog, timeOf } from "./controls.js";
import { versionsOf } from "./database.js";

/** @import { Version } from "./database.js" */
/** @import { OpenGame } from "./open-game.js" */

/** @param {Version} version */
function previewOf({ path, content }) {
  if (typeof content === "string") {
    return make("pre", { class: "listing", tabindex: "0" }, ...colouredLines(content).map((line, n) => make("div", {}, make("i", {}, `${n + 1}`), line)));
  }
  return kindOf(path) === "picture" ? pictureOf(content, path) : make("p", {}, `${content.length.toLocaleString()} bytes`);
}

/** @param {OpenGame} game @param {(path: string) => unknown} open */
export async function showVersions(game, open) {
  await game.store();
  const versions = await versionsOf(game.details.id).catch(() => []);
  if (!versions.length) {
    showDialog("Earlier versions", "question", make("p", {}, "There are none yet. While you work, a copy of each file is kept every few minutes."));
    return;
  }
  const preview = make("div", { class: "preview" });
  const choices = versions.map((version, number) => {
    const choice = button("", () => choose(number), "quiet file");
    fill(choice, make("span", { translate: "no" }, version.path), make("small", {}, `Until ${timeOf(version.when)}`));
    return choice;
  });
  const dialog = showDialog("Earlier versions", "versions", make("div", { class: "scrolls" }, ...choices), preview);

  /** @param {number} number */
  function choose(number) {
    const { path, content } = versions[number];
    choices.forEach((choice, n) => (choice.ariaCurrent = n === number ? "true" : null));
    const restore = carefulButton("Bring this version back", async () => {
      try {
        game.replace([[path, content]]);
        dialog.close();
        await open(path);
      } catch (error) {
        preview.prepend(prose(reason(error)));
      }
    }, "primary");
    fill(preview, make("div", { class: "actions" }, restore, make("span", { class: "aside" }, "What the file holds now is kept too.")), previewOf(versions[number]));
  }
  choose(0);
}
