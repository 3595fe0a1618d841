// Read what studio/gallery.py wrote. Many of Arcade's files share one download.

/** @import { Catalog } from "./types.js" */

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response;
}

/** @param {string | URL} address Of gallery.json. @returns {Promise<Catalog>} */
export async function loadCatalog(address) {
  const home = new URL(address, document.baseURI);
  const { palette, items } = await (await download(home)).json();
  /** @type {Map<string, Promise<ArrayBuffer>>} */
  const fetched = new Map();
  return {
    palette,
    items,
    async read({ file, at, size }) {
      const path = file.split("/").map(encodeURIComponent).join("/");
      const content = fetched.get(file) ?? download(new URL(path, home)).then((response) => response.arrayBuffer());
      fetched.set(file, content);
      try {
        return new Uint8Array(await content, at, size).slice();
      } catch (error) {
        fetched.delete(file); // the network may come back
        throw error;
      }
    },
  };
}
