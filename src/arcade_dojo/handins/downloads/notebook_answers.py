"""Make an exercise out of the `%%task` cells of a notebook that was handed in."""

import json
import re
from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.splicing import splice
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import parse
from arcade_dojo.course.starters import starter
from arcade_dojo.course.zips.archives import MB, Allowance, Refused

MAX_NOTEBOOK_BYTES = 30 * MB  # its outputs hold films
MAX_VALUES = 500_000  # in its JSON, each of which takes far more memory once it is read
MAX_CELL_CHARACTERS = 8000
MAX_CELL_STATEMENTS = 40
MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n){0,50}[ \t]*%%task[ \t]+(\S+).*\n")


@dataclass(frozen=True)
class Drafts:
    chapter: Chapter
    content: bytes  # the starter, with the last cell of each task in it
    problems: list[str]


def from_notebook(content: bytes, course: Course, allowance: Allowance) -> list[Drafts]:
    cells, found = _task_cells(content), []
    for chapter in course.chapters:
        drafts = {task.id: code for task in chapter.tasks if (code := _last(task, cells))}
        if drafts:
            found.append((len(drafts), chapter, drafts))
    # Two chapters may have a task of one name. A notebook is about the one with the most.
    most = max((count for count, *_ in found), default=0)
    return [
        _spliced(chapter, drafts, allowance) for count, chapter, drafts in found if count == most
    ]


def _task_cells(content: bytes) -> list[tuple[str, str]]:
    """Each such cell's task, as it is named there, and its code."""
    if len(content) > MAX_NOTEBOOK_BYTES or sum(map(content.count, b",[{")) > MAX_VALUES:
        raise Refused("is too large for a notebook. Clear its outputs, and save it")
    if b"%%task" not in content:
        return []
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Refused("is not a readable notebook") from error
    sources = [source.replace("\r\n", "\n") for source in sources]
    return [(found[1], text[found.end() :]) for text in sources if (found := MAGIC.match(text))]


def _last(task: Task, cells: list[tuple[str, str]]) -> str | None:
    names, function = (task.id, task.function, str(task.number)), task.function.rpartition(".")[2]
    return next((code for name, code in cells[::-1] if name in names and function in code), None)


def _spliced(chapter: Chapter, drafts: dict[str, str], allowance: Allowance) -> Drafts:
    original = starter(chapter)
    content, problems = original.encode(), []
    for id, code in drafts.items():
        allowance.spend()
        try:
            if len(code) > MAX_CELL_CHARACTERS or _statements(code) > MAX_CELL_STATEMENTS:
                raise DojoError("It is too long for one task.")
            content = splice(content, chapter.task(id), code, original)
        except SyntaxError as error:
            problems.append(f"The notebook's cell for {id} is not valid Python: {error.msg}.")
        except DojoError as error:
            problems.append(f"The notebook's cell for {id} could not be used. {error}")
    return Drafts(chapter, content, problems)


def _statements(code: str) -> int:
    try:
        return len(parse(code).body)
    except IndentationError:  # a method, as it stood in its class
        return sum(len(getattr(node, "body", ())) for node in parse(f"class Cell:\n{code}").body)
