// Play one sound at a time.

/** @import { Bytes } from "./types.js" */

/** @param {() => void} onFailure The browser could not play a file. */
export function listener(onFailure) {
  const audio = new Audio();
  audio.addEventListener("error", onFailure);

  function stop() {
    audio.pause();
    URL.revokeObjectURL(audio.src);
  }

  return {
    stop,
    /** @param {Bytes} bytes */
    play(bytes) {
      stop();
      audio.src = URL.createObjectURL(new Blob([bytes]));
      audio.play().catch(() => {}); // the next sound cut it off, or `onFailure` is told
    },
  };
}
