"""Give a recorded game the same random numbers and the same clock each time that it is run.

Nothing here is undone: the worker puts all of Python back when the game ends.
"""

import random
import time
from collections.abc import Iterator
from typing import Any

import pyglet
from arcade import SpatialHash

from arcade_dojo.web.runtime.player.patching import wrap

READING = 1e-6  # seconds that a look at the clock takes, so that a loop which waits for it ends
UPTIME = 1000.0  # what `time.monotonic` starts from


class _Clock:
    now = 0.0  # when this frame began
    spent = 0.0  # since then
    is_hurried = False

    def read(self) -> float:
        self.spent += READING
        return self.now + self.spent

    def advance(self, seconds: float) -> None:
        # Readings are not added up, since a replay leaves out those that drawing makes.
        self.now, self.spent = self.now + max(seconds, self.spent), 0.0


clock = _Clock()


def begin(seed: str, date: float) -> None:
    """Call this before the game's first line. `date` is what `time.time` starts from."""
    _seed_everything(random.Random(seed))
    _replace_clocks(date)
    for name in ("get_sprites_near_sprite", "get_sprites_near_point", "get_sprites_near_rect"):
        wrap(SpatialHash, name)(lambda old, *args, **kwargs: _ByPlace(old(*args, **kwargs)))


def _seed_everything(seeds: random.Random) -> None:
    @wrap(random.Random, "seed")
    def seed(old: Any, generator: random.Random, a: Any = None, version: int = 2) -> None:
        old(generator, seeds.getrandbits(128) if a is None else a, version)

    # numpy takes its seeds from `_urandom`.
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=seeds.randbytes)
    random.seed()


def _replace_clocks(date: float) -> None:
    """`perf_counter` stays real, or a game that measures its own speed would be told a lie."""
    really_sleep = time.sleep

    def sleep(seconds: float) -> None:
        if not clock.is_hurried:
            really_sleep(seconds)
        clock.spent += seconds

    vars(time).update(
        time=lambda: date + clock.read(),
        time_ns=lambda: int(1e9 * (date + clock.read())),
        monotonic=lambda: UPTIME + clock.read(),
        monotonic_ns=lambda: int(1e9 * (UPTIME + clock.read())),
        sleep=sleep,
    )
    pyglet.clock.set_default(pyglet.clock.Clock(lambda: UPTIME + clock.now))


class _ByPlace(set[Any]):
    """A plain set would give a game its collisions in the order of their addresses in memory."""

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda sprite: sprite.position))
