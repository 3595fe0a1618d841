"""Set two alike answers side by side, task by task, with the lines that match marked."""

from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.grading.reports import listings
from arcade_dojo.grading.similarity import likeness, tokens
from arcade_dojo.grading.similarity.outlines import Outline

MAX_ROWS = 120  # of one side of one task


@dataclass(frozen=True)
class TaskComparison:
    task: Task
    matches: bool
    sides: tuple[list[listings.Row], list[listings.Row]]  # empty where the task is not begun


def compare(
    chapter: Chapter, pair: likeness.Pair, first: bytes, second: bytes
) -> list[TaskComparison]:
    """The tasks that match come first."""
    (lines, outlines), (other_lines, others) = (_read(chapter, each) for each in (first, second))
    comparisons = []
    for task in chapter.tasks:
        one, other, matches = outlines.get(task.id), others.get(task.id), task.id in pair.tasks
        sides = (
            _side(lines, one, other if matches else None),
            _side(other_lines, other, one if matches else None),
        )
        comparisons.append(TaskComparison(task, matches, sides))
    return sorted(comparisons, key=lambda each: not each.matches)


def _read(chapter: Chapter, content: bytes) -> tuple[list[tokens.Line], dict[str, Outline]]:
    return tokens.split(content), likeness.outliner_for(chapter).outlines(content)


def _side(
    lines: list[tokens.Line], outline: Outline | None, other: Outline | None
) -> list[listings.Row]:
    if outline is None:
        return []
    shown = [i for part in outline.functions for i in listings.without_docstrings(lines, part)]
    return listings.rows(lines, shown[:MAX_ROWS], outline.lines_shared_with(other) if other else ())
