// The sound maker: start from a kind of sound, and shape it with a few sliders.

import { button, make } from "book/dom.js";
import { choices, codeBox, mount, row } from "./controls.js";
import { undoHistory } from "./history.js";
import { listener } from "./listening.js";
import { soundLine } from "./python-lines.js";
import { PRESETS, samplesFrom, settingsOf, SLIDERS, WAVES, wavFrom } from "./synth.js";

/** @import { Bytes, SoundOptions, Tool } from "./types.js" */

const BARS = 120;
const FIRST_SLIDER = 2; // its place in the settings
const NOT_MADE_HERE = "This sound was not made here, so it has no sliders. If you choose a kind of sound above, the new sound replaces this one.";

/** @param {HTMLElement} element @param {SoundOptions} options @returns {Tool} */
export function mountSoundMaker(element, { name, path, bytes, onChange, onInsert }) {
  let settings = settingsOf(bytes);
  const root = make("div", { class: "tool", role: "group", "aria-label": "Sound maker" });
  const problem = make("p", { class: "tool-problem", role: "alert" });
  const speaker = listener(() => (problem.textContent = "This browser cannot play the file."));
  const history = undoHistory(root, bytes, use);
  const [foreign, size, code] = [make("p", {}, NOT_MADE_HERE), make("span", { class: "tool-gap" }), codeBox()];
  const bars = Array.from({ length: BARS }, () => make("i"));
  const waveform = make("div", { class: "tool-waveform", role: "img", "aria-label": "The sound's loudness, from start to end" }, ...bars);

  const waves = choices("Wave", "tool-words", (/** @type {number} */ wave) => settings && change(settings.with(1, wave)));
  WAVES.forEach((wave, n) => waves.add(n, wave, wave));
  const sliders = SLIDERS.map(({ name: label, min, max }, n) => {
    const [input, value] = [make("input", { type: "range", min, max }), make("span", { "aria-hidden": "true" })];
    const moved = () => (settings ?? []).with(FIRST_SLIDER + n, input.valueAsNumber);
    input.addEventListener("input", () => show(moved()));
    input.addEventListener("change", () => change(moved()));
    return { input, value, element: make("label", { class: "tool-slider" }, make("span", {}, label), input, value) };
  });
  const vary = button("Vary it", () => settings && change(varied(settings)));
  const shaping = make("div", { class: "tool-shaping" }, row(waves.element, make("span", { class: "tool-gap" }), vary), ...sliders.map((each) => each.element));

  /** @param {number[] | undefined} shown */
  function show(shown) {
    waveform.hidden = shaping.hidden = !shown;
    foreign.hidden = Boolean(shown);
    size.textContent = `${Math.ceil(bytes.length / 1000)} kB`;
    if (!shown) return;
    waves.select(shown[1]);
    sliders.forEach(({ input, value }, n) => (input.value = value.textContent = `${shown[FIRST_SLIDER + n]}`));
    const samples = samplesFrom(shown);
    bars.forEach((bar, n) => {
      const part = samples.subarray((n * samples.length) / BARS, ((n + 1) * samples.length) / BARS);
      bar.style.height = `${Math.max(...part.map(Math.abs)) / 220}%`;
    });
  }

  /** @param {Bytes} next */
  function use(next) {
    bytes = next;
    problem.textContent = "";
    show((settings = settingsOf(bytes)));
    speaker.play(bytes);
    onChange(bytes);
  }

  /** @param {number[]} next */
  function change(next) {
    if (`${next}` === `${settings}`) return speaker.play(bytes);
    use(wavFrom(next));
    history.record(bytes);
  }

  code.textContent = soundLine(name, path);
  const kinds = Object.entries(PRESETS).map(([kind, preset]) => button(kind, () => change(preset)));
  root.append(
    make("div", { class: "tool-kinds", role: "group", "aria-label": "Kind of sound" }, ...kinds),
    waveform,
    foreign,
    row(button("Play sound", () => speaker.play(bytes), "primary"), size, ...history.buttons),
    problem,
    shaping,
    make("div", { class: "tool-use" }, code, ...(onInsert ? [button("Add to my code", () => onInsert(soundLine(name, path)))] : [])),
  );
  show(settings);
  return mount(element, root, speaker.stop);
}

/** A sound of the same kind, and no louder. @param {number[]} settings */
function varied(settings) {
  const moved = SLIDERS.map(({ name, min, max }, n) => {
    const value = settings[FIRST_SLIDER + n];
    if (name === "Volume" || value === 0) return value;
    return Math.max(min, Math.min(max, Math.round(value + (Math.random() - 0.5) * (max - min) * 0.2)));
  });
  return [...settings.slice(0, FIRST_SLIDER), ...moved];
}
