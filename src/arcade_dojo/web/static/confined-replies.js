// A confined game can post anything in its worker's name. This makes each message safe to act on.

const REASONS = ["stopped", "closed", "crashed", "hung", "unavailable"];
const MOST_TEXT = 20_000; // characters
const MOST_SOUNDS = 1000; // that change in one frame
const MOST_SAVED_FILES = 200; // in one reply
const MOST_SAVED_BYTES = 20 * 2 ** 20;
const LONGEST_PATH = 200;
const LONGEST_DEADLINE = 120; // seconds

/** @param {unknown} value */
export const text = (value) => (typeof value === "string" ? value.slice(0, MOST_TEXT) : "");
/** @param {any} value @returns {number} */
const number = (value) => (Number.isFinite(value) ? value : 0);
/** @param {unknown} value @returns {any[]} */
const list = (value, most = 100) => (Array.isArray(value) ? value.slice(0, most) : []);
/** @param {unknown} value */
const isBytes = (value) => value instanceof Uint8Array;

/** Whether a name stays inside a game's folder, on every system. @param {unknown} path */
export function isPathInside(path) {
  return (
    typeof path === "string" &&
    path.length <= LONGEST_PATH &&
    !/[\\:\p{Cc}]/u.test(path) &&
    path.split("/").every((part) => !["", ".", "..", "__proto__"].includes(part))
  );
}

/** @param {any} given */
export const ending = (given) => ({
  reason: REASONS.includes(given.reason) ? given.reason : "crashed",
  messages: list(given.messages).map(text),
  file: text(given.file) || null,
  line: number(given.line) || null,
});

/** @param {any} given */
const sound = (given) => ({
  ...Object.fromEntries(
    ["number", "take", "time", "volume", "pan", "speed"].map((name) => [name, number(given[name])]),
  ),
  file: text(given.file),
  content: isBytes(given.content) ? given.content : null,
  playing: Boolean(given.playing),
  loop: Boolean(given.loop),
});

/** @param {any} given */
const result = (given) => ({
  ...given,
  ending: given.ending ? ending(given.ending) : undefined,
  printed: text(given.printed),
  sounds: list(given.sounds, MOST_SOUNDS).map(sound),
  bitmap: given.bitmap instanceof ImageBitmap ? given.bitmap : undefined,
  // The page would fetch a cursor such as `url(…)`.
  cursor: /^[a-z-]+$/.test(text(given.cursor)) ? text(given.cursor) : "",
  rate: number(given.rate),
  seconds: number(given.seconds),
});

/** @param {any} given */
function reply(given) {
  const saved = Object.entries(given.saved ?? {}).filter(
    ([path, content]) => isPathInside(path) && isBytes(content),
  );
  // A view of one byte can hold a far larger buffer, which would be stored with it.
  const size = saved.reduce((sum, [, content]) => sum + content.buffer.byteLength, 0);
  if (saved.length > MOST_SAVED_FILES || size > MOST_SAVED_BYTES) {
    const most = `${MOST_SAVED_FILES} files or ${MOST_SAVED_BYTES / 2 ** 20} MB`;
    throw new Error(`the game wrote more than ${most} at once`);
  }
  return {
    refusal: text(given.refusal),
    result: result(given.result ?? {}),
    saved: Object.fromEntries(saved),
    deleted: list(given.deleted, MOST_SAVED_FILES).filter(isPathInside),
    memory: number(given.memory),
  };
}

/** @type {Map<unknown, (value: any) => unknown>} */
const CHECKS = new Map(
  Object.entries({
    progress: (/** @type {any} */ { stage, loaded, total }) => ({
      stage: stage === "start" ? stage : "download",
      loaded: number(loaded),
      total: number(total),
    }),
    started: () => undefined,
    deadline: (/** @type {unknown} */ seconds) =>
      seconds === Infinity ? seconds : Math.min(number(seconds), LONGEST_DEADLINE),
    downloading: Boolean,
    reply,
    crashed: text,
    unavailable: text,
  }),
);

/**
 * @param {any} message @param {(news: any) => unknown} checkNews
 * @returns {{kind: string, value: unknown} | undefined}
 */
export function checkedMessage(message, checkNews) {
  const check = message?.kind === "news" ? checkNews : CHECKS.get(message?.kind);
  try {
    return check && { kind: message.kind, value: check(message.value) };
  } catch (error) {
    return { kind: "crashed", value: /** @type {Error} */ (error).message };
  }
}
