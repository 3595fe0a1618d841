"""The same clock and the same random numbers for an example, in a page and on the desktop."""

import random
import time

import pyglet.clock

STEP = 1 / 60


class Steady:
    """Make one before the program starts, and call `advance` before each frame."""

    def __init__(self) -> None:
        self.now = 0.0
        pyglet.clock.set_default(pyglet.clock.Clock(lambda: self.now))
        seed = random.seed
        seed(0)
        vars(random).update(seed=lambda given=None: seed(0 if given is None else given))
        vars(time).update(time=lambda: 1000 + self.now, perf_counter=lambda: self.now)

    def advance(self) -> None:
        self.now += STEP
