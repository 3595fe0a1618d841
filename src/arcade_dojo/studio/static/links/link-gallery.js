// The course's pictures and sounds that a link gives by name. link_page.py lists them.

import { download, downloadJson } from "dojo/download.js";
import { sameBytes } from "dojo/pictures.js";

/** @type {Map<string, [string, number]> | undefined} Where each is, and its size. */
let places;

const beside = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href;
const listed = async () => (places ??= new Map(Object.entries(await downloadJson(beside("link-gallery.json")))));

/** @param {string} name */
export async function fileNamed(name) {
  const place = (await listed()).get(name);
  return place && download(beside(place[0]));
}

/** The name of the file that has these very bytes. @param {Uint8Array} content */
export async function nameOf(content) {
  for (const [name, [path, size]] of await listed()) {
    if (size === content.length && sameBytes(await download(beside(path)), content)) return name;
  }
  return undefined;
}
