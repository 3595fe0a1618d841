// Download my work: check each chapter, pack the very files that were checked, and give the marks.

import { chapters } from "./course.js";
import { button, make, prose, reason } from "./dom.js";
import { announce } from "./notice.js";
import { check, dojo, verdictListeners, waiting } from "./python.js";
import { runnable } from "./student-work/runnable.js";
import * as store from "./student-work/store.js";
import { stampOf } from "./student-work/ticks.js";
import { save } from "./transfer.js";
import { describeRefusal } from "./verdict.js";
import * as work from "./student-work/work.js";

/** @import { Verdict } from "dojo/types.js" */
/** @import { Chapter } from "./course.js" */
/** @import { Checked } from "./python.js" */
/** @import { Runnable } from "./student-work/runnable.js" */

const ZIP = "dojo-submission.zip";

/** @type {Map<Chapter, Checked>} Work that has not changed since its check needs no second one. */
const lastChecked = new Map();
verdictListeners.push((checked) => lastChecked.set(checked.chapter, checked));

let isDownloading = false;

/** @returns {string} */
const student = () => (store.read("student") ?? "").trim();

/** The box for the id or the name that goes into the zip. */
function studentBox() {
  const input = make("input", { maxlength: "100", autocomplete: "off", spellcheck: "false", placeholder: "Optional" });
  input.value = store.read("student") ?? "";
  input.addEventListener("input", () => store.write({ student: input.value || undefined }));
  return /** @type {const} */ ([make("label", { class: "student aside" }, "Your student id or name", input), input]);
}

/** That box, kept in step with other tabs. */
export function studentField() {
  const [label, input] = studentBox();
  store.watch(() => input === document.activeElement || (input.value = store.read("student") ?? ""));
  return label;
}

/** @param {number[]} numbers */
const listOf = (numbers) => new Intl.ListFormat("en-GB").format(numbers.map(String));

/** @param {Verdict} verdict */
function describeMarks({ score, max_score, bonus, error, tasks }) {
  const marks = `${score} of ${max_score} points${bonus ? `, and ${bonus} bonus` : ""}.`;
  if (error.length) return [`${marks} Python cannot run your file, so no task earns points.`, ...error];
  const unchecked = tasks.filter(({ status }) => status === "not_checked").map(({ number }) => number);
  const short = tasks.filter((task) => !task.optional && task.score < task.max_score && task.status !== "not_checked").map(({ number }) => number);
  const sentences = [
    marks,
    short.length && (short.length > 1 ? `Tasks ${listOf(short)} do not pass yet.` : `Task ${short} does not pass yet.`),
    unchecked.length && `This browser cannot check ${unchecked.length > 1 ? "tasks" : "task"} ${listOf(unchecked)}, so your marks may be higher.`,
  ];
  return [sentences.filter(Boolean).join(" ")];
}

/**
 * @param {Chapter} chapter
 * @param {Runnable} packed
 */
async function marksFor(chapter, packed) {
  announce(waiting(`Checking chapter ${chapter.number} before it is packed…`));
  const last = lastChecked.get(chapter);
  try {
    const { verdict } = last?.stamp === packed.stamps[chapter.name] ? last : await check(chapter, packed);
    const [marks, ...why] = describeMarks(verdict);
    const refusals = Object.values(packed.refused[chapter.name]).flat().map((each) => `${describeRefusal(each)} In the zip it is a comment.`);
    return [`Chapter ${chapter.number}: ${marks}`, ...why, ...refusals, ...verdict.notes.map((note) => `Note: ${note}`)];
  } catch (error) {
    return [`Chapter ${chapter.number} is in the zip, but could not be checked. ${reason(error)}`];
  }
}

/** @param {Chapter} chapter The page's own. */
async function checkAndSave(chapter) {
  const begun = work.allFiles();
  const hasBegun = chapters.some(({ exercise }) => exercise in begun);
  const packed = await runnable(dojo, hasBegun ? undefined : chapter);
  const inside = chapters.filter(({ name }) => name in packed.stamps);
  const marks = [];
  for (const each of inside) marks.push(make("li", {}, ...(await marksFor(each, packed)).map(prose)));
  const name = student();
  save(ZIP, await dojo.pack(packed.files, name));
  const isBehind = inside.some((each) => stampOf(each) !== packed.stamps[each.name]);
  const again = make("div", { class: "actions narrow-only" }, studentBox()[0], button("Download again", () => download(chapter)));
  announce(make(
    "div",
    { class: "report" },
    prose(hasBegun ? `\`${ZIP}\` holds your work. The checks give it these marks:` : `You have not changed anything yet, so \`${ZIP}\` holds only the starter.`),
    make("ul", {}, ...marks),
    isBehind && prose("You edited your work while it was being checked. Those edits are not in the zip, so download it again."),
    name ? make("p", {}, "It says that it is from ", make("b", { translate: "no" }, name), ".") : prose("To hand it in with your name on it, type your student id or name, and download it again."),
    again,
  ));
}

/** @param {Chapter} chapter */
export async function download(chapter) {
  if (isDownloading) return;
  isDownloading = true;
  announce(waiting("Packing your work…"));
  try {
    await checkAndSave(chapter);
  } catch (error) {
    save("exercise.py", work.exercise(chapter).text);
    announce(`The zip could not be made, so you have only this chapter's \`exercise.py\`, and it has not been checked. ${reason(error)}`);
  } finally {
    isDownloading = false;
  }
}
