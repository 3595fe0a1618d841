"""The same clock and the same random numbers for an example, in a page and on the desktop."""

import random
import time

import pyglet.clock

STEP = 1 / 60


class Steady:
    """Make one before the program starts, and call `advance` before each frame."""

    def __init__(self) -> None:
        self.now, self._readings = 0.0, 0
        pyglet.clock.set_default(pyglet.clock.Clock(lambda: self.now))
        seed = random.seed
        seed(0)
        vars(random).update(seed=lambda given=None: seed(0 if given is None else given))
        vars(time).update(time=lambda: 1000 + self.now, perf_counter=self._counter)

    def advance(self) -> None:
        self.now += STEP

    def _counter(self) -> float:
        self._readings += 1  # no two are equal, since a program may divide by their difference
        return self.now + self._readings * 1e-9
