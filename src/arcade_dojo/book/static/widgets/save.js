// The one way in which a notebook changes exercise.py.

/**
 * The part of anywidget's model that this uses.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: Reply) => void) => void} on
 * @property {(event: string, listener: (message: Reply) => void) => void} off
 */

/**
 * @typedef {object} Reply
 * @property {string} click The click that it answers.
 * @property {"working" | "saved" | "refused" | "question"} kind
 * @property {string} html Made, and escaped, by the kernel.
 * @property {string} [consent] What to send back if the answer to the question is yes.
 */

const PATIENCE = 1000; // milliseconds; a kernel that is free answers at once
const RUN_AGAIN = "run this cell again (Shift+Enter), and press the new Save button.";
const WAITING =
  "Waiting for Python. If a cell is running, the save will go on when that cell ends. " +
  `If the kernel was restarted, ${RUN_AGAIN}`;
const NO_KERNEL = `Not saved, because the kernel has stopped or restarted. Please ${RUN_AGAIN}`;

/**
 * What the cell's editor holds now, or null in a program that does not let an output see it.
 * @param {HTMLElement} el
 * @returns {string | null}
 */
function cellText(el) {
  // The page holds only the lines that are in view, so this asks the editor, CodeMirror.
  /** @type {any} */
  const content = el.closest(".jp-Cell")?.querySelector(".jp-Cell-inputArea .cm-content");
  const view = content?.cmTile?.root?.view ?? content?.cmView?.view;
  return view?.state.doc.toString() ?? null;
}

/**
 * Whether a tab of JupyterLab has this file open, and so holds the text from before the save.
 * @param {string} path
 */
function isOpenInTab(path) {
  const tabs = [...document.querySelectorAll(".lm-TabBar-tab")];
  return tabs.some((tab) => tab.getAttribute("title")?.includes(path));
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  el.innerHTML = `<div class="dojo-save" data-lm-suppress-shortcuts="true">
    <button type="button">Save into exercise.py</button>
    <div role="status">This draft is not saved yet.</div>
    <p hidden><button type="button">Yes, save it</button>
      <button type="button" class="quiet">No, keep the file as it is</button></p></div>`;
  const [save, yes, no] = el.querySelectorAll("button");
  const status = /** @type {HTMLElement} */ (el.querySelector("[role=status]"));
  const choices = /** @type {HTMLElement} */ (yes.parentElement);
  let [click, consent, kind] = ["", "", ""];
  /** @type {string | null} */
  let sent = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} newKind @param {string} html */
  function show(newKind, html) {
    clearTimeout(timer);
    status.dataset.kind = kind = newKind;
    status.innerHTML = html;
    choices.hidden = kind !== "question";
  }

  /** @param {string} agreed */
  function send(agreed) {
    click = String(Math.random());
    sent = cellText(el);
    show("working", "Saving…");
    timer = setTimeout(() => show("working", WAITING), PATIENCE);
    try {
      model.send({ click, cell: sent, consent: agreed, open: isOpenInTab(model.get("path")) });
    } catch {
      show("refused", NO_KERNEL); // JupyterLab knows that this button's kernel has gone
    }
  }

  /** @param {Reply} reply */
  function hear(reply) {
    if (reply.click !== click) return;
    consent = reply.consent ?? "";
    show(reply.kind, reply.html);
    noticeEdits();
  }

  // "Saved" must not stand under a cell that has moved on.
  function noticeEdits() {
    if (kind === "saved" && cellText(el) !== sent) show("", "Your latest edits are not saved yet.");
  }

  save.addEventListener("click", () => send(""));
  yes.addEventListener("click", () => send(consent));
  no.addEventListener("click", () => show("", "Not saved. exercise.py is as it was."));
  model.on("msg:custom", hear);
  const watch = setInterval(noticeEdits, 500);
  return () => {
    clearInterval(watch);
    model.off("msg:custom", hear);
  };
}

export default { render };
