"""Find small, new inputs for a function, by watching how its checks call it."""

import contextlib
import functools
import inspect
import operator
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import permutations
from types import ModuleType
from typing import Any

from arcade_dojo.checking.quiz.data import Arguments, NotDataError, Thing, copied
from arcade_dojo.checking.runner import Runner

CALLS_A_CHECK = 60
ENOUGH_TO_TELL_A_RANGE = 8  # different calls
TRIES = 300
LONGEST_LIST = 4
NAME_LIKE = 10_000  # numbers above this, such as the codes of keys, are not amounts
WHOLE = [*range(11), 12, 15, *range(20, 101, 10), 45, 120, 150, *range(200, 1001, 100)]
FRACTIONS = [0.25, 0.5, 0.75, 1.5, 2.5]  # exact in binary, so the computer's sums are a person's

Place = tuple[object, ...]  # the way to a number. All the items of a list share one.
IN_A_LIST = "[]"


class _Enough(BaseException):
    pass


class _Watched:
    """It takes the place of a Program, and notes the arguments of some of its functions."""

    def __init__(self, runner: Runner, functions: Sequence[str], wanted: Collection[str]) -> None:
        self._runner, self._wanted, self._count = runner, wanted, 0
        self.calls: dict[str, dict[str, Arguments]] = {name: {} for name in functions}

    def load(self) -> ModuleType:
        module, self._count = self._runner.program.load(), 0
        for name in self.calls:
            *path, last = name.split(".")
            owner = functools.reduce(getattr, path, module)
            setattr(owner, last, self._noting(name, getattr(owner, last)))
        return module

    def _noting(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def noting(*args: Any, **kwargs: Any) -> Any:
            self._count += 1
            if self._count > CALLS_A_CHECK * len(self.calls):
                raise _Enough
            with contextlib.suppress(NotDataError):
                given = signature.bind(*args, **kwargs).arguments
                call = {key: copied(value, self._wanted) for key, value in given.items()}
                self.calls[name][repr(call)] = call
            return function(*args, **kwargs)

        return noting


def calls_by_checks(
    runner: Runner, checks: Sequence[int], functions: Sequence[str], wanted: Collection[str]
) -> dict[str, list[Arguments]]:
    """The different calls that these checks make to each function."""
    watched = _Watched(runner, functions, wanted)
    for index in checks:
        with contextlib.suppress(Exception, _Enough):
            runner.run(runner.items[index], watched)
    return {name: list(calls.values()) for name, calls in watched.calls.items()}


def variations(calls: Sequence[Arguments], rng: random.Random) -> Iterator[Arguments]:
    """Calls like these, with round numbers.

    Nothing says what a function allows, so they keep to what all of the calls have in common:
    the range of each number, and which of two numbers is the greater.
    """
    numbers = [_numbers(call) for call in calls]
    seen: dict[Place, list[float]] = defaultdict(list)
    for place, value in (pair for each in numbers for pair in each):
        seen[place].append(value)
    ladders = {place: _ladder(values, len(calls)) for place, values in seen.items()}
    orders = _orders([dict(each) for each in numbers])
    for _ in range(TRIES):
        call = _varied(rng.choice(calls), (), functools.partial(_near, ladders, rng, {}))
        at = dict(_numbers(call))
        if all(holds(at[a], at[b]) for a, holds, b in orders if a in at and b in at):
            yield call


def _varied(data: Any, place: Place, change: Callable[[Place, float], float]) -> Any:
    if isinstance(data, Thing):
        return Thing(data.kind, _varied(data.attributes, place, change))
    if isinstance(data, dict):
        return {key: _varied(each, (*place, key), change) for key, each in data.items()}
    if isinstance(data, list):
        return [_varied(each, (*place, IN_A_LIST), change) for each in data[:LONGEST_LIST]]
    if isinstance(data, tuple):
        return tuple(_varied(each, (*place, n), change) for n, each in enumerate(data))
    return change(place, data) if type(data) in (int, float) else data


def _numbers(call: Arguments) -> list[tuple[Place, float]]:
    found: list[tuple[Place, float]] = []

    def note(place: Place, value: float) -> float:
        found.append((place, value))
        return value

    _varied(call, (), note)
    return found


def _ladder(values: Sequence[float], call_count: int) -> list[float]:
    """The round numbers that may stand where these did."""
    if statistics.median_high(values) > NAME_LIKE:
        return sorted(set(values))
    low, high = min(values), max(values)
    sizes = [*WHOLE, *FRACTIONS] if any(value % 1 for value in values) else WHOLE
    every = sorted({sign * size for size in sizes for sign in (1, -1)})
    inside = [each for each in every if low <= each <= high]
    if call_count >= ENOUGH_TO_TELL_A_RANGE and inside:
        return inside
    return [each for each in every if each > 0 or (each == 0 and low <= 0) or low < 0]


def _near(
    ladders: dict[Place, list[float]],
    rng: random.Random,
    chosen: dict[float, float],
    place: Place,
    value: float,
) -> float:
    """Numbers that were equal mostly stay equal, since that is often the point of a case."""
    ladder = ladders[place]
    if value not in chosen or chosen[value] not in ladder or rng.random() < 0.3:
        nearest = min(range(len(ladder)), key=lambda index: abs(ladder[index] - value))
        chosen[value] = rng.choice(ladder[max(0, nearest - 2) : nearest + 3])
    return chosen[value]


def _orders(
    calls: Sequence[dict[Place, float]],
) -> list[tuple[Place, Callable[[float, float], bool], Place]]:
    places = [place for place in calls[0] if IN_A_LIST not in place]
    found: list[tuple[Place, Callable[[float, float], bool], Place]] = []
    for a, b in permutations(places, 2):
        pairs = [(call[a], call[b]) for call in calls if a in call and b in call]
        for holds in (operator.lt, operator.le):
            if all(holds(*pair) for pair in pairs):
                found.append((a, holds, b))
                break
    return found
