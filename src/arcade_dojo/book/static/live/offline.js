// Ask the service worker to keep the book, and say how much of it is kept.
//
// The page in hand is kept at once, and the other pages once the reader has stayed a while. Python
// is kept after it has been used, or on request: reading alone never fetches it.

import { siteAddress } from "./course.js";
import { button, fill, find, make } from "./dom.js";

const SETTLING_TIME = 8000; // milliseconds of quiet, so that a first verdict has the line to itself

const status = make("p", { role: "status" });
/** @type {"page" | "reading" | "everything"} */
let wanted = "page";
let timer = 0;
let isPythonWanted = false;

/** @param {typeof wanted} amount */
async function keep(amount) {
  if (wanted !== "everything") wanted = amount;
  if (wanted !== "page") for (const image of document.images) image.loading = "eager";
  const loaded = [location.href, ...performance.getEntriesByType("resource").map(({ name }) => name)];
  (await navigator.serviceWorker?.ready)?.active?.postMessage({ wanted, loaded });
}

/** @param {string} kept */
function show(kept) {
  status.dataset.offline = kept;
  const keepAll = button("Keep it all for offline use", () => (fill(status, "Fetching the whole course…"), keep("everything")), "quiet");
  if (kept === "everything") fill(status, "The whole course is kept in this browser, and works offline. Arcade's own pictures and sounds, and numpy, are kept once a game has used them.");
  else if (kept === "reading") fill(status, "You can read this book offline. Checks and games will join it once you have used one. ", keepAll);
  else fill(status, kept === "failed" && "The book could not be kept for offline use. ", keepAll);
}

/** Python is on its way, and should not share the line. */
export function postponeKeeping() {
  if (!isPythonWanted) clearTimeout(timer);
}

/** Call this once Python has answered. */
export function keepPythonOffline() {
  if (!isPythonWanted) timer = setTimeout(() => keep("everything"), SETTLING_TIME / 8);
  isPythonWanted = true;
}

export async function setUpOffline() {
  find("footer").append(status);
  try {
    const registration = await navigator.serviceWorker.register(new URL("offline-worker.js", siteAddress), { updateViaCache: "none" });
    if (!registration) throw new Error("Service workers are blocked.");
  } catch {
    fill(status, "This copy cannot be kept for offline use. That needs an https address, and a browser that allows it.");
    return;
  }
  navigator.serviceWorker.addEventListener("message", ({ data }) => show(data));
  navigator.serviceWorker.addEventListener("controllerchange", () => keep(wanted)); // a newer edition
  keep(wanted);
  const isMetered = Reflect.get(navigator, "connection")?.saveData;
  if (!isMetered && !timer) timer = setTimeout(() => keep("reading"), SETTLING_TIME);
}
