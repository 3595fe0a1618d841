// The Files dialog: the whole of exercise.py, the given modules, files of their own, earlier versions.

import { pictureOf } from "./comparison.js";
import { libraries, statuses } from "./course.js";
import { button, carefulButton, fileButton, fill, make, prose, reason, say } from "./dom.js";
import { Editor, LEAVING } from "./editor.js";
import { announce } from "./notice.js";
import { check, waiting, warm } from "./python.js";
import * as store from "./student-work/store.js";
import { stampOf } from "./student-work/ticks.js";
import { bytesOf, contentOf } from "./transfer.js";
import { undoable } from "./undo.js";
import { describeScore, staleNote } from "./verdict.js";
import * as work from "./student-work/work.js";

/** @import { Chapter } from "./course.js" */

const MODULE_NAME = /^[A-Za-z_]\w*\.py$/;
const COURSE_NAME = /^(test_.*|conftest|figures|given|__init__)\.py$/i;
const NOT_FOR_A_GAME = /^\.|[:*?"<>|\\]|(~|\.(pyc|zip|ipynb|tmp|swp|bak))$/i; // course/work.py would leave it behind

/** @param {string} path */
const nameOf = (path) => path.replace(/^chapters\/[^/]+\/(given\/)?/, "");

class FilesDialog {
  #list = make("div");
  #history = make("div");
  #heading = make("div", { class: "actions" });
  #content = make("div", { class: "content" });
  #verdict = make("div", { class: "verdict", role: "status", tabindex: "0" });
  #saving = make("span", { class: "aside" });
  #action = button("Check all", () => this.#check(), "primary");
  /** @type {Editor | undefined} */
  #editor;
  #checkedWork = ""; // the stamp of what the verdict on show is about

  /** @param {Chapter} chapter */
  constructor(chapter) {
    this.chapter = chapter;
    this.path = chapter.exercise;
    const name = make("input", { "aria-label": "A new module's name", placeholder: "helpers.py", translate: "no", autocapitalize: "off", maxlength: "60", required: "" });
    const form = make("form", { class: "actions" }, name, make("button", { class: "button" }, "Create"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#create(name.value.trim())) form.reset();
    });
    const adder = fileButton("Add a picture or sound", (file) => this.#add(file));
    /** @type {HTMLDialogElement} */
    this.element = make(
      "dialog",
      { class: "files", "aria-label": "Files" },
      make("header", { class: "actions" }, make("b", {}, `Chapter ${chapter.number}’s files`), this.#saving, button("Close", () => this.element.close())),
      make("div", { class: "file-list" }, this.#list, form, ...adder, this.#history),
      make("div", { class: "open-file" }, this.#heading, this.#content, this.#verdict),
    );
    this.element.addEventListener("close", () => {
      const notice = this.element.querySelector(".notice");
      if (notice) document.body.append(notice);
    });
    document.body.append(this.element);
    store.watch(() => this.element.open && this.#refresh());
  }

  /**
   * @param {string} path
   * @param {number} [line]
   */
  open(path, line) {
    if (!this.element.open) this.element.showModal();
    this.path = path;
    const content = work.file(path) ?? "";
    this.#editor?.view.destroy();
    this.#editor = undefined;
    if (typeof content === "string") {
      const onEdit = (/** @type {string} */ text, /** @type {string} */ before) => work.editFile(path, text, before);
      this.#editor = new Editor({ text: content, label: nameOf(path), onEdit, action: this.#action, numbered: true, onFocus: () => warm(this.chapter) });
    }
    const isPicture = content instanceof Uint8Array && /\.(png|jpe?g|gif)$/i.test(path);
    const lookUp = path.startsWith("assets/") ? `asset("${path.slice("assets/".length)}")` : `Path(__file__).parent / "${nameOf(path)}"`;
    const use = !path.endsWith(".py") && prose(`Your code finds it with \`${lookUp}\`.`);
    fill(this.#content, use, this.#editor?.element, isPicture && pictureOf(content, nameOf(path)));
    const isGiven = work.originalOf(path) !== undefined;
    const discard = () =>
      undoable(`\`${nameOf(path)}\` is ${isGiven ? "back as it was given" : "deleted"}.`, () =>
        work.replaceFiles(`Before ${isGiven ? "resetting" : "deleting"} ${path}`, { [path]: undefined }));
    const keys = make("span", { class: "aside keys" }, `Ctrl+Enter checks. ${LEAVING}`);
    fill(this.#heading, this.#action, carefulButton(`${isGiven ? "Reset" : "Delete"} ${nameOf(path)}`, discard, "quiet"), keys);
    this.#refresh();
    if (line) this.#editor?.goTo(line);
  }

  #paths() {
    const { exercise, originals } = this.chapter;
    const isHere = (/** @type {string} */ path) => path.startsWith(work.folderOf(this.chapter)) || path.startsWith("assets/");
    const own = work.storedPaths().filter((path) => isHere(path) && !(path in originals));
    return { Yours: [exercise, ...own], Given: Object.keys(originals).filter((path) => path !== exercise) };
  }

  #refresh() {
    const content = work.file(this.path);
    if (content === undefined) return this.open(this.chapter.exercise);
    if (typeof content === "string") this.#editor?.show(content);
    say(this.#saving, store.problem ? "Not saved: download your work before you leave" : "Saved as you type");
    this.element.classList.toggle("stale", this.#checkedWork !== stampOf(this.chapter));
    const edited = work.storedPaths();
    const entry = (/** @type {string} */ path) => {
      const note = work.originalOf(path) !== undefined && path !== this.chapter.exercise && edited.includes(path) ? " (edited)" : "";
      const element = button(nameOf(path) + note, () => (this.open(path), this.#editor?.view.focus()), "quiet file");
      element.translate = false;
      if (path === this.path) element.ariaCurrent = "true";
      return element;
    };
    const groups = Object.entries(this.#paths()).filter(([, paths]) => paths.length);
    fill(this.#list, ...groups.flatMap(([title, paths]) => [make("p", { class: "kicker" }, title), ...paths.map(entry)]));
    const versions = work.versions().map((version) =>
      make(
        "div",
        { class: "version" },
        make("p", { class: "aside" }, `${version.before}, ${new Date(version.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`),
        carefulButton("Restore", () => undoable("That version is back.", () => work.restore(version)), "quiet"),
        carefulButton("Forget", () => confirm("Forget this version for good?") && work.forget(version), "quiet"),
      ));
    fill(this.#history, versions.length > 0 && make("p", { class: "kicker" }, "Earlier versions"), ...versions);
  }

  /**
   * The path that a module of this name has, or would have.
   * @param {string} name
   */
  #pathFor(name) {
    if (!MODULE_NAME.test(name)) throw new Error("A module's name has only letters, digits and `_`, and does not start with a digit. Try `helpers.py`.");
    if (COURSE_NAME.test(name)) throw new Error(`The course uses the name \`${name}\` itself. Choose another.`);
    const existing = Object.values(this.#paths()).flat().find((path) => nameOf(path).toLowerCase() === name.toLowerCase());
    if (!existing && libraries.includes(name.slice(0, -3))) throw new Error(`Python already has a module called \`${name.slice(0, -3)}\`. Try \`my_${name}\`.`);
    return existing ?? work.folderOf(this.chapter) + name;
  }

  /** @param {string} typed */
  #create(typed) {
    try {
      const path = this.#pathFor(typed.endsWith(".py") ? typed : `${typed}.py`);
      if (work.file(path) === undefined) work.saveFile(path, `# In exercise.py, write: import ${nameOf(path).slice(0, -3)}\n`);
      this.open(path);
      this.#editor?.view.focus();
      return true;
    } catch (error) {
      announce(reason(error));
      return false;
    }
  }

  /** @param {File} file */
  async #add(file) {
    try {
      if (NOT_FOR_A_GAME.test(file.name)) throw new Error(`A game cannot use \`${file.name}\`. To bring back a zip of your work, use Open my work.`);
      const path = file.name.endsWith(".py") ? this.#pathFor(file.name) : this.chapter.mediaFolder + file.name;
      const files = { [path]: contentOf(path, await bytesOf(file)) };
      const verb = work.file(path) === undefined ? "Added" : "Replaced";
      if (undoable(`${verb} \`${nameOf(path)}\`.`, () => work.replaceFiles(`Before adding ${file.name}`, files))) this.open(path);
    } catch (error) {
      announce(reason(error));
    }
  }

  async #check() {
    const wait = waiting("Checking…");
    fill(this.#verdict, wait);
    this.#checkedWork = stampOf(this.chapter);
    this.element.classList.remove("stale");
    try {
      const { verdict } = await check(this.chapter);
      if (!wait.isConnected) return;
      const failed = verdict.tasks.find(({ status }) => status === "failed");
      const marks = verdict.tasks.map(({ status, number }) => `${statuses[status].sign}${number}`).join("  ");
      const story = verdict.error.length ? verdict.error : failed ? [`Task ${failed.number}: ${failed.title}`, ...failed.messages] : [];
      const outcome = make("p", { class: "outcome" }, marks, make("span", { class: "aside" }, describeScore(verdict)), staleNote());
      fill(this.#verdict, outcome, ...[...story, ...verdict.notes].map(prose));
      if (failed?.line && this.path === work.pathOf(this.chapter, failed.file)) this.#editor?.goTo(failed.line);
    } catch (error) {
      wait.replaceWith(prose(reason(error)));
    }
  }
}

/** @type {FilesDialog | undefined} */
let dialog;

/**
 * @param {Chapter} chapter
 * @param {string} [path]
 * @param {number} [line]
 */
export function openFiles(chapter, path, line) {
  dialog ??= new FilesDialog(chapter);
  dialog.open(path ?? dialog.path, line);
}
