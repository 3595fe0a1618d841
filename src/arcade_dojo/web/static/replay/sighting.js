// What sightings.py saw in a frame. The game may be a stranger's, so only numbers and text get through.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{name: string, kind: string, camera: number, isHitBox: boolean, outline: Point[], values: string[][]}} Thing */
/** @typedef {{camera: number, points: Point[], frames: number[]}} Path */
/** @typedef {{cameras: number[][], things: Thing[], paths: Path[]}} Sighting */

const MOST_TRAILS = 3; // of each run
const SHORTEST_TRAIL = 20; // pixels across

/** @param {unknown} value @returns {any[]} */
const list = (value, most = 1000) => (Array.isArray(value) ? value.slice(0, most) : []);
/** @param {any} value @returns {number} */
const number = (value) => (Number.isFinite(value) ? value : 0);
/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value.slice(0, 80) : "");

/** @param {unknown} values @param {number} size */
function groups(values, size) {
  const numbers = list(values, 200 * size).map(number);
  return Array.from({ length: Math.floor(numbers.length / size) }, (_, n) => numbers.slice(n * size, (n + 1) * size));
}

/** @param {unknown} json @returns {Sighting} */
export function readSighting(json) {
  let seen;
  try {
    // Python writes these words for a number that has run away, and they are not JSON.
    seen = JSON.parse(String(json).replace(/(?<=[[ ])(NaN|-?Infinity)(?=[,\]])/g, "0"));
  } catch {
    seen = {};
  }
  return {
    cameras: list(seen?.cameras).map((matrix) => groups(matrix, 6)[0] ?? [1, 0, 0, 1, 0, 0]),
    things: list(seen?.things).map((thing) => ({
      name: text(thing?.name),
      kind: text(thing?.kind),
      camera: number(thing?.camera),
      isHitBox: Boolean(thing?.isHitBox),
      outline: groups(thing?.outline, 2).map(([x, y]) => [x, y]),
      values: list(thing?.values, 30).map((pair) => list(pair, 2).map(text)),
    })),
    paths: list(seen?.paths, 200).map((path) => {
      const steps = groups(path?.points, 3);
      return { camera: number(path?.camera), frames: steps.map(([frame]) => frame), points: steps.map(([, x, y]) => [x, y]) };
    }),
  };
}

/** @param {Path} path */
function extent({ points }) {
  const across = (/** @type {number} */ axis) => Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  return Math.max(across(0), across(1));
}

/**
 * The paths that the other run does not have. Those that part first come first, since they show
 * the change itself, and the later ones only what followed from it.
 * @param {Path[]} paths @param {Path[]} others
 */
export function differing(paths, others) {
  const steps = (/** @type {Path} */ { points, frames }) => points.map((point, n) => `${frames[n]} ${point.map(Math.round)}`);
  const shared = new Set(others.flatMap(steps));
  return paths
    .map((path) => ({ path, parts: path.frames[steps(path).findIndex((step) => !shared.has(step))], size: extent(path) }))
    .filter(({ parts, size }) => parts !== undefined && size >= SHORTEST_TRAIL)
    .sort((a, b) => a.parts - b.parts || b.size - a.size)
    .filter(({ size }, _, [first]) => size >= first.size / 2) // not the dust that it kicks up
    .slice(0, MOST_TRAILS)
    .map(({ path }) => path);
}
