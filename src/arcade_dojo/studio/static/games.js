// All of the student's games: those that are stored, and any that only this tab could keep.

import { freeName } from "./contents.js";
import * as database from "./database.js";
import { OpenGame, otherTabs } from "./open-game.js";

/** @import { Content } from "./contents.js" */

/** @typedef {{title: string, files: Map<string, Content>, identity?: string}} NewGame */

export const LONGEST_TITLE = 60;

/** @type {Map<string, OpenGame>} */
const opened = new Map();

const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The one that was changed last comes first. */
export async function listGames() {
  const stored = await database.allGames().catch(() => []);
  const unstored = [...opened.values()].filter(({ problem }) => problem).map(({ details }) => details);
  const byId = new Map([...stored, ...unstored].map((each) => [each.id, each]));
  return [...byId.values()].sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
export async function openGame(id) {
  const stored = opened.has(id) ? undefined : await database.read(id).catch(() => undefined);
  if (stored && !opened.has(id)) opened.set(id, new OpenGame(stored));
  return opened.get(id);
}

/** @param {NewGame} game */
export async function addGame({ title, files, identity = randomId() }) {
  const titles = (await listGames()).map((each) => each.title);
  const wanted = [...title.trim()].slice(0, LONGEST_TITLE - 4).join("") || "My game";
  const free = titles.includes(wanted) ? freeName(`${wanted} `, [`${wanted} `, ...titles]) : wanted;
  const game = new OpenGame({ details: { id: randomId(), title: free, identity, changed: Date.now() }, files, saves: new Map() });
  opened.set(game.details.id, game);
  await game.store();
  return game;
}

/** @param {string} id */
export async function deleteGame(id) {
  await (opened.get(id)?.delete() ?? database.remove(id));
  opened.delete(id);
}

otherTabs.addEventListener("message", ({ data }) => opened.get(data)?.refresh());
// A page that is brought back by Back has missed the other tabs' messages.
addEventListener("pageshow", ({ persisted }) => persisted && opened.forEach((game) => game.refresh()));
addEventListener("beforeunload", (event) => [...opened.values()].some((game) => game.isUnsaved) && event.preventDefault());
