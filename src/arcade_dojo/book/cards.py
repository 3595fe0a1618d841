"""What a task's card says, taken from the course and not from a notebook's stored output."""

import inspect
import re
import textwrap
from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.starters import reference, region, starter


@dataclass(frozen=True)
class Card:
    task: Task
    path: str
    signature: str
    brief: list[str]  # the docstring's paragraphs
    answer: str | None  # a release has none


def card_for(chapter: Chapter, task: Task) -> Card:
    stub = function_text(starter(chapter), task).partition("# TODO")[0].rstrip()
    signature, docstring, given = [*stub.split('"""', 2), "", ""][:3]
    brief = re.sub(
        r"^Task \d+.*?: (.)", lambda start: start[1].upper(), inspect.cleandoc(docstring)
    )
    path = f"chapters/{chapter.name}/exercise.py"
    return Card(task, path, signature.rstrip() + given, brief.split("\n\n"), _answer(chapter, task))


def _answer(chapter: Chapter, task: Task) -> str | None:
    if not chapter.has_solution:
        return None
    solution = reference(chapter)
    return textwrap.dedent("\n".join(solution.split("\n")[region(solution, task)][1:-1]))
