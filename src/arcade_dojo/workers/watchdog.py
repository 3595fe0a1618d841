"""A deadline that can be moved, kept by a thread while the main one runs a student's code."""

import math
import sys
import threading
import time
import traceback
from collections.abc import Callable

from arcade_dojo.checking.advice.explain import Explanation, explain_timeout
from arcade_dojo.checking.program import Program

LOOK_SECONDS = 0.1  # how soon a deadline that has been brought forward is noticed


class Watchdog:
    """Tells `give_up` where the program is stuck, unless it is paused or allowed more in time."""

    def __init__(self, program: Program, give_up: Callable[[Explanation], object]) -> None:
        self.pause()
        threading.Thread(target=self._watch, args=[program, give_up], daemon=True).start()

    def allow(self, seconds: float) -> None:
        self._allowed = seconds, time.monotonic() + seconds  # one value, for the other thread

    def pause(self) -> None:
        self.allow(math.inf)

    def _watch(self, program: Program, give_up: Callable[[Explanation], object]) -> None:
        while True:
            now = time.monotonic()
            seconds, deadline = self._allowed
            if now >= deadline:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                places = program.places(reversed(list(traceback.walk_stack(frame))))
                give_up(explain_timeout(seconds, places))
                return
            time.sleep(min(LOOK_SECONDS, deadline - now))
