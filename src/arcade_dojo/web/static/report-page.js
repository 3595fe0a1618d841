// player/play.html in a marks folder, which plays the project that its fragment names, confined.
// A page that was opened from a file can fetch nothing, so every file arrives as a script.
// See grading/reports/project_player.py.

import { confinedPlayer } from "./confined.js";
import { fetchFile, useSupplier } from "./download.js";
import { offer, paragraph, part, savedInMemory, showCover, showTitle } from "./game-page.js";

const CAUTION =
  "A browser lacks threads, pymunk and most of Pillow. If the game stops here but not in its film, that may be no fault of the student's.";

/** @param {string} text In base 64. */
function bytesOf(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** The value that a script leaves on its own element. @param {string} name @returns {Promise<any>} */
function load(name) {
  const script = Object.assign(document.createElement("script"), { src: `${name}.js` });
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(Reflect.get(script, "content"));
    script.onerror = () => reject(new Error(`${name} is missing from the marks folder`));
    document.head.append(script);
  }).finally(() => script.remove());
}

useSupplier(async (name, onLoaded) => {
  if (/^https?:/.test(name)) return fetchFile(name, onLoaded); // Python itself, if there was no npm
  const content = bytesOf(await load(`files/${name}`));
  onLoaded(content.length, content);
  return content;
});

try {
  /** @type {{main: string, files: [string, string][]}} */
  const { main, files } = await load(`games/${location.hash.replace(/[^\da-f]/g, "")}`);
  const originals = Object.fromEntries(files.map(([name, text]) => [name, bytesOf(text)]));
  showTitle(main);
  const onCover = () => part("details").hidden || part("saves").append(paragraph(CAUTION));
  offer({ player: confinedPlayer(), main, ...savedInMemory(originals), onCover });
  part("play").click(); // the report's own Play button opened this page
} catch {
  showCover("This game is missing from the marks folder. Run dojo grade again, and then reload the report.");
}
