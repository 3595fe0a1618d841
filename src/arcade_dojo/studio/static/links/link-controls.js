// The studio's Copy link button, and what it shows: the link, its QR code, and how far it will travel.

import { button, fill, make, reason } from "book/dom.js";
import { encode } from "uqr";
import { iconButton } from "../controls.js";
import { filesForLink } from "./link-contents.js";
import { LinkError, writeLink } from "./link.js";

/** @import { OpenGame } from "../open-game.js" */

const LONGEST_IN_QR = 2953; // characters, in the largest code that there is
const LONGEST_IN_CHAT = 2000;
const LEAST_QR = 240; // pixels

/** Why a link to this host will not travel, or else nothing. @param {string} host */
export function reachOf(host) {
  const mend = "To send it to a friend, use a copy of this book that is published on the web, or send the zip.";
  if (/^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(host)) return `This link works only on this computer, because the book is served from it. ${mend}`;
  const isNearby = /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[f[cde].+|[^.[]+|.+\.(local|lan|internal))$/.test(host);
  return isNearby ? `This link works only on this network, and only while the book is served there. ${mend}` : "";
}

/** Not a canvas, which on this page is the game. @param {string} link */
function qrCode(link) {
  const { data, size } = encode(link, { ecc: "L", border: 4 });
  const dark = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${dark}"/></svg>`;
  const width = `${size * Math.max(2, Math.ceil(LEAST_QR / size))}`; // a camera needs whole pixels
  return make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "QR code of the link", width, height: width });
}

/** @param {string[]} paths */
function leftOutNote(paths) {
  // Most games leave the course's techniques unused, and that is no news.
  const own = paths.filter((path) => !path.startsWith("techniques/") && !path.endsWith("/__init__.py"));
  const more = own.length > 5 ? `, and ${own.length - 5} more` : "";
  return own.length > 0 && make("p", { class: "aside" }, `Left out, because the game does not seem to use them: ${own.slice(0, 5).join(", ")}${more}.`);
}

/**
 * @param {() => OpenGame | undefined} current
 * @param {(game: OpenGame) => unknown} makeZip
 * @returns {HTMLElement[]}
 */
export function linkControls(current, makeZip) {
  const opener = iconButton("link", "Copy link", copy);
  const status = make("p", { role: "status" });
  const body = make("div");
  const close = iconButton("close", "Close", () => panel.hidePopover(), "quiet bare");
  const panel = make("div", { class: "link-panel", popover: "auto", role: "group", "aria-label": "Send your game" }, make("header", {}, status, close), body);
  // It lies over the code, so it must not stay when the keyboard goes there.
  panel.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Element && !panel.contains(next) && next !== opener) panel.togglePopover(false);
  });
  const zipButton = () =>
    button("Get the zip", () => {
      const game = current();
      panel.hidePopover();
      if (game) makeZip(game);
    });

  /** @param {string} link @param {string[]} leftOut */
  function show(link, leftOut) {
    const box = make("input", { type: "text", readonly: "", "aria-label": "Link", translate: "no", value: link });
    box.addEventListener("focus", () => box.select());
    const reach = reachOf(location.hostname);
    const length = `It has ${link.length.toLocaleString("en")} characters.`;
    const words = make(
      "div",
      {},
      box,
      reach && make("p", { class: "link-warning" }, reach),
      make("p", {}, "The whole game is in the link, so your friend needs no account. Whoever has it can read your code. After you change the game, copy a new link."),
      link.length > LONGEST_IN_CHAT && make("p", { class: "aside" }, `${length} Some chat apps cut a link that long, but email does not.${link.length > LONGEST_IN_QR ? " It is too long for a QR code." : ""}`),
      leftOutNote(leftOut),
      make("p", { class: "link-actions" }, make("a", { class: "button", href: link, target: "_blank" }, "Try the link"), reach && zipButton()),
    );
    fill(body, words, link.length <= LONGEST_IN_QR && qrCode(link));
    return box;
  }

  async function copy() {
    const game = current();
    if (!game) return;
    status.textContent = "Making the link…";
    fill(body);
    panel.togglePopover(true);
    try {
      const { files, leftOut } = filesForLink(game.program);
      const link = new URL(`play.html#${await writeLink({ title: game.title, files })}`, location.href).href;
      const box = show(link, leftOut);
      const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      status.textContent = isCopied ? "The link is copied. Paste it into a message." : "Here is your link. Select it, and copy it.";
      box.focus();
    } catch (error) {
      status.textContent = "No link was made.";
      const isLarge = error instanceof LinkError && error.problem === "large";
      const advice = "Pictures and sounds from your own files take the most room. Delete those that you do not use, or put the game's zip on itch.io.";
      fill(body, make("div", {}, make("p", {}, reason(error)), isLarge && make("p", {}, advice), isLarge && zipButton()));
    }
  }

  return [opener, panel];
}
