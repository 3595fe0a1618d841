"""Let Run All wait for an endless loop once, and not once in every check cell."""

from typing import Generic, TypeVar

from arcade_dojo.course.chapter import Task
from arcade_dojo.course.work import Work

Result = TypeVar("Result")


class SlowResults(Generic[Result]):
    """Lends one cell's result to the other tasks' cells, while the student's files stay the same.

    A cell that is run a second time always tries again, since a busy machine can also be slow.
    """

    def __init__(self) -> None:
        self._digest = ""
        self._result: Result | None = None
        self._shown_for: set[str] = set()

    def keep(self, work: Work, task: Task, result: Result) -> None:
        self._digest, self._result, self._shown_for = work.digest, result, {task.id}

    def take(self, work: Work, task: Task) -> Result | None:
        if work.digest != self._digest or task.id in self._shown_for:
            self._result = None
        self._shown_for.add(task.id)
        return self._result
