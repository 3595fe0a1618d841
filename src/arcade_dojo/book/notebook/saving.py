"""The Save button under a draft: the one way in which a notebook changes exercise.py."""

import threading
from dataclasses import dataclass
from typing import Any

import anywidget
import traitlets

from arcade_dojo.book.markup import STATIC, fragment
from arcade_dojo.book.notebook.lesson import Lesson
from arcade_dojo.book.notebook.outputs import STYLE
from arcade_dojo.book.notebook.task_cells import CellLines, TaskCell, merge_draft, read_cell
from arcade_dojo.course.chapter import Task
from arcade_dojo.course.editing import saves
from arcade_dojo.course.editing.splicing import Merge, function_text
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import exercise_path, gather
from arcade_dojo.workers.checker import record_progress

Reply = dict[str, str]

_saving = threading.Lock()  # two buttons must not both start from the same file


@dataclass(frozen=True)
class Saver:
    """Saves one cell's drafts."""

    lesson: Lesson
    task: Task
    last_run: TaskCell
    familiar: set[str]  # code that this cell fetched or saved

    def save(self, shown: str | None, consent: str = "", *, open_in_tab: bool = False) -> Reply:
        """`shown` is the cell's text now, if the page can tell. `consent` answers a question."""
        try:
            with _saving:
                return self._save(shown, consent, open_in_tab)
        except (DojoError, OSError) as error:
            return _reply("refused", "notes", messages=["Not saved.", *str(error).split("\n\n")])

    def _save(self, shown: str | None, consent: str, open_in_tab: bool) -> Reply:
        workspace, chapter = self.lesson.workspace, self.lesson.chapter
        cell, content = self._cell(shown), workspace.read_exercise(chapter)
        merged = merge_draft(content, chapter, self.task, cell.draft)
        if not merged.changes:
            self.familiar.add(function_text(merged.source, self.task))
            return _reply("saved", "notes", messages=["exercise.py already holds this draft."])

        work = gather(workspace, chapter, merged.content)
        result = self.lesson.checker.check(chapter, work)
        if result.error:
            why = CellLines(merged.cell_lines).renumber(result.error)
            raise DojoError("\n\n".join(["With it, exercise.py would not run.", *why]))

        # A yes holds only for the file and the draft about which it was asked.
        token = digest(content + merged.content)
        overwritten = self._unfamiliar(merged)
        if consent != token and (overwritten or shown is None):
            blind = merged.changes if shown is None else ()
            question = _reply("question", "save_question", overwritten=overwritten, unseen=blind)
            return question | {"consent": token}

        if workspace.read_exercise(chapter) != content:
            raise DojoError("exercise.py changed while the draft was checked. Press Save again.")
        backup = saves.save(workspace, chapter, self.task, merged.content)
        self.familiar.update(change.new for change in merged.changes)
        record_progress(workspace, work, result)
        return _reply(
            "saved",
            "saved",
            merged=merged,
            task=result.tasks[self.task.number - 1],
            result=result,
            backup=backup and backup.relative_to(workspace.root).as_posix(),
            open_in_tab=open_in_tab,
        )

    def _cell(self, shown: str | None) -> TaskCell:
        cell = self.last_run if shown is None else read_cell(shown)
        if cell is None or self.lesson.chapter.task(cell.name) != self.task:
            raise DojoError(
                f"This button is for `%%task {self.task.id}`, which the cell no longer says. "
                "Run the cell again."
            )
        return cell

    def _unfamiliar(self, merged: Merge) -> list[str]:
        """The student's code that would go, though it did not come from this cell."""
        stand_in = function_text(starter(self.lesson.chapter), self.task)
        known = {"", stand_in, *self.familiar}
        return [change.old for change in merged.changes if change.old not in known]


class SaveButton(anywidget.AnyWidget):
    _esm = (STATIC / "widgets/save.js").read_text(encoding="utf-8")
    _css = STYLE
    path = traitlets.Unicode().tag(sync=True)

    def __init__(self, saver: Saver) -> None:
        super().__init__(path=exercise_path(saver.lesson.chapter.name))
        self._saver = saver
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return "Run this cell (Shift+Enter) for its Save button."

    def _hear(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        click = {"click": message["click"]}
        self.send(click | _reply("working", "notes", messages=["Checking the draft…"]))
        reply = self._saver.save(message["cell"], message["consent"], open_in_tab=message["open"])
        self.send(click | reply)


def _reply(kind: str, macro: str, **values: object) -> Reply:
    return {"kind": kind, "html": fragment(macro, **values)}
