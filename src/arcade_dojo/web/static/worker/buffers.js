// Let WebGL read Python's arrays where they lie. Copying them out can take much of a frame.

/**
 * One of WebGL's methods, which also takes Python's bytes, arrays and memoryviews.
 * @param {any} gl @param {string} method
 */
export function takingBuffers(gl, method) {
  return (/** @type {any[]} */ ...values) => {
    const views = values.map((value) => value?.getBuffer?.());
    try {
      gl[method](...values.map((value, index) => views[index]?.data ?? value));
    } finally {
      views.forEach((view) => view?.release());
    }
  };
}
