// play.html, which a link opens. Nothing of the game runs before Play, and then it is confined.

import { confinedPlayer } from "dojo/confined.js";
import { choice, offer, paragraph, part, savedInMemory, showCover, showTitle } from "dojo/game-page.js";
import { readLink } from "./link.js";

const ABOUT = "Someone made this game and sent it to you. It cannot use the internet, or see your own work. Remix gives you a copy to change.";

const remix = () => choice("Remix", () => location.assign(`studio.html${location.hash}`));

// Another link, pasted into the same tab, is not a new page to the browser.
addEventListener("hashchange", () => location.reload());

try {
  const { title, files } = await readLink(location.hash);
  showTitle(title);
  const onCover = () => part("saves").replaceChildren(remix(), paragraph(ABOUT));
  part("bar").append(remix());
  offer({ player: confinedPlayer(), main: "main.py", ...savedInMemory(files), onCover });
  onCover(); // a browser that cannot draw the game can still show its code
} catch (error) {
  showTitle("This link does not open");
  showCover(/** @type {Error} */ (error).message);
  part("saves").append(choice("Make a game of your own", () => location.assign("studio.html")));
}
