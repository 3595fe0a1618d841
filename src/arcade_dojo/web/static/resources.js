// Arcade's own pictures, sounds, maps and fonts. Each is in Python's file system from the start,
// with its true size, and its contents are fetched when it is first read. See resources.py.

const INDEX = "/library/arcade/resources/on-demand.json";
const EIO = 29; // Emscripten's number for a read that failed

/**
 * @param {any} fs Emscripten's file system.
 * @param {(name: string) => Uint8Array | undefined} download
 */
export function offerResources(fs, download) {
  if (!fs.analyzePath(INDEX).exists) return;
  /** @type {Record<string, [string, number][]>} The paths and sizes of what each file joins. */
  const index = JSON.parse(fs.readFile(INDEX, { encoding: "utf8" }));
  for (const [name, members] of Object.entries(index)) {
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
