// The page that `dojo share` writes from shared.html: its game, and the saves that it keeps.

import { download } from "./download.js";
import { choice, offer, paragraph, part, warn } from "./game-page.js";
import { Player } from "./player.js";
import { Saves } from "./saves.js";

const UNSAVED =
  "Your saves last only until you close this page. " +
  "This browser's storage is full, or it blocks third-party cookies.";

/**
 * What game_page.py wrote. Each file has a name, a size and a digest.
 * @type {{identity: string, title: string, address: string, files: [string, number, string][], entry: string}}
 */
const facts = JSON.parse(part("facts").textContent);

/** main.py goes under the name that its author knows, for the sake of errors. @param {string} name */
const ownName = (name) => (name === "main.py" ? facts.entry : name);
const saves = new Saves(
  facts,
  new Map(facts.files.map(([name, , digest]) => [ownName(name), digest])),
);

/** @param {string} path @param {Uint8Array | null} content Null for a file that was deleted. */
function save(path, content) {
  if (!saves.keep(path, content)) warn(UNSAVED);
}

async function downloadGame() {
  const content = await download(new URL(facts.address, location.href).href);
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  let at = 0;
  for (const [name, size] of facts.files) files[ownName(name)] = content.slice(at, (at += size));
  return files;
}

/** @param {string} [news] */
function showSaves(news = "") {
  const replaced = saves.replaced().join(", ");
  const note = replaced && `This version has a new ${replaced}, which replaces your saved copy.`;
  const unsaved = part("warning").textContent === UNSAVED ? UNSAVED : "";
  const offers = saves.older().map(({ title, adopt }) =>
    choice(`Use the saves of an older page, “${title}”`, () => {
      adopt();
      showSaves("Those saves are now used for this game.");
    }),
  );
  const reset = saves.exist() ? [choice("Reset saves", askToReset)] : [];
  part("saves").replaceChildren(paragraph(news || unsaved || note), ...offers, ...reset);
}

function askToReset() {
  const no = choice("Keep them", () => showSaves());
  const yes = choice("Delete them", () => {
    saves.reset();
    showSaves("Your saves are deleted.");
    part("play").focus();
  });
  const question = paragraph("Delete all that this game has saved, such as your best score?");
  part("saves").replaceChildren(question, yes, no);
  no.focus();
}

/** @type {Record<string, Uint8Array> | undefined} */
let files;

offer({
  player: new Player(["arcade", "resources", "dojo"]),
  main: facts.entry,
  files: async () => saves.over((files ??= await downloadGame())),
  save,
  onCover: showSaves,
});
