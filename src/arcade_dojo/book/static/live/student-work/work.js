// A student's work: their files, the cards that they edited, and earlier versions.
//
// exercise.py is the stored file, or this edition's starter if they have not edited the whole of
// it, with their cards put in. So a newer edition's starter reaches them with their answers in it.

import { chapters } from "../course.js";
import { separate } from "./extras.js";
import { compose, lift } from "./source.js";
import * as store from "./store.js";
import { saveEdit } from "./tabs.js";
import { passedKey, passes } from "./ticks.js";

/** @import { Chapter, Task } from "../course.js" */
/** @import { Files } from "dojo/types.js" */

/** @typedef {{when: number, before: string, values: Record<string, unknown>}} Version */

const MOST_VERSIONS = 30;

const cardKey = (/** @type {Chapter} */ chapter, /** @type {Task} */ task) => `card ${chapter.name} ${task.id}`;

/** @param {Chapter} chapter */
export const folderOf = (chapter) => `chapters/${chapter.name}/`;

/**
 * The path of a file that a verdict names from the chapter's folder.
 * @param {Chapter} chapter
 * @param {string} name
 */
export function pathOf(chapter, name) {
  return chapters.some((each) => name.startsWith(`${each.name}/`)) ? `chapters/${name}` : folderOf(chapter) + name;
}

/** @param {string} path */
export const originalOf = (path) => chapters.find(({ originals }) => path in originals)?.originals[path];

/** The paths of the files that they made or changed. */
export const storedPaths = () => store.keys("file ");

/**
 * A file as it is stored, which for exercise.py is without the cards.
 * @param {string} path
 * @returns {string | Uint8Array | undefined}
 */
function storedFile(path) {
  const value = store.read(`file ${path}`) ?? originalOf(path);
  if (typeof value !== "object") return value;
  return Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
}

/**
 * What exercise.py is made of.
 * @param {Chapter} chapter
 * @returns {{base: string, cards: Record<string, string | undefined>}}
 */
export function partsOf(chapter) {
  const cards = Object.fromEntries(chapter.tasks.map((task) => [task.id, store.read(cardKey(chapter, task))]));
  return { base: String(storedFile(chapter.exercise)), cards };
}

/** @param {Chapter} chapter */
export function exercise(chapter) {
  const { base, cards } = partsOf(chapter);
  return compose(base, chapter.tasks, cards);
}

/** @param {string} path */
export function file(path) {
  const chapter = chapters.find((each) => each.exercise === path);
  return chapter ? exercise(chapter).text : storedFile(path);
}

/**
 * The files of every chapter that they have begun.
 * @param {Chapter} [wanted] A chapter to include even if they have not.
 * @returns {Files}
 */
export function allFiles(wanted) {
  const paths = storedPaths();
  const hasBegun = (/** @type {Chapter} */ chapter) =>
    paths.some((path) => path.startsWith(folderOf(chapter))) || store.keys(`card ${chapter.name} `).length;
  const exercises = chapters.filter((each) => each === wanted || hasBegun(each)).map((each) => each.exercise);
  return Object.fromEntries([...paths, ...exercises].map((path) => [path, file(path) ?? ""]));
}

/**
 * @param {Chapter} chapter
 * @param {Task} task
 */
export const standIn = (chapter, task) => lift(chapter.originals[chapter.exercise], task.function) ?? "";

/**
 * @param {Chapter} chapter
 * @param {Task} task
 * @returns {string | undefined} Undefined if their exercise.py has no such function.
 */
export function card(chapter, task) {
  return store.read(cardKey(chapter, task)) ?? lift(String(storedFile(chapter.exercise)), task.function);
}

/**
 * @param {Chapter} chapter
 * @param {Task} task
 * @param {string} text
 * @param {string} before What the editor showed before this edit.
 */
export function editCard(chapter, task, text, before) {
  const [key, inFile] = [cardKey(chapter, task), lift(String(storedFile(chapter.exercise)), task.function)];
  saveEdit({ key, original: inFile ?? standIn(chapter, task), before, text }, (latest) => store.write({ [key]: latest === inFile ? undefined : latest }));
}

/**
 * What to store so that a file has this content. Undefined removes it, or brings the original back.
 * @param {string} path
 * @param {string | Uint8Array | undefined} content
 * @param {boolean} [isEdit] Whether it continues the file that is there, rather than replacing it.
 * @returns {store.Changes}
 */
function changesFor(path, content, isEdit) {
  const chapter = chapters.find((each) => each.exercise === path);
  const parts = chapter && typeof content === "string" ? separate(content, chapter.originals[path], chapter.tasks, isEdit ? partsOf(chapter).cards : {}) : undefined;
  const value =
    content instanceof Uint8Array
      ? { base64: btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join("")) }
      : (parts?.file ?? content);
  const cards = chapter?.tasks.map((task) => [cardKey(chapter, task), parts?.cards[task.id]]) ?? [];
  return { [`file ${path}`]: value === originalOf(path) ? undefined : value, ...Object.fromEntries(cards) };
}

/**
 * @param {string} path
 * @param {string | Uint8Array | undefined} content Undefined deletes it.
 */
export function saveFile(path, content) {
  store.write(changesFor(path, content, true));
}

/**
 * @param {string} path
 * @param {string} text
 * @param {string} before What the editor showed before this edit.
 */
export function editFile(path, text, before) {
  saveEdit({ key: `file ${path}`, original: originalOf(path) ?? "", before, text }, (latest) => saveFile(path, latest));
}

/** @returns {Version[]} The newest first. */
export const versions = () => store.keys("version ").map((when) => store.read(`version ${when}`)).reverse();

/**
 * Make changes, keeping what they replace as an earlier version. Throws if there is no room.
 * @param {string} before What to call the version, such as "Before resetting task 2".
 * @param {store.Changes} changes
 */
function replace(before, changes) {
  const values = Object.fromEntries(Object.keys(changes).map((key) => [key, store.read(key) ?? null]));
  const earlier = versions();
  const when = Math.max(Date.now(), (earlier[0]?.when ?? 0) + 1);
  const dropped = earlier.slice(MOST_VERSIONS - 1).map((old) => [`version ${old.when}`, undefined]);
  const version = { when, before, values };
  store.writeIfRoom({ ...Object.fromEntries(dropped), ...changes, [`version ${when}`]: version });
  return version;
}

/**
 * @param {string} before
 * @param {Record<string, string | Uint8Array | undefined>} files
 */
export function replaceFiles(before, files) {
  const changes = Object.entries(files).map(([path, content]) => changesFor(path, content));
  const replaced = chapters.filter((chapter) => chapter.exercise in files);
  return replace(before, Object.assign({}, ...changes, ...replaced.map((each) => ({ [passedKey(each)]: undefined }))));
}

/**
 * @param {Chapter} chapter
 * @param {Task} task
 */
export function resetCard(chapter, task) {
  const key = cardKey(chapter, task);
  const passed = { ...passes(chapter), [task.id]: undefined };
  store.write({ [key]: card(chapter, task) }); // the version must hold it even if the file changes
  return replace(`Before resetting task ${chapter.number}.${task.number}`, {
    [key]: store.read(`file ${chapter.exercise}`) ? standIn(chapter, task) : undefined,
    [passedKey(chapter)]: passed,
  });
}

/**
 * The task whose card holds a line, and which line of the card it is.
 * @param {Chapter} chapter
 * @param {string} path
 * @param {number | null | undefined} number
 */
export function cardAt(chapter, path, number) {
  const { lineNumbers } = exercise(chapter);
  const task = path === chapter.exercise ? chapter.tasks.find(({ id }) => lineNumbers[id].includes(number ?? 0)) : undefined;
  return task && { task, line: lineNumbers[task.id].indexOf(number ?? 0) + 1 };
}

/** Changes with any edit, and not with a check or with what a game saves. */
export function fingerprint() {
  const keys = ["card ", "file chapters/"].flatMap((start) => store.keys(start).map((rest) => start + rest));
  return JSON.stringify(keys.map((key) => [key, key.startsWith("card") || key.endsWith(".py") ? store.read(key) : ""]));
}

/** @param {Version} version */
export function restore({ values }) {
  const changes = Object.entries(values).map(([key, value]) => [key, value ?? undefined]);
  return replace("Before going back to an earlier version", Object.fromEntries(changes));
}

/** @param {Version} version */
export function forget({ when }) {
  store.write({ [`version ${when}`]: undefined });
}
