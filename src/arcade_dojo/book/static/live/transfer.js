// Open my work and Share my game, and how a file gets into the page or out of it.

import { chapters } from "./course.js";
import { make, prose, reason } from "./dom.js";
import { announce } from "./notice.js";
import { check, dojo, waiting } from "./python.js";
import { runnable } from "./student-work/runnable.js";
import { undoable } from "./undo.js";
import { describeRefusal } from "./verdict.js";
import * as work from "./student-work/work.js";

/** @import { Chapter } from "./course.js" */

const LARGEST_UPLOAD = 20e6; // far more than a browser will keep
const TEXT_FILE = /\.(py|txt|json|toml|csv|md|glsl)$/i;
const ENCODING_LINE = /^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)/;

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string[]} paths */
function chaptersIn(paths) {
  const found = chapters.filter((chapter) => paths.includes(chapter.exercise));
  const numbers = new Intl.ListFormat("en-GB").format(found.map(({ number }) => String(number)));
  return { found, words: `${found.length === 1 ? "chapter" : "chapters"} ${numbers}` };
}

/**
 * Download a game's page, if one was made, and show its review.
 * @param {import("dojo/types.js").Shared} shared @param {string[]} [remarks]
 */
export function handOver({ headline, messages, leftOut, name, content }, remarks = []) {
  if (content) save(name, content);
  const next = `\`${name}\` holds the page and your game's source, which anyone with the link can read. Upload it to itch.io as an HTML project, or unzip it into GitHub Pages, and send a friend the link.`;
  const details = [...messages, ...remarks, ...leftOut.map((each) => `Left out: ${each}`)];
  announce(make("div", { class: "report" }, make("p", {}, make("b", {}, headline)), ...details.map(prose), content && prose(next)));
}

/** @param {Chapter} chapter */
export async function shareGame(chapter) {
  announce(waiting("Trying your game, and making a page that plays it…"));
  try {
    const { files, refused } = await runnable(dojo, chapter);
    const refusals = Object.values(refused[chapter.name]).flat().map((each) => `${describeRefusal(each)} In the page it is a comment.`);
    handOver(await dojo.share(chapter.name, files), refusals);
  } catch (error) {
    announce(`The page could not be made. ${reason(error)}`);
  }
}

/** @param {File} file */
export async function bytesOf(file) {
  if (file.size > LARGEST_UPLOAD) throw new Error(`\`${file.name}\` is over ${LARGEST_UPLOAD / 1e6} MB, which is too big to keep here.`);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * Text as an editor holds it, and anything else as it came.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function contentOf(path, bytes) {
  if (!TEXT_FILE.test(path)) return bytes;
  const isPython = path.endsWith(".py");
  const declared = isPython && ENCODING_LINE.exec(new TextDecoder().decode(bytes))?.[2].replace(/latin.1/i, "latin1");
  const marked = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]];
  try {
    const text = new TextDecoder(marked || declared || "utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
    return declared ? text.replace(ENCODING_LINE, "$1utf-8") : text;
  } catch {
    if (isPython) throw new Error(`\`${path}\` is not UTF-8 text. Save it as UTF-8 in your editor, and try again.`);
    return bytes;
  }
}

/** @param {File} file */
export async function openWork(file) {
  announce(waiting(`Opening ${file.name}…`));
  let files;
  try {
    const opened = Object.entries(await dojo.open(file.name, await bytesOf(file)));
    files = Object.fromEntries(opened.map(([path, bytes]) => [path, contentOf(path, bytes)]));
  } catch (error) {
    announce(`${reason(error)} Your work here is unchanged.`);
    return;
  }
  const { found, words } = chaptersIn(Object.keys(files));
  const opened = undoable(`Opened your ${words}.`, () => work.replaceFiles(`Before opening ${file.name}`, files));
  // The ticks in the contents come back. If a check cannot run, the next one that they ask for says why.
  for (const chapter of opened ? found : []) await check(chapter).catch(() => {});
}
