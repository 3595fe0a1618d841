// The course's chapters, as book/site/live.py wrote them down.

/**
 * @typedef {object} Task
 * @property {string} id
 * @property {number} number
 * @property {string} function "name" or "Class.name".
 * @property {boolean} optional
 */

/**
 * @typedef {object} Chapter
 * @property {string} name Its folder's name.
 * @property {number} number
 * @property {string} title
 * @property {string} edition Changes with its checks and with the code that is given.
 * @property {string[]} buildsOn The earlier chapters whose code its game uses.
 * @property {string} controls
 * @property {boolean} flickers A wrong answer may flash, so its film plays only on request.
 * @property {string} mediaFolder Where its game looks for pictures and sounds.
 * @property {boolean} hasSolution
 * @property {string} exercise The path of its exercise.py.
 * @property {Record<string, string>} originals The starter and the given modules, by path.
 * @property {Task[]} tasks
 */

const response = await fetch(new URL("../course.json", import.meta.url));

/**
 * `libraries` are the modules that a student's file of the same name would hide.
 * @type {{chapters: Chapter[], libraries: string[], statuses: Record<string, {sign: string, label: string}>}}
 */
const facts = await response.json();
export const { chapters, libraries, statuses } = facts;

/** The folder that holds index.html, which tells this site from others on the same host. */
export const siteAddress = new URL("../../../", import.meta.url);

/** @param {string | undefined} name */
export function chapterNamed(name) {
  return chapters.find((chapter) => chapter.name === name);
}
