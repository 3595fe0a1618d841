"""A deadline that can be moved, kept by a thread while the main one runs a student's code."""

import math
import threading
import time
from collections.abc import Callable

LOOK_SECONDS = 0.1  # how soon a deadline that has been brought forward is noticed


class Watchdog:
    """Calls `on_timeout` with the seconds allowed, unless it is paused or allowed more in time."""

    def __init__(self, on_timeout: Callable[[float], object]) -> None:
        self.pause()
        threading.Thread(target=self._watch, args=[on_timeout], daemon=True).start()

    def allow(self, seconds: float) -> None:
        self._allowed = seconds, time.monotonic() + seconds  # one value, for the other thread

    def pause(self) -> None:
        self.allow(math.inf)

    def _watch(self, on_timeout: Callable[[float], object]) -> None:
        while True:
            now = time.monotonic()
            seconds, deadline = self._allowed
            if now >= deadline:
                on_timeout(seconds)
                return
            time.sleep(min(LOOK_SECONDS, deadline - now))
