"""After a verdict, have a worker look for the line on which each failed task can be mended."""

import contextlib
from collections.abc import Callable, Collection
from dataclasses import replace

from arcade_dojo.checking.report import ChapterResult, Suspect, TaskResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.worker import Worker, WorkerStopped

SECONDS = 2.0  # for all of a file's failed tasks together
GRACE_SECONDS = 1.5  # to confirm an edit that was found at the last moment
BUSY_MACHINE_SECONDS = 300


class SuspectSearch:
    """`run` it once. Another thread may `stop` it."""

    def __init__(
        self, checker: Checker, chapter: Chapter, work: Work, *, by_processor_time: bool = False
    ) -> None:
        self._checker, self.chapter, self._work = checker, chapter, work
        self._by_processor_time = by_processor_time
        self._worker: Worker | None = None
        self.was_stopped = False

    def run(self, result: ChapterResult, only: Collection[str] | None = None) -> ChapterResult:
        """Return the result, with each suspect that was found in time."""
        failed = [] if result.error else result.ids("failed")
        failed = [id for id in failed if only is None or id in only]
        found: dict[str, Suspect] = {}
        # Advice is an extra: if its worker is lost, the verdict stands as it is.
        with contextlib.suppress(WorkerStopped, DojoError):
            if failed:
                self._worker = self._checker.start(self.chapter, self._work)
                with contextlib.closing(self._worker):
                    self._search(self._worker, failed, found.__setitem__)

        def with_suspect(task: TaskResult) -> TaskResult:
            return replace(task, suspect=found.get(task.id))

        return replace(result, tasks=tuple(map(with_suspect, result.tasks)))

    def stop(self) -> None:
        self.was_stopped = True
        if self._worker:
            self._worker.close()

    def _search(
        self, worker: Worker, failed: list[str], keep: Callable[[str, Suspect], None]
    ) -> None:
        left, checks = SECONDS, self._checker.checks(self.chapter)
        for id in failed:
            if left <= 0 or self.was_stopped:
                return
            seconds = left if id == failed[-1] else left * 0.6
            reply = worker.ask(
                "suspect",
                BUSY_MACHINE_SECONDS if self._by_processor_time else seconds + GRACE_SECONDS,
                function=self.chapter.task(id).function,
                checks=[check.index for check in checks if check.task == id],
                seconds=seconds,
                clock="processor" if self._by_processor_time else "wall",
            )
            left -= reply["took"]
            if reply["line"]:
                keep(id, Suspect(reply["line"], reply["adds_a_line"]))
