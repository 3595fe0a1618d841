// Offer to put a new picture or sound into the game, in the place of one that it already uses.

import { button, fill, make } from "book/dom.js";
import { folderOf, kindOf, MAIN, nameOf } from "./contents.js";
import { icon, pictureOf } from "./controls.js";

/** @import { OpenGame } from "./open-game.js" */

const MOST_OFFERED = 4;

/** A file's name, as the whole of a string or the end of a path. @param {string} path */
const quoted = (path) => new RegExp(`(?<=["'/])${nameOf(path).replace(/[^\p{L}\p{N}_]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)}(?=["'])`, "gu");

/**
 * Nothing, if some code names the file already or there is none that it could replace.
 * @param {OpenGame} game @param {string} path
 */
export function swapOffer(game, path) {
  const paths = [...game.files.keys()];
  const code = paths.filter((each) => kindOf(each) === "code" && nameOf(each) !== "__init__.py"); // that one has examples
  if (/["'\\]/.test(path) || code.some((each) => quoted(path).test(game.text(each)))) return undefined;
  const others = paths.filter((each) => kindOf(each) === kindOf(path) && folderOf(each) === folderOf(path) && quoted(each).test(game.text(MAIN)));
  if (!others.length) return undefined;
  const offer = make("div", { class: "actions swap", role: "status", tabindex: "-1" });
  const choices = others.sort().slice(0, MOST_OFFERED).map((other) => {
    const choice = button("", () => {
      game.edit(MAIN, game.text(MAIN).replace(quoted(other), () => nameOf(path)));
      fill(offer, make("span", {}, "In main.py, ", make("code", {}, nameOf(other)), " is now ", make("code", {}, nameOf(path)), ". Press Play to try it."));
      offer.focus();
    }, "with-icon");
    const content = game.files.get(other);
    fill(choice, kindOf(other) === "picture" && content instanceof Uint8Array ? pictureOf(content) : icon("sound"), make("span", { translate: "no" }, nameOf(other)));
    choice.ariaLabel = `Use it instead of ${nameOf(other)}`;
    return choice;
  });
  fill(offer, make("span", {}, "Use it instead of"), ...choices);
  return offer;
}
