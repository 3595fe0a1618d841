"""Read a cell that has a `%task` or `%%task` line, however many % it has and wherever it stands."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from arcade_dojo.checking.advice.explain import explain_syntax
from arcade_dojo.checking.sentences import EXERCISE, Line, reworded
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.splicing import Merge, merge
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import starter

TASK_LINE = re.compile(r"^[ \t]*(%%?)task\b[ \t]*([^#\n]*).*$", re.MULTILINE)


@dataclass(frozen=True)
class TaskCell:
    name: str
    draft: str  # the whole cell with that line blank, so that the others keep their numbers
    is_usual: bool  # it starts with `%%task`

    @property
    def has_code(self) -> bool:
        return bool(re.search(r"^[ \t]*[^#\s]", self.draft, re.MULTILINE))


@dataclass(frozen=True)
class CellLines:
    """A draft is checked inside a copy of the file, but its writer sees the cell's lines."""

    numbers: Mapping[int, int]  # the cell's, by the file's

    def renumber(self, messages: Iterable[str]) -> tuple[str, ...]:
        return tuple(reworded(message, self._in_the_cell) for message in messages)

    def _in_the_cell(self, line: Line) -> str:
        if line.file != EXERCISE:
            return str(line)
        if line.number not in self.numbers:
            return str(line) if line.form == "heading" else f"{line} of {EXERCISE}"
        moved = replace(line, number=self.numbers[line.number], file="This cell")
        return str(moved) if line.form == "heading" else f"{moved} of this cell"


def read_cell(text: str) -> TaskCell | None:
    line = TASK_LINE.search(text)
    if line is None:
        return None
    above, below = text[: line.start()], text[line.end() :]
    return TaskCell(line[2].strip(), above + below, line[1] == "%%" and not above.strip())


def is_task_cell(text: str) -> bool:
    """Not if the line is inside a string, or in a cell that belongs to another magic."""
    if not TASK_LINE.search(text) or re.match(r"\s*%%(?!task\b)", text):
        return False
    try:
        parse(text)
    except SyntaxError:
        return True
    return False


def readable_exercise(content: bytes) -> str:
    try:
        source = decode(content)
        parse(source)
    except SyntaxError as error:
        raise _needs_mending("exercise.py", error) from error
    return source


def merge_draft(content: bytes, chapter: Chapter, task: Task, draft: str) -> Merge:
    readable_exercise(content)
    try:
        return merge(content, task, draft, starter(chapter))
    except SyntaxError as error:
        raise _needs_mending("This cell", error) from error


def _needs_mending(name: str, error: SyntaxError) -> DojoError:
    sentences = explain_syntax(error, name.lower()).sentences()
    return DojoError("\n\n".join([f"{name} has a mistake that you must fix first.", *sentences]))
