"""Write a task in the notebook: `%task NAME` fetches it, and `%%task NAME` checks the draft.

Running a cell never changes `exercise.py`. Only a click on the Save button does.
"""

import contextlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, InteractiveShell

from arcade_dojo.book.notebook.lesson import Lesson
from arcade_dojo.book.notebook.outputs import show_errors, show_notice, show_widget
from arcade_dojo.book.notebook.saving import SaveButton, Saver
from arcade_dojo.book.notebook.task_cells import (
    CellLines,
    TaskCell,
    is_task_cell,
    merge_draft,
    read_cell,
    readable_exercise,
)
from arcade_dojo.course.chapter import Task
from arcade_dojo.course.editing.line_edits import encoding_of
from arcade_dojo.course.editing.splicing import Merge, function_text
from arcade_dojo.course.work import Work, gather
from arcade_dojo.workers.worker import WorkerStopped


class _Running:
    """Which cell is being run, and the code that each cell has fetched or saved."""

    def __init__(self) -> None:
        self.cell: str | None = None
        self.familiar: dict[tuple[str | None, Path, str], set[str]] = defaultdict(set)

    def note(self, info: ExecutionInfo) -> None:
        self.cell = info.cell_id


_running = _Running()


def accept_task_cells(shell: InteractiveShell) -> None:
    if _as_cell_magic not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, _as_cell_magic)
        shell.events.register("pre_run_cell", _running.note)


def register(lesson: Lesson) -> None:
    shell = get_ipython()
    if shell is None:
        return

    def task(line: str, text: str = "") -> None:
        cell = read_cell(text) or TaskCell(line.strip(), f"\n{text}", is_usual=True)
        with show_errors():
            chosen = lesson.chapter.task(cell.name)
            path = lesson.workspace.exercise(lesson.chapter)
            familiar = _running.familiar[_running.cell, path, chosen.id]
            if cell.has_code:
                _try_draft(Saver(lesson, chosen, cell, familiar))
                return
            source = readable_exercise(lesson.workspace.read_exercise(lesson.chapter))
            familiar.add(function := function_text(source, chosen))
            lines = (f"%%task {chosen.id}", cell.draft.strip(), function)
            shell.set_next_input("\n".join(filter(None, lines)), replace=True)

    accept_task_cells(shell)
    shell.register_magic_function(task, "line_cell")


def _as_cell_magic(lines: list[str]) -> list[str]:
    """Hand the magic its whole cell, so that a missing % or a comment on top loses nothing."""
    text = "".join(lines)
    if not is_task_cell(text):
        return lines
    return [f"get_ipython().run_cell_magic('task', '', {text!r})\n"]


def _try_draft(saver: Saver) -> None:
    lesson, task, cell = saver.lesson, saver.task, saver.last_run
    workspace, chapter = lesson.workspace, lesson.chapter
    if not cell.is_usual:
        show_notice(
            f"This cell is taken as a draft, and left as it is. A draft's first line should be "
            f"`%%task {task.id}`, with two `%`. In an empty cell, `%task {task.id}` fetches it."
        )
    merged = merge_draft(workspace.read_exercise(chapter), chapter, task, cell.draft)
    work, lines = gather(workspace, chapter, merged.content), CellLines(merged.cell_lines)
    result = lesson.checker.check(chapter, work, workspace.private / "pictures")
    if merged.try_out and not result.error:
        _try_out(lesson, task, work, merged)
    if merged.game_names:
        names = ", ".join(f"`{name}`" for name in merged.game_names)
        show_notice(
            f"{names} belong{'s' * (len(merged.game_names) == 1)} to the game. This cell's version "
            "counts only for its try-out lines: it is not checked, and it is not saved."
        )
    tasks = (replace(each, messages=lines.renumber(each.messages)) for each in result.tasks)
    notes = (*work.left_out, *lines.renumber(result.notes))
    lesson.show_verdict(task, replace(result, tasks=tuple(tasks), notes=notes), draft=True)
    if sentences := lesson.find_suspect(task, result, work):
        show_notice(*lines.renumber(sentences))
    with show_errors():
        try:
            lesson.show_beside_target(task, result, work, "It runs on the draft in this cell.")
        except WorkerStopped as stopped:
            said = lines.renumber(stopped.explanation.sentences())
            show_notice("The game stopped.", *said)
    show_widget(SaveButton(saver), "Save button")


def _try_out(lesson: Lesson, task: Task, work: Work, merged: Merge) -> None:
    """Run the lines that are not saved, under the file with the draft in it. Show the prints."""
    name = task.function.rpartition(".")[2]
    above = f"{merged.source}\n__name__, {name} = '__main__', {task.function}\n"
    start = above.count("\n")
    numbers = {start + n: n for n in range(1, merged.try_out.count("\n") + 2)}
    program = work.with_content(
        (above + merged.try_out).encode(encoding_of(merged.content), "replace")
    )
    with contextlib.closing(lesson.checker.start(lesson.chapter, program)) as worker:
        try:
            reply = worker.ask("try_out", lesson.checker.timeout, start=start)
        except WorkerStopped as stopped:
            why = stopped.explanation
            print(why.printed, end="\n" * bool(why.printed))
            said = replace(why, printed="").sentences()
            said = CellLines({**merged.cell_lines, **numbers}).renumber(said)
            show_notice("Your try-out lines stopped.", *said)
        else:
            print(reply["printed"], end="\n" * bool(reply["printed"]))
