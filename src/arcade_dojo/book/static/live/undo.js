// Do something that replaces work, and offer to take it back.

import { reason } from "./dom.js";
import { announce } from "./notice.js";
import { NoRoomError } from "./student-work/store.js";
import * as work from "./student-work/work.js";

/**
 * @param {string} done What to say afterwards.
 * @param {() => work.Version} change
 * @returns {boolean} Whether it was done.
 */
export function undoable(done, change) {
  try {
    const version = change();
    announce(done, () => undoable("It is back as it was.", () => work.restore(version)));
    return true;
  } catch (error) {
    if (!(error instanceof NoRoomError)) throw error;
    announce(reason(error));
    return false;
  }
}
