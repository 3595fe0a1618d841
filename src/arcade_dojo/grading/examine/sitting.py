"""Put many requests to one student's code, in one worker for as long as it lives."""

from typing import Any

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.work import Work
from arcade_dojo.workers.checker import Checker, is_the_machines_doing
from arcade_dojo.workers.worker import Worker, WorkerStopped


class Sitting:
    """Use it in a `with` block. Whatever a reply holds may have been made up by that code."""

    def __init__(
        self, checker: Checker, chapter: Chapter, work: Work, worker: Worker | None = None
    ) -> None:
        self._checker, self._chapter, self._work, self._worker = checker, chapter, work, worker

    def __enter__(self) -> "Sitting":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._worker:
            self._worker.close()

    def ask(self, do: str, patience: float, /, **arguments: Any) -> dict[str, Any] | Explanation:
        """`patience` is a multiple of one check's time."""
        for _ in range(self._checker.tries):
            if not (self._worker and self._worker.alive):
                self._worker = self._checker.start(self._chapter, self._work)
            try:
                return self._worker.ask(do, self._checker.timeout * patience, **arguments)
            except WorkerStopped as stop:
                why = stop.explanation
                if not is_the_machines_doing(why.mistake):
                    break
        return why
