"""Keep a copy of each save from a notebook, and notice when an editor has written over one.

An editor that had exercise.py open still holds the text from before the save.
"""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.source import decode
from arcade_dojo.course.storage import digest
from arcade_dojo.course.workspace import Workspace

FORMAT = Format()
REMEMBERED = 20  # versions of a task from before a save


def save(workspace: Workspace, chapter: Chapter, task: Task, content: bytes) -> Path | None:
    """Write the exercise, with backups of both the old and the new. Return the old one's."""
    path, old = workspace.exercise(chapter), _version(workspace.read_exercise(chapter), task)
    backup = workspace.replace(path, content)
    copy = workspace.back_up(path, "saved").relative_to(workspace.root).as_posix()
    tasks, new = _saves(workspace, chapter), _version(content, task)
    earlier = [*tasks.get(task.id, {}).get("earlier", ()), old][-REMEMBERED:]
    tasks[task.id] = {"earlier": [each for each in earlier if each != new], "copy": copy}
    FORMAT.write(_record(workspace, chapter), {"tasks": tasks})
    return backup


class UndoneSave(str):
    """The note about one task. It is given until `mark_as_told` hears that it was shown."""

    task_id: str
    version: str | None


def undone_saves(workspace: Workspace, chapter: Chapter, content: bytes) -> list[str]:
    """A note for each task that is again what it was before the notebook saved it."""
    saves = _saves(workspace, chapter)
    return [
        _note(task, _version(content, task), saves[task.id]["copy"])
        for task in chapter.tasks
        if task.id in saves and _version(content, task) in saves[task.id]["earlier"]
    ]


def mark_as_told(workspace: Workspace, chapter: Chapter, shown: Iterable[str]) -> None:
    """Say it only once, since the student may have gone back on purpose."""
    tasks = _saves(workspace, chapter)
    told = [note for note in shown if isinstance(note, UndoneSave) and note.task_id in tasks]
    for note in told:
        entry = tasks[note.task_id]
        entry["earlier"] = [each for each in entry["earlier"] if each != note.version]
    if told:
        FORMAT.write(_record(workspace, chapter), {"tasks": tasks})


def forget_saves(workspace: Workspace, chapter: Chapter) -> None:
    _record(workspace, chapter).unlink(missing_ok=True)


def _note(task: Task, version: str | None, copy: str) -> UndoneSave:
    note = UndoneSave(
        f"`{task.function}` has gone back to what it was before you saved it from the notebook. "
        "If you meant that, all is well. If not, an editor that still showed the old exercise.py "
        "may have written over it. To get it back, press Save in the notebook again, or copy it "
        f"from {copy}"
    )
    note.task_id, note.version = task.id, version
    return note


def _record(workspace: Workspace, chapter: Chapter) -> Path:
    return workspace.private / "saves" / f"{chapter.name}.json"


def _saves(workspace: Workspace, chapter: Chapter) -> dict[str, dict[str, Any]]:
    # The record only prompts a note, so a damaged one must not stop a check or a save.
    with contextlib.suppress(DojoError, KeyError, TypeError, AttributeError):
        tasks = FORMAT.read(_record(workspace, chapter))["tasks"]
        return {id: {"earlier": [*e["earlier"]], "copy": e["copy"]} for id, e in tasks.items()}
    return {}


def _version(content: bytes, task: Task) -> str | None:
    with contextlib.suppress(SyntaxError, DojoError, RecursionError):
        return digest(function_text(decode(content), task).encode())
    return None
