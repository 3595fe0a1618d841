"""Make starters from solutions, and tell which tasks a student has touched.

`python -m arcade_dojo.course.starters COURSE [CHAPTER]` rewrites the starters of an edition.
"""

import ast
import sys
import textwrap
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import Definition, decode, definition, parse, statements
from arcade_dojo.course.workspace import Workspace

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
ONLY = "# SOLUTION ONLY"  # ends a line that is left out of the starter

# A class's worth of files is compared with the same few starters and solutions.
_parse_once = lru_cache(maxsize=32)(parse)


class NoStarterError(DojoError):
    """Checks can do without one: a stand-in then merely fails."""


def reference(chapter: Chapter) -> str:
    try:
        return decode(chapter.solution.read_bytes())
    except FileNotFoundError as error:
        if Course(chapter.folder.parents[1]).is_release:
            raise DojoError(
                f"Your copy of the course was handed out without chapter {chapter.number}'s "
                f"solution. To watch the finished game: dojo notebook {chapter.number}"
            ) from error
        raise DojoError(
            f"Chapter {chapter.number} has no solution at {chapter.solution}."
        ) from error


def region(solution: str, task: Task) -> slice:
    """Return which of the solution's lines hold the task's answer, markers included."""
    return _region(solution, task.function)


@lru_cache(maxsize=256)
def _region(solution: str, name: str) -> slice:
    lines = [line.strip() for line in solution.split("\n")]
    function = definition(_parse_once(solution), name)
    if function is None or BEGIN not in lines[function.lineno : function.end_lineno]:
        raise DojoError(f"The solution has no function {name} with a {BEGIN} line.")
    begin = lines.index(BEGIN, function.lineno)
    if END not in lines[begin:]:
        raise DojoError(f"The solution's {name} has no {END} line.")
    return slice(begin, lines.index(END, begin) + 1)


def with_answers(chapter: Chapter, answers: Mapping[str, str]) -> str:
    """Return the solution, with the given code in place of its own for those task ids."""
    solution = reference(chapter)
    lines = solution.split("\n")
    edits = [(region(solution, chapter.task(id)), code) for id, code in answers.items()]
    for place, code in sorted(edits, key=lambda edit: -edit[0].start):
        indent = lines[place.start].removesuffix(BEGIN)
        lines[place] = textwrap.indent(textwrap.dedent(code).strip("\n"), indent).split("\n")
    return "\n".join(lines)


def starter(chapter: Chapter, solved: Collection[str] = ()) -> str:
    """Return the file that a student begins with, or has once the `solved` tasks are done."""
    if not (solved or chapter.has_solution):
        return _stored_starter(chapter)
    source = with_answers(
        chapter,
        {
            task.id: f"# TODO: replace {_extent(task)} with your answer. "
            f"Stuck? dojo hint {chapter.number} {task.number}\n{task.placeholder.strip()}"
            for task in chapter.tasks
            if task.id not in solved
        },
    )
    return "\n".join(line for line in source.split("\n") if not line.endswith(ONLY))


def _stored_starter(chapter: Chapter) -> str:
    if chapter.stored_starter.exists():
        return decode(chapter.stored_starter.read_bytes())
    path = chapter.folder / "exercise.py"
    source = decode(path.read_bytes()) if path.exists() else ""
    if source.count("# TODO") < len(chapter.tasks):  # somebody's answers, not a starter
        raise NoStarterError(
            f"Chapter {chapter.number} has neither a solution nor an untouched exercise.py in "
            f"{chapter.folder.parents[1]}, so there is no starter to give."
        )
    return source


def _extent(task: Task) -> str:
    count = len(task.placeholder.strip().split("\n"))
    return f"the {count}-line stand-in below"


def untouched_tasks(chapter: Chapter, tree: ast.Module) -> set[str]:
    """Return the ids of the tasks whose function in force is still the starter's."""
    try:
        original = _parse_once(starter(chapter))
    except NoStarterError:
        return set()
    return {
        task.id
        for task in chapter.tasks
        if _have_one_body(definition(tree, task.function), definition(original, task.function))
    }


def _have_one_body(one: Definition | None, other: Definition | None) -> bool:
    if one is None or other is None:
        return one is other
    ours, theirs = statements(one), statements(other)
    return len(ours) == len(theirs) and all(
        ast.dump(a) == ast.dump(b) for a, b in zip(ours, theirs, strict=True)
    )


if __name__ == "__main__":
    course = open_course(Path(sys.argv[1]))
    for each in [course.chapter(name) for name in sys.argv[2:]] or course.chapters:
        workspace = Workspace(course.root, course)
        workspace.replace(workspace.exercise(each), starter(each).encode())
