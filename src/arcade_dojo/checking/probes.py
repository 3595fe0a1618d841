"""Try a task on cases drawn from a seed, and say what came back. It knows no right answer."""

import random
from collections.abc import Callable
from numbers import Real
from types import ModuleType
from typing import Any

CASES = 30  # so that guessing a yes or a no each time works once in a billion

Color = tuple[int, int, int]


def load_probes(source: str) -> ModuleType:
    module = ModuleType(__name__)  # a dataclass looks its module up by name
    exec(compile(source, "probes.py", "exec", dont_inherit=True), vars(module))
    return module


def run_probe(probes: ModuleType, exercise: ModuleType, task_id: str, seed: str) -> list[Any]:
    rng = random.Random(f"{seed} {task_id}")
    probe = getattr(probes, task_id)
    # Each case has dice of its own, since an answer may use up any number of throws.
    return [_plain(probe(exercise, random.Random(rng.getrandbits(64)))) for _ in range(CASES)]


def glimpse(
    draw: Callable[[], object], size: tuple[int, int], *, background: Color = (0, 0, 0)
) -> Callable[[float, float], Color]:
    """Call `draw`, and return a function that gives the (red, green, blue) at an x and a y.

    It knows a corner of this `size`, at the bottom left of the screen. As in Arcade, y counts up.
    It reads few pixels, because a probe looks thirty times.
    """
    from arcade_dojo.stage.screen import open_screen  # checks are imported before Arcade is set up

    screen, corner = open_screen(), (0, 0, *size)
    screen.reset()
    screen.ctx.screen.clear(color=(*background, 255))  # to clear a part, Mesa compiles a shader
    draw()
    pixels = bytes(screen.ctx.screen.read(viewport=corner, components=4))

    def color_at(x: float, y: float) -> Color:
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            raise IndexError(f"({x}, {y}) is outside the glimpse, whose size is {size}")
        start = 4 * (int(y) * size[0] + int(x))
        return pixels[start], pixels[start + 1], pixels[start + 2]

    return color_at


def _plain(value: object) -> Any:
    """Only data leaves the process, so nothing that claims to equal everything can."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int | float | Real):
        return float(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    raise TypeError(f"a probe must return plain data, and not a {type(value).__name__}")
