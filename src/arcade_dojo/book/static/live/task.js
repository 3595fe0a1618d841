// A task's card: its editor, its buttons, and what the last check said.

import { comparison } from "./comparison.js";
import { button, carefulButton, fill, find, make, prose, reason, say } from "./dom.js";
import { Editor, LEAVING } from "./editor.js";
import { openFiles } from "./files.js";
import { check, dojo, verdictListeners, waiting, warm } from "./python.js";
import { stepper } from "./stepper.js";
import * as store from "./student-work/store.js";
import { stampOf, ticks } from "./student-work/ticks.js";
import { undoable } from "./undo.js";
import { describeVerdict, REFUSED, whoseLine, withPageAdvice } from "./verdict.js";
import * as work from "./student-work/work.js";

/** @import { Files } from "dojo/types.js" */
/** @import { Chapter, Task } from "./course.js" */
/** @import { Checked } from "./python.js" */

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

/** @param {Chapter} chapter */
const standingOf = (chapter) => ({ stamp: stampOf(chapter), ticks: ticks(chapter) });
/** @typedef {ReturnType<typeof standingOf>} Standing */

class TaskCard {
  #badge = make("span", { class: "badge" });
  #verdict = make("div", { class: "verdict", role: "status" });
  #steps = make("div");
  #pictures = make("div");
  /** @type {{status: string, stamp: string} | undefined} What this page last found, and of which work. */
  #last;
  #isChecking = false;
  #absence;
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
      onEdit: (text, before) => work.editCard(chapter, task, text, before),
      onFocus: () => warm(chapter),
      action,
    });
    const reset = () => undoable(`Task ${task.number} is back to its stand-in.`, () => work.resetCard(chapter, task));
    this.reset = carefulButton("Reset", () => this.editor.text !== work.standIn(chapter, task) && reset(), "quiet");
    const keys = make("span", { class: "aside keys" }, `Ctrl+Enter checks. ${LEAVING}`);
    const actions = make("div", { class: "actions" }, action, this.reset, keys);
    find("header", element).append(this.#badge);
    this.#absence = make("div", { class: "aside" }, prose(`Your \`exercise.py\` has no \`${task.function}\`. Edit this stand-in, and it will be added.`));
    // The editor has these words too, but there they are code, which a browser does not translate.
    const brief = find(".brief", element);
    const words = [...brief.children].filter((child) => !child.matches(".highlight, .where"));
    const instructions = make("details", { class: "instructions" }, make("summary", {}, "The task in words"), ...words);
    brief.replaceWith(this.#absence, this.editor.element, actions, this.#verdict, this.#steps, this.#pictures, instructions);
  }

  /**
   * @param {number[]} lineNumbers
   * @param {Standing} standing
   */
  refresh(lineNumbers, standing) {
    const { chapter, task } = this;
    const [own, standIn] = [work.card(chapter, task), work.standIn(chapter, task)];
    const text = own ?? standIn;
    if (text !== this.editor.text) this.#clear(); // reset, opened, or edited somewhere else
    this.editor.show(text);
    this.editor.numberAs(lineNumbers);
    this.reset.hidden = text === standIn && this.reset !== document.activeElement;
    this.#absence.hidden = own !== undefined;
    this.#showStatus(standing);
  }

  /** @param {Standing} [standing] */
  #showStatus({ stamp, ticks } = standingOf(this.chapter)) {
    const [tick, last] = [ticks[this.task.id], this.#last];
    const isFresh = last?.stamp === stamp;
    const status = this.#isChecking ? "checking" : isFresh ? last.status : (tick ?? (last && "stale"));
    if (status) this.element.dataset.status = status;
    else delete this.element.dataset.status;
    this.element.classList.toggle("stale", !this.#isChecking && !isFresh);
    say(this.#badge, status === "passed" ? "✓ Passed" : tick === "stale" ? "Passed earlier. Check again" : "");
    this.#badge.classList.toggle("passed", status === "passed");
  }

  #clear() {
    this.#checks += 1;
    this.#isChecking = false;
    [this.#verdict, this.#steps, this.#pictures].forEach((part) => fill(part));
  }

  /** @param {Checked} checked A check that was asked for elsewhere. */
  overhear(checked) {
    const { verdict, stamp } = checked;
    const { status } = verdict.tasks[this.task.number - 1];
    // A file that cannot run says nothing of this task, and one card is enough to say why.
    if (this.#isChecking || verdict.error.length || (this.#last?.stamp === stamp && this.#last.status === status)) return;
    const staysOnShow = this.#verdict.hasChildNodes() && this.#last?.status === status;
    this.#clear();
    this.editor.mark(undefined);
    if (staysOnShow) this.#show(checked);
    this.#last = { status, stamp };
    this.#showStatus();
  }

  async #check() {
    const { chapter } = this;
    const stamp = stampOf(chapter);
    this.#clear();
    const turn = this.#checks;
    this.#isChecking = true;
    this.#showStatus();
    fill(this.#verdict, waiting("Checking…"));
    try {
      const checked = await check(chapter);
      if (turn !== this.#checks) return;
      const { status, mistake } = this.#show(checked);
      this.#last = { status, stamp };
      if (!checked.verdict.error.length && mistake !== REFUSED) this.#follow(checked, status === "failed", turn);
    } catch (error) {
      if (turn !== this.#checks) return;
      this.#last = { status: "not_checked", stamp };
      fill(this.#verdict, make("p", { class: "outcome" }, "Not checked"), prose(reason(error)));
    }
    this.#isChecking = false;
    this.#showStatus();
  }

  /**
   * What comes after the verdict: the line that one small edit would mend, and then the pictures.
   * @param {Checked} checked @param {boolean} hasFailed @param {number} turn
   */
  async #follow({ verdict, files, stamp }, hasFailed, turn) {
    const { chapter, task } = this;
    const suspect = hasFailed ? await dojo.suspect(chapter.name, files, task.id).catch(() => null) : null;
    if (turn !== this.#checks) return;
    if (suspect && stamp === stampOf(chapter)) {
      const { line, sentence } = suspect;
      const go = button(`Go to line ${line}`, () => goToLine(chapter, chapter.exercise, line), "quiet");
      this.#verdict.append(make("div", { class: "suspect" }, prose(sentence), go));
      this.editor.mark(work.exercise(chapter).lineNumbers[task.id].indexOf(line) + 1);
    }
    fill(this.#pictures, comparison(chapter, task, files, verdict));
  }

  /** @param {Checked} checked */
  #show({ verdict, files, stamp }) {
    const { chapter, task } = this;
    const numbers = stamp === stampOf(chapter) ? work.exercise(chapter).lineNumbers[task.id] : [];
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
    return result;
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
    const [{ lineNumbers }, standing] = [work.exercise(chapter), standingOf(chapter)];
    cards.forEach((card, id) => card.refresh(lineNumbers[id], standing));
  });
  verdictListeners.push((checked) => checked.chapter === chapter && cards.forEach((card) => card.overhear(checked)));
}
