// The student's picture beside the target.

import { button, fill, make, prose } from "./dom.js";
import { dojo } from "./python.js";
import { whoseLine } from "./verdict.js";
import { pathOf } from "./student-work/work.js";

/** @import { Files, Verdict } from "dojo/types.js" */
/** @import { Chapter, Task } from "./course.js" */

/**
 * A data address needs no tidying away when its picture leaves the page, as a blob's would.
 * @param {Uint8Array} png
 */
function addressOf(png) {
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/**
 * @param {Uint8Array} png
 * @param {string} alt
 */
export function pictureOf(png, alt) {
  return make("img", { src: addressOf(png), alt });
}

/**
 * @param {Record<string, Uint8Array[] | null>} films Each one's frames, by its label.
 * @param {string} caption
 * @param {{fps: number, waits: boolean}} [motion]
 */
function sideBySide(films, caption, motion) {
  const reels = Object.entries(films).flatMap(([label, frames]) =>
    frames?.length ? [{ label, frames: frames.map(addressOf), image: pictureOf(frames[frames.length - 1], label) }] : []);
  const halves = reels.map(({ label, image }) => {
    const half = make("div", { class: "half" }, make("span", { "aria-hidden": "true" }, label), image);
    // A small crop is shown twice its size, as in the book's own pairs.
    image.onload = () => {
      const zoom = image.naturalWidth <= 200 ? 2 : 1;
      half.style.setProperty("--width", `${image.naturalWidth * zoom}px`);
      image.style.imageRendering = zoom > 1 ? "pixelated" : "";
    };
    return half;
  });
  const words = make("figcaption", {}, caption);
  const figure = make("figure", { class: "comparison" }, make("div", { class: "halves" }, ...halves), words);
  const length = Math.max(...reels.map(({ frames }) => frames.length));
  if (!motion || length < 2) return figure;

  let [frame, isPaused] = [0, motion.waits];
  const pause = button(isPaused ? "Animate" : "Pause", () => {
    isPaused = !isPaused;
    pause.textContent = isPaused ? "Animate" : "Pause";
  });
  pause.className = "pause";
  words.append(pause);
  const timer = setInterval(() => {
    if (!figure.isConnected) return clearInterval(timer);
    const { top, bottom } = figure.getBoundingClientRect();
    if (isPaused || bottom < 0 || top > innerHeight) return;
    frame = (frame + 1) % length;
    for (const { image, frames } of reels) image.src = frames[Math.min(frame, frames.length - 1)];
  }, 1000 / motion.fps);
  return figure;
}

/**
 * What the failed check saw, if it looked at pixels. Otherwise the game, once it has been filmed.
 * @param {Chapter} chapter
 * @param {Task} task
 * @param {Files} files
 * @param {Verdict} verdict
 */
export function comparison(chapter, task, files, { tasks }) {
  const { pictures } = tasks[task.number - 1];
  if (pictures) {
    return sideBySide({ Yours: [pictures.yours], Target: pictures.target && [pictures.target] }, "What the check saw.");
  }
  // A film of an endless loop would keep the next check waiting, and show nothing.
  const endless = tasks.find(({ mistake }) => mistake === "Never finished");
  if (endless) return endless.id !== task.id && make("p", { class: "aside" }, `Your game is not filmed while the check of task ${endless.number} never finishes.`);
  const holder = make("div");
  if (!("noWebgl" in document.documentElement.dataset)) film(holder, chapter, task, files);
  return holder;
}

/**
 * @param {HTMLElement} holder
 * @param {Chapter} chapter
 * @param {Task} task
 * @param {Files} files
 */
async function film(holder, chapter, task, files) {
  fill(holder, make("p", { class: "waiting" }, "Filming your game…"));
  const films = await dojo.picture(chapter.name, files, task.id).catch(() => null);
  if (!films) {
    // Filming gives way to whatever the student asks for next.
    const again = button("Show your game beside the target", () => film(holder, chapter, task, files), "quiet");
    return fill(holder, make("div", { class: "actions" }, again));
  }
  const waits = chapter.flickers || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const caption = `Your game, beside the target.${chapter.flickers && films.yours.length > 1 ? " It may flicker when animated." : ""}`;
  const figure = films.yours.length > 0 && sideBySide({ Yours: films.yours, Target: films.target }, caption, { fps: films.fps, waits });
  const stopped = films.error.length > 0 && ["Your game stopped while it was being filmed.", ...films.error].map(prose);
  fill(holder, figure, stopped && make("div", { class: "verdict" }, ...stopped, whoseLine(chapter, task, pathOf(chapter, films.file), films.line)));
}
