// Go through a recorded call, a line at a time, forwards and back.

import { button, fill, make, prose } from "./dom.js";
import { colouredLines } from "./editor.js";
import { linesAround } from "./student-work/source.js";

/** @import { Recording, Step } from "dojo/types.js" */

/** @param {Step} step */
function narrate({ event, file, line, value, function: name }) {
  if (event === "line") return `Line ${line}${file === "exercise.py" ? "" : ` of \`${file}\``} runs next.`;
  return event === "return" ? `\`${name}\` returns \`${value}\`.` : `Line ${line} raises \`${value}\`.`;
}

/**
 * The variables, with those that the last line changed picked out.
 * @param {Step[]} steps
 * @param {number} index
 */
function variables(steps, index) {
  const step = steps[index];
  const last = steps.slice(0, index).findLast(({ depth }) => depth <= step.depth);
  const before = last?.depth === step.depth && last.event !== "return" ? new Map(last.variables) : undefined;
  return step.variables.map(([name, value]) => {
    const isNew = before && before.get(name) !== value;
    return make("div", isNew ? { class: "changed" } : {}, make("dt", {}, name), make("dd", {}, value));
  });
}

/**
 * @param {Recording} recording
 * @param {(file: string) => string} sourceOf A file as it was when the call was recorded.
 */
export function stepper({ call, steps, truncated }, sourceOf) {
  if (!steps.length) return prose("None of your lines ran in the check that failed, so there is nothing to step through.");
  const paths = [...new Set(steps.map(({ file }) => file))];
  const coloured = new Map(paths.map((path) => [path, colouredLines(sourceOf(path))]));
  const listing = make("pre", { class: "listing" });
  const values = make("dl", { class: "variables", translate: "no", "aria-label": "Variables" });
  const story = make("div", { class: "story", role: "status" });
  const printed = make("pre", { class: "printed" });
  const count = make("span", { class: "aside" });
  const slider = make("input", { type: "range", min: "0", max: String(steps.length - 1), value: "0", "aria-label": "Step" });

  /** @param {number} wanted */
  const show = (wanted) => {
    const index = Math.min(Math.max(wanted, 0), steps.length - 1);
    const step = steps[index];
    const row = (/** @type {number} */ line) =>
      make("div", line === step.line ? { class: "now", "aria-current": "step" } : {}, make("i", {}, String(line)), coloured.get(step.file)?.[line - 1]);
    slider.value = String(index);
    fill(listing, ...linesAround(sourceOf(step.file), step.line).map(row));
    fill(values, ...variables(steps, index));
    fill(count, `${index + 1} of ${steps.length}`);
    const isCut = truncated && index === steps.length - 1;
    fill(story, prose(narrate(step)), isCut && prose("The recording stops here, but the call went on. Does a loop never end?"));
    fill(printed, steps.slice(0, index + 1).map((each) => each.printed).join(""));
    printed.hidden = !printed.textContent;
  };

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  const back = button("Back", () => show(slider.valueAsNumber - 1));
  const forward = button("Forward", () => show(slider.valueAsNumber + 1));
  show(0);
  return make(
    "div",
    { class: "stepper", role: "group", "aria-label": "The failed call, line by line" },
    !!call && make("p", {}, make("code", {}, call)),
    make("div", { class: "actions" }, back, forward, slider, count),
    story,
    make("div", { class: "panes" }, listing, values),
    printed,
  );
}
