// Put Python back exactly as it was, which does for a worker what a fork does on the desktop.
//
// All of Python's state is in its WebAssembly memory, so a copy of that is nearly enough. The rest
// is Pyodide's table of the JavaScript objects that Python holds, and the files that are open.
// This reaches into Pyodide, as its own snapshots do, which is one reason why its version is pinned.

/** @param {(index: number) => unknown} entryAt Throws past the end of a WebAssembly table. */
export function entries(entryAt) {
  const found = [];
  try {
    for (;;) found.push(entryAt(found.length));
  } catch {
    return found;
  }
}

/**
 * Call this, and the function that it returns, only while no Python is running.
 * @param {any} pyodide
 * @returns {() => void} Goes back to this moment.
 */
export function bookmark(pyodide) {
  const { _module: core, FS } = pyodide;
  // A finalizer would free a Python object that going back has already unmade.
  core.finalizationRegistry = { register() {}, unregister() {} };
  const memory = core.HEAPU8.slice();
  const held = entries(core.__hiwire_get);
  const places = /** @type {Map<unknown, number>} Where each object is in that table. */ (
    entries(core.__hiwire_immortal_get).find((each) => each instanceof Map)
  );
  const placesThen = [...places];
  const streams = [...FS.streams];
  const folder = FS.cwd();

  return () => {
    core.HEAPU8.set(memory);
    entries(core.__hiwire_get).forEach((_, index) => core.__hiwire_set(index, held[index] ?? null));
    places.clear();
    for (const [object, place] of placesThen) places.set(object, place);
    FS.streams.splice(0, Infinity, ...streams);
    streams.forEach((stream, number) => stream && (stream.fd = number));
    FS.chdir(folder);
  };
}
