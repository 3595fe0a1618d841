// Limits on Python's time and memory, kept from inside the worker.

const SIGALRM = 14;
const LOOK_EVERY = 64; // Python asks far more often than the clock needs reading

let deadline = Infinity;
let asked = 0;
let ceiling = Infinity;

/** Send Python an alarm signal after this long, and again each second. @param {number} seconds */
export function setAlarm(seconds) {
  deadline = performance.now() + seconds * 1000;
}

/** Do something whose time is not the program's. @template T @param {() => T} job */
export function offTheClock(job) {
  const began = performance.now();
  try {
    return job();
  } finally {
    deadline += performance.now() - began;
  }
}

/** @param {any} pyodide @param {number} extraBytes By how much its memory may grow. */
export function enforceLimits(pyodide, extraBytes) {
  // Pyodide expects memory shared with the page, which a static host does not allow. But all it
  // does is read element 0 between bytecodes, and a getter can look at the clock.
  pyodide.setInterruptBuffer({
    get 0() {
      if (++asked % LOOK_EVERY || performance.now() < deadline) return 0;
      setAlarm(1);
      return SIGALRM;
    },
    set 0(_) {},
  });

  // When memory refuses to grow, Python raises MemoryError.
  ceiling = pyodide._module.HEAPU8.length + extraBytes;
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > ceiling) throw new RangeError("over the limit");
    return grow.call(this, pages);
  };
}
