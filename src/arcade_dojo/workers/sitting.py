"""Put many requests to one student's code, in one worker for as long as it lives."""

from collections.abc import Callable
from typing import Any

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.advice.general_mistakes import NEVER_FINISHED, PYTHON_STOPPED
from arcade_dojo.workers.worker import Message, Worker, WorkerStopped


class Sitting:
    """Use it in a `with` block. Whatever a reply holds may have been made up by that code."""

    def __init__(self, start: Callable[[], Worker], timeout: float, tries: int) -> None:
        self._start, self._timeout, self._tries = start, timeout, tries
        self.worker: Worker | None = None

    def __enter__(self) -> "Sitting":
        return self

    def __exit__(self, *exception: object) -> None:
        if self.worker:
            self.worker.close()

    def ask(self, do: str, patience: float = 1, /, **arguments: Any) -> Message | Explanation:
        """`patience` is a multiple of one check's time."""
        for _ in range(self._tries):
            if not (self.worker and self.worker.alive):
                self.worker = self._start()
            try:
                return self.worker.ask(do, self._timeout * patience, **arguments)
            except WorkerStopped as stop:
                why = stop.explanation
                if not is_the_machines_doing(why.mistake):
                    break
        return why


def is_the_machines_doing(mistake: str | None) -> bool:
    """Whether a busy machine or a killed process could explain it as well as the code could."""
    return mistake in (NEVER_FINISHED, PYTHON_STOPPED)
