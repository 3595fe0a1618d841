// The message at the foot of the window.

import { button, carefulButton, fill, make, prose } from "./dom.js";
import * as store from "./student-work/store.js";
import { fingerprint } from "./student-work/work.js";

const notice = make("div", { class: "notice", role: "status" });
document.body.append(notice);

/** @type {{work: string, staysPastClicks: boolean} | undefined} */
let shown;

function dismiss() {
  shown = undefined;
  fill(notice);
}

/**
 * Say something, until the student goes on to something else.
 * @param {string | Node} text A node is work in progress or a report, which a click leaves on show.
 * @param {() => void} [undo] Offered until the next edit, which it would otherwise discard.
 */
export function announce(text, undo) {
  (document.querySelector("dialog[open]") ?? document.body).append(notice); // above a dialog, too
  const undoButton = undo && carefulButton("Undo", () => (dismiss(), undo()));
  fill(notice, typeof text === "string" ? prose(text) : text, undoButton, button("Dismiss", dismiss, "quiet"));
  shown = { work: fingerprint(), staysPastClicks: Boolean(undo) || typeof text !== "string" };
}

store.watch(() => shown && shown.work !== fingerprint() && dismiss());
addEventListener(
  "click",
  ({ target, detail }) => {
    const isElsewhere = target instanceof Element && target.closest("button") && !notice.contains(target);
    if (isElsewhere && detail < 2 && !shown?.staysPastClicks) dismiss();
  },
  { capture: true },
);
