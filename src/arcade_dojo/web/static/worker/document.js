// pyglet expects a page, and a worker has none. This is as much of one as it touches.

const nothing = () => {};
const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);
const { fonts } = /** @type {{fonts: FontFaceSet}} */ (/** @type {unknown} */ (self));

/** @type {Canvas[]} The canvases of Arcade's windows, oldest first. */
let windows = [];

/** pyglet loses a letter that lies wholly below the line, such as _. @param {any} context */
function forLetters(context) {
  context.measureText = (/** @type {string} */ text) => {
    const metrics = Object.getPrototypeOf(context).measureText.call(context, text);
    const value = Math.max(1, metrics.actualBoundingBoxAscent);
    return Object.defineProperty(metrics, "actualBoundingBoxAscent", { value });
  };
  return context;
}

class Canvas extends OffscreenCanvas {
  style = { cursor: "default", visibility: "visible", setProperty: nothing };
  setAttribute = nothing;
  addEventListener = nothing; // player.js sends the events, through Python
  removeEventListener = nothing;
  focus = nothing;
  requestFullscreen = nothing;
  requestPointerLock = nothing;
  exitPointerLock = nothing;
  /** @type {WebGL2RenderingContext | null} */
  gl = null;

  getBoundingClientRect() {
    return { left: 0, top: 0, width: this.width, height: this.height };
  }

  /** @param {any} kind @param {any} [options] @returns {any} */
  getContext(kind, options) {
    if (kind !== "webgl2")
      return forLetters(super.getContext(kind, { willReadFrequently: true }));
    // A desktop window is opaque, whatever alpha a game leaves in it.
    this.gl = super.getContext("webgl2", { ...options, alpha: false, antialias: false });
    if (!this.gl) throw new Error("this browser has no WebGL 2");
    // Arcade refuses to start without this, which many phones lack. mends.py does without it.
    const getExtension = this.gl.getExtension.bind(this.gl);
    /** @type {any} */ (this.gl).getExtension = (/** @type {string} */ name) =>
      getExtension(name) ?? (name === "OES_texture_float_linear" ? {} : null);
    windows.push(this);
    return this.gl;
  }
}

/** pyglet tells whether a font exists from the width of some text in a hidden element. */
class Element {
  style = { fontSize: "", fontFamily: "" };
  textContent = "";

  get offsetWidth() {
    ruler.font = `${this.style.fontSize} ${this.style.fontFamily}`;
    return ruler.measureText(this.textContent).width;
  }
}

/** Call this after Pyodide has started, or it would take the worker for a page. */
export function pretendToBeAPage() {
  const parent = { appendChild: nothing };
  let lookUps = 0;
  Object.assign(self, {
    window: self,
    devicePixelRatio: 1,
    screen: { width: 1920, height: 1080 },
    document: {
      fonts,
      head: parent,
      body: parent,
      /** @param {string} tag */
      createElement: (tag) => (tag === "canvas" ? new Canvas(1, 1) : new Element()),
      // Each window looks twice: for a canvas to reuse, and then for the one that it made.
      getElementById: () => lookUps++ % 2,
      exitFullscreen: nothing,
    },
    ResizeObserver: class {
      observe = nothing;
      disconnect = nothing;
    },
  });
}

/** Give back the graphics memory and the fonts that the last program took. */
export function closeWindows() {
  for (const canvas of windows) canvas.gl?.getExtension("WEBGL_lose_context")?.loseContext();
  windows = [];
  fonts.clear();
}

/** Whether the browser took a window's graphics away, after which it draws nothing. */
export function graphicsWereLost() {
  return windows.some((canvas) => canvas.gl?.isContextLost());
}

/** @type {boolean | undefined} */
let canDraw;

export function hasWebGL() {
  if (canDraw === undefined) {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    canDraw = Boolean(gl);
  }
  return canDraw;
}
