// The zip for itch.io: the trial run, the review and the page, as Share my game makes them.

import { reason } from "book/dom.js";
import { announce } from "book/notice.js";
import { onProgress, waiting } from "book/python.js";
import { handOver } from "book/transfer.js";
import { Channel, ifHung } from "dojo/channel.js";
import { confinedChannel } from "dojo/confined.js";

/** @import { OpenGame } from "./open-game.js" */

const BUNDLES = ["arcade", "resources", "dojo"];
const MODULE = "arcade_dojo.web.runtime.player.publishing";

let isBusy = false;

/** @param {OpenGame} game */
export async function publish({ title, details: { identity }, program: files }) {
  if (isBusy) return;
  isBusy = true;
  announce(waiting("Trying your game, and making a page that plays it…"));
  // The page is made by another Python, in which the game never runs.
  const [confined, packer] = [confinedChannel(BUNDLES, MODULE), new Channel(BUNDLES, MODULE)];
  confined.onProgress = onProgress;
  try {
    await confined.ask({});
    let ifItHangs = "";
    const trial = await confined
      .ask({ action: "try_folder", details: { patience: confined.patience }, files }, (news) => (ifItHangs = String(news)))
      .then(({ result }) => String(result.trial), (error) => ifHung(ifItHangs)(error));
    confined.close();
    handOver((await packer.ask({ action: "share_folder", details: { title, trial, identity }, files })).result);
  } catch (error) {
    announce(`The page could not be made. ${reason(error)}`);
  } finally {
    confined.close();
    packer.close();
    isBusy = false;
  }
}
