// How one text differs from another, and how two edits of one text are both kept.

/**
 * The one replacement that turns `before` into `after`.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) from += 1;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/**
 * The text with both edits in it. Where they overlap, what each one typed is kept.
 * @param {string} before
 * @param {string} first
 * @param {string} second
 */
export function withBoth(before, first, second) {
  if (first === second) return first;
  const [a, b] = [difference(before, first), difference(before, second)].sort((x, y) => x.from - y.from);
  return before.slice(0, a.from) + a.insert + before.slice(a.to, b.from) + b.insert + before.slice(Math.max(a.to, b.to));
}
