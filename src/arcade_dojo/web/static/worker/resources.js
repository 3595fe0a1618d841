// Arcade's own pictures, sounds, maps and fonts. Each is in Python's file system from the start,
// with its true size, and its contents are fetched when it is first read. See resources.py.

const INDEX = "/library/arcade/resources/on-demand.json";
const EIO = 29; // Emscripten's number for a read that failed
// Arcade's maps are made of these pictures.
const IN_MAPS = ["images/items/", "images/tiles/", "images/spritesheets/", "images/space_shooter/"];

/** @param {any} fs @returns {Record<string, [string, number][]>} The paths and sizes that each file joins. */
const indexIn = (fs) => (fs.analyzePath(INDEX).exists ? JSON.parse(fs.readFile(INDEX, { encoding: "utf8" })) : {});

/** @param {string} word */
const bare = (word) => word.toLowerCase().replace(/[^a-z\d]/g, "");

/**
 * The files that hold what a game names, for a worker that cannot fetch them while Python waits.
 * A name that the game completes as it runs, such as f":resources:sounds/hit{n}.wav", counts as
 * every resource that begins so.
 * @param {any} fs @param {import("../types.js").Files} files
 */
export function resourcesNamedIn(fs, files) {
  const text = Object.entries(files)
    .filter(([name]) => /\.(py|json|tmj|tsj|tmx|tsx|txt|toml)$/i.test(name))
    .map(([, given]) => (typeof given === "string" ? given : new TextDecoder().decode(given)))
    .join("\n");
  if (!text.includes("resources") && !/:(assets|system):/.test(text)) return [];
  const found = (/** @type {RegExp} */ pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const starts = found(/:(?:resources|assets|system):\/?([\w./-]+)/g);
  if (starts.some((start) => start.startsWith("tiled_maps"))) starts.push(...IN_MAPS);
  // Such as "coinGold.png" alone, and `arcade.resources.image_coin_gold`.
  const stems = new Set([...found(/\b(\w+)\.(?:png|jpg|wav|ogg|mp3)\b/g), ...found(/\b(?:image|sound|music)_(\w+)/g)].map(bare));
  const isNamed = (/** @type {string} */ path) => {
    const inside = path.split("/").slice(3).join("/");
    return starts.some((start) => inside.startsWith(start)) || stems.has(bare(path.replace(/.*\/|\.\w+$/g, "")));
  };
  return Object.entries(indexIn(fs))
    .filter(([, members]) => members.some(([path]) => isNamed(path)))
    .map(([name]) => name);
}

/**
 * @param {any} fs Emscripten's file system.
 * @param {(name: string) => Uint8Array | undefined} download
 */
export function offerResources(fs, download) {
  for (const [name, members] of Object.entries(indexIn(fs))) {
    const nodes = members.map(([path, size]) => {
      fs.mkdirTree(`/library/${path.slice(0, path.lastIndexOf("/"))}`);
      return Object.assign(fs.create(`/library/${path}`), { usedBytes: size });
    });
    const usual = nodes[0].stream_ops;
    let isFetched = false;
    const read = (/** @type {unknown[]} */ ...values) => {
      if (!isFetched) {
        const content = download(name);
        if (!content) throw new fs.ErrnoError(EIO);
        let at = 0;
        for (const node of nodes) node.contents = content.subarray(at, (at += node.usedBytes));
        isFetched = true;
      }
      return usual.read(...values);
    };
    for (const node of nodes) node.stream_ops = { ...usual, read };
  }
}
