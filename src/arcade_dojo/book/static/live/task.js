// A task's card: its editor, its buttons, and what the last check said.

import { comparison } from "./comparison.js";
import { button, carefulButton, fill, find, make, prose, reason } from "./dom.js";
import { Editor, LEAVING } from "./editor.js";
import { openFiles } from "./files.js";
import { check, dojo, verdictListeners, waiting, warm } from "./python.js";
import { stepper } from "./stepper.js";
import * as store from "./store.js";
import { undoable } from "./undo.js";
import { describeVerdict, whoseLine, withPageAdvice } from "./verdict.js";
import * as work from "./work.js";

/** @import { Files, TaskVerdict, Verdict } from "dojo/types.js" */
/** @import { Chapter, Task } from "./course.js" */

/** @type {Map<string, TaskCard>} */
const cards = new Map();

/**
 * Go to a line: in the card that holds it, or else in the whole file.
 * @param {Chapter} chapter
 * @param {string} path
 * @param {number} number
 */
export function goToLine(chapter, path, number) {
  const holder = work.cardAt(chapter, path, number);
  const card = holder && cards.get(holder.task.id);
  if (card) card.editor.goTo(holder.line);
  else openFiles(chapter, path, number);
}

class TaskCard {
  #badge = make("span", { class: "badge" });
  #absence = make("div", { class: "aside" });
  #verdict = make("div", { class: "verdict", role: "status" });
  #steps = make("div");
  #pictures = make("div");
  /** @type {string | undefined} The text that the verdict on show is about. */
  #checkedText;
  #checks = 0; // only the latest check's answers are shown

  /**
   * @param {HTMLElement} element
   * @param {Chapter} chapter
   * @param {Task} task
   */
  constructor(element, chapter, task) {
    this.element = element;
    this.chapter = chapter;
    this.task = task;
    const action = button("Check", () => this.#check(), "primary");
    this.editor = new Editor({
      text: "",
      label: `Your code for task ${task.number}, ${task.function}`,
      onEdit: (text) => work.editCard(chapter, task, text),
      onFocus: () => warm(chapter),
      action,
    });
    const reset = () => undoable(`Task ${task.number} is back to its stand-in.`, () => work.resetCard(chapter, task));
    this.reset = carefulButton("Reset", () => this.editor.text !== work.standIn(chapter, task) && reset(), "quiet");
    const keys = make("span", { class: "aside keys" }, `Ctrl+Enter checks. ${LEAVING}`);
    const actions = make("div", { class: "actions" }, action, this.reset, keys);
    find("header", element).append(this.#badge);
    find(".brief", element).replaceWith(this.#absence, this.editor.element, actions, this.#verdict, this.#steps, this.#pictures);
  }

  /** @param {number[]} lineNumbers */
  refresh(lineNumbers) {
    const { chapter, task, element } = this;
    const [own, standIn] = [work.card(chapter, task), work.standIn(chapter, task)];
    const text = own ?? standIn;
    if (text !== this.editor.text) this.#clear(); // reset, opened, or edited somewhere else
    this.editor.show(text);
    this.editor.numberAs(lineNumbers);
    this.reset.hidden = text === standIn && this.reset !== document.activeElement;
    const absence = `Your exercise.py has no \`${task.function}\`. Edit this stand-in, and it will be added.`;
    fill(this.#absence, own === undefined && prose(absence));
    const passed = work.passedCards(chapter)[task.id];
    if (passed === text) element.dataset.status ??= "passed";
    fill(this.#badge, passed === text ? "✓ Passed" : passed !== undefined && "Edited since it passed");
    this.#badge.classList.toggle("passed", passed === text);
    element.classList.toggle("stale", this.#checkedText !== undefined && this.#checkedText !== text);
  }

  #clear() {
    this.#checks += 1;
    this.#checkedText = undefined;
    delete this.element.dataset.status;
    [this.#verdict, this.#steps, this.#pictures].forEach((part) => fill(part));
  }

  /** @param {TaskVerdict} result What a check that was asked for elsewhere found of this task. */
  overhear(result) {
    const { status } = this.element.dataset;
    if (status === "checking" || status === result.status) return;
    this.#clear();
    this.editor.mark(undefined);
    this.element.dataset.status = result.status;
  }

  async #check() {
    const { chapter, element } = this;
    const files = work.allFiles(chapter);
    const [text, numbers] = [this.editor.text, work.exercise(chapter).lineNumbers[this.task.id]];
    this.#clear();
    const turn = this.#checks;
    element.dataset.status = "checking";
    element.classList.remove("stale");
    fill(this.#verdict, waiting("Checking…"));
    try {
      const verdict = await check(chapter);
      if (turn !== this.#checks) return;
      this.#checkedText = text;
      element.classList.toggle("stale", text !== this.editor.text);
      this.#show(verdict, files, text === this.editor.text ? numbers : []);
    } catch (error) {
      if (turn !== this.#checks) return;
      element.dataset.status = "not_checked";
      fill(this.#verdict, make("p", { class: "outcome" }, "Not checked"), prose(reason(error)));
    }
  }

  /**
   * @param {Verdict} verdict
   * @param {Files} files
   * @param {number[]} numbers
   */
  #show(verdict, files, numbers) {
    const { chapter, task } = this;
    const result = withPageAdvice(verdict.tasks[task.number - 1], task, String(files[chapter.exercise]));
    const line = result.status === "failed" || verdict.error.length ? result.line : null;
    const path = work.pathOf(chapter, result.file);
    this.editor.mark(line && path === chapter.exercise ? numbers.indexOf(line) + 1 : undefined);
    const place = path === chapter.exercise ? `line ${line}` : `${result.file}, line ${line}`;
    const waitedFor = result.status === "blocked" && !verdict.error.length ? result.waits_for : [];
    const tools = [
      result.steppable && button("Step through", () => this.#step(files)),
      !!line && path in { ...chapter.originals, ...files } && button(`Go to ${place}`, () => goToLine(chapter, path, line), "quiet"),
      ...waitedFor.map((number) => button(`Go to task ${number}`, () => cards.get(chapter.tasks[number - 1].id)?.editor.goTo(1), "quiet")),
    ];
    fill(this.#verdict, ...describeVerdict(verdict, result, whoseLine(chapter, task, path, line), tools));
    this.element.dataset.status = result.status;
    if (!verdict.error.length) fill(this.#pictures, comparison(chapter, task, files, verdict));
  }

  /** @param {Files} files */
  async #step(files) {
    const wait = waiting("Recording the call…");
    fill(this.#steps, wait);
    try {
      const { chapter, task } = this;
      const sources = { ...chapter.originals, ...files };
      const view = stepper(await dojo.step(chapter.name, files, task.id), (name) => String(sources[work.pathOf(chapter, name)] ?? ""));
      if (!wait.isConnected) return;
      wait.replaceWith(view);
      view.querySelector("input")?.focus();
    } catch (error) {
      wait.replaceWith(prose(reason(error)));
    }
  }
}

/** @param {Chapter} chapter */
export function setUpTasks(chapter) {
  for (const task of chapter.tasks) {
    const element = document.getElementById(`task-${task.id}`);
    if (element) cards.set(task.id, new TaskCard(element, chapter, task));
  }
  store.watch(() => {
    const { lineNumbers } = work.exercise(chapter);
    cards.forEach((card, id) => card.refresh(lineNumbers[id]));
  });
  verdictListeners.push((checked, { tasks, error }) => {
    if (checked === chapter && !error.length) tasks.forEach((result) => cards.get(result.id)?.overhear(result));
  });
}
