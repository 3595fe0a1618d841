// What lies over a paused game: hit boxes, trails, and the values of the sprite that is chosen.

import { fill, make } from "../dom.js";

/** @import { Path, Point, Sighting, Thing } from "dojo/replay/sighting.js" */

const NEAR = 8; // pixels by which a click may miss a small sprite

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {Point[]} points */
function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

export class Overlay {
  #drawing = /** @type {SVGSVGElement} */ (shape("svg", { "aria-hidden": "true" }));
  #values = make("div", { class: "values", role: "group", "aria-label": "The sprite’s values", tabindex: "0", translate: "no", hidden: "" });
  element = make("div", { class: "overlay", hidden: "" }, this.#drawing, this.#values);
  chooser = make("select", { "aria-label": "Sprite" });
  showsBoxes = true;
  /** @type {{thing: Thing, label: string, outline: Point[]}[]} In the order of drawing. */
  #things = [];
  /** The label of the chosen one, by which it is found again in another frame. */
  #chosen = "";
  /** @type {Sighting | undefined} */
  #sighting;
  /** @type {{before: Path[], after: Path[]} | undefined} */
  #trails;
  #size = { width: 1, height: 1 };

  constructor() {
    this.chooser.addEventListener("change", () => this.#choose(this.chooser.value));
    this.#drawing.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#drawing.getScreenCTM()?.inverse());
      this.#choose(this.#labelAt(x, y));
    });
    this.#list();
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {Sighting | undefined} sighting
   * @param {{before: Path[], after: Path[]} | undefined} trails
   */
  show({ width, height }, sighting, trails) {
    if (sighting === this.#sighting && trails === this.#trails) return;
    [this.#size, this.#sighting, this.#trails] = [{ width, height }, sighting, trails];
    /** @type {Map<string, number>} */
    const counts = new Map();
    this.#things = (sighting?.things ?? []).map((thing) => {
      const count = (counts.get(thing.name) ?? 0) + 1;
      counts.set(thing.name, count);
      return { thing, label: count > 1 ? `${thing.name} (${count})` : thing.name, outline: this.#inWindow(thing.outline, thing.camera) };
    });
    if (this.#things.length) this.#list();
    this.draw();
  }

  draw() {
    const chosen = this.#things.find(({ label }) => label === this.#chosen);
    const polygon = (/** @type {Point[]} */ outline, style = "box") => shape("polygon", { points: outline.join(" "), class: style });
    const boxes = shape("g", { class: "boxes" });
    fill(boxes, ...this.#things.map(({ thing, outline }) => this.showsBoxes && thing.isHitBox && polygon(outline)));
    const { before = [], after = [] } = this.#trails ?? {};
    this.#drawing.setAttribute("viewBox", `0 0 ${this.#size.width} ${this.#size.height}`);
    fill(this.#drawing, boxes, chosen && polygon(chosen.outline, "chosen"), ...before.flatMap((path) => this.#trail(path, "before")), ...after.flatMap((path) => this.#trail(path, "after")));
    this.#values.hidden = !chosen;
    if (!chosen) return;
    const { name, kind, values } = chosen.thing;
    const rows = values.flatMap(([key, value]) => [make("dt", {}, key), make("dd", {}, value)]);
    fill(this.#values, make("p", {}, make("b", {}, name), kind !== name && make("span", {}, ` ${kind}`)), make("dl", {}, ...rows));
    this.#values.dataset.side = boundsOf(chosen.outline).left < this.#size.width / 2 ? "right" : "left";
  }

  /** Names such as `player` come first, then the game's own classes, then plain sprites and shapes. */
  #list() {
    const rank = (/** @type {Thing} */ { name, kind }) => (!kind ? 3 : !name.includes("[") && name !== kind ? 0 : kind.includes("Sprite") ? 2 : 1);
    const inOrder = this.#things.toSorted((a, b) => rank(a.thing) - rank(b.thing) || a.label.localeCompare(b.label, "en", { numeric: true }));
    const labels = inOrder.map(({ label }) => label);
    fill(this.chooser, new Option("Choose a sprite", ""), ...labels.map((label) => new Option(label, label, false, label === this.#chosen)));
  }

  /** @param {string} label */
  #choose(label) {
    this.chooser.value = this.#chosen = label;
    this.draw();
  }

  /** The smallest thing at this place, or else one that is near it. @param {number} x @param {number} y */
  #labelAt(x, y) {
    const found = this.#things.map(({ label, outline }) => {
      const { left, right, top, bottom } = boundsOf(outline);
      return { label, distance: Math.max(0, left - x, x - right, top - y, y - bottom), area: (right - left) * (bottom - top) };
    });
    const near = found.filter(({ distance }) => distance <= NEAR).reverse();
    return near.sort((a, b) => a.distance - b.distance || a.area - b.area)[0]?.label ?? "";
  }

  /** @param {Point[]} points @param {number} camera @returns {Point[]} */
  #inWindow(points, camera) {
    const matrix = this.#sighting?.cameras[camera];
    if (!matrix) return [];
    const [a, b, c, d, e, f] = matrix;
    return points.map(([x, y]) => [a * x + c * y + e, this.#size.height - (b * x + d * y + f)]);
  }

  /** @param {Path} path @param {string} style */
  #trail(path, style) {
    const points = this.#inWindow(path.points, path.camera);
    if (!points.length) return [];
    const [cx, cy] = points[points.length - 1];
    const line = (/** @type {string} */ name) => shape("polyline", { points: points.join(" "), class: name });
    // A new path ends at its sprite, which a dot would hide.
    return [line("edge"), line(`trail ${style}`), style === "before" && shape("circle", { cx, cy, r: this.#size.width / 130 })];
  }
}
