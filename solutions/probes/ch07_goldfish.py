"""Chapter 7's probes. A view needs a window, so those of the views borrow the hidden one."""

import math
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest import mock

import arcade

from arcade_dojo.checking import glimpse
from arcade_dojo.stage.game import ScriptedClock, ScriptedWindow
from arcade_dojo.stage.screen import open_screen

TICK = 1 / 60
WATER = (44, 116, 204)


class _Pond:
    def __init__(self, rng: Random) -> None:
        self.rng, self.seconds = rng, 0.0
        self.swimmers: list[object] = []
        x, y = rng.randint(250, 400), rng.randint(180, 240)
        self.scoop = SimpleNamespace(x=x, y=y, paper=100, score=0, wet=False, move_to=self.move_to)

    def update(self, delta_time: float) -> None:
        self.seconds += delta_time

    def draw(self) -> None:
        arcade.get_window().clear(color=WATER)

    def move_to(self, x: float, y: float) -> None:
        self.scoop.x, self.scoop.y = x, y

    def dip(self) -> None:
        self.scoop.wet = True

    def lift(self) -> None:
        self.scoop.wet = False


def _show(view: Any, rng: Random) -> tuple[ScriptedWindow, _Pond]:
    screen, pond = open_screen(), _Pond(rng)
    screen.show_view(view(pond))
    return ScriptedWindow(screen, ScriptedClock()), pond


def pond_view(exercise: Any, rng: Random) -> float:
    game, pond = _show(exercise.PondView, rng)
    for _ in range(2):
        game.step(rng.randint(1, 3) * TICK)
    return pond.seconds


def fish(exercise: Any, rng: Random) -> list[float]:
    """Its place in open water, and then its velocity after a wall, where places may differ."""
    x, y = rng.randint(250, 400), rng.randint(190, 230)
    swimmer = exercise.Fish(x, y, rng.randint(0, 359))
    far, angle = rng.choice([rng.uniform(5, 75), rng.uniform(85, 150)]), rng.uniform(0, math.tau)
    swimmer.scare(x + far * math.cos(angle), y + far * math.sin(angle))
    swimmer.swim(rng.uniform(0.01, 0.1))
    found = [swimmer.x, swimmer.y]
    x, y, heading = rng.choice([(597, 200, 0), (43, 200, 180), (300, 377, 90), (300, 43, 270)])
    swimmer = exercise.Fish(x, y, heading + rng.uniform(-50, 50))
    for _ in range(8):
        x, y = swimmer.x, swimmer.y
        swimmer.swim(0.05)
    return [float(value) / 10_000 for value in (*found, swimmer.x - x, swimmer.y - y)]


def mouse_view(exercise: Any, rng: Random) -> list[object]:
    game, pond = _show(exercise.MouseView, rng)
    button = rng.choice(["MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_RIGHT"])
    game.move_mouse(rng.randint(50, 590), rng.randint(50, 370))
    game.press(button)
    game.run(0.05)
    wet = pond.scoop.wet
    game.release(button)
    game.run(0.05)
    return [float(pond.scoop.x), float(pond.scoop.y), wet, pond.scoop.wet]


def scoop(exercise: Any, rng: Random) -> list[object]:
    x, y = rng.randint(100, 500), rng.randint(100, 300)
    paper = exercise.Scoop(x, y)
    found: list[object] = []
    for _ in range(3):
        paper.dip()
        x, y = x + rng.randint(-20, 20), y + rng.randint(-20, 20)
        paper.move_to(x, y)
        paper.update(rng.choice([rng.uniform(0.05, 0.35), rng.uniform(0.45, 4)]))
        gaps = (rng.choice([rng.uniform(0, 38), rng.uniform(42, 90)]) for _ in range(5))
        fishes = [_Fish(x + 0.6 * gap, y - 0.8 * gap) for gap in gaps]
        found.append(sorted(fishes.index(each) for each in paper.lift(list(fishes))))
    return [*found, float(paper.score), float(paper.paper), bool(paper.wet)]


class _Fish:
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y


def key_view(exercise: Any, rng: Random) -> list[object]:
    """Only which way it went, because a view may be a tick ahead or behind."""
    game, pond = _show(exercise.KeyView, rng)
    x, y = pond.scoop.x, pond.scoop.y
    for key in rng.sample(["LEFT", "RIGHT", "UP", "DOWN", "SPACE"], rng.randint(1, 3)):
        game.press(key)
    game.run(0.1)
    moved = pond.scoop.x - x, pond.scoop.y - y
    return [*(round(each / 24) for each in moved), pond.scoop.wet]


def cheer(exercise: Any, rng: Random) -> list[object]:
    """The picture and the sound are the student's choice: only when, where and how often count."""
    with mock.patch.object(arcade.Sound, "play") as play:
        celebration = _cheer_of(exercise)
        starts = rng.choices([(34, 34), (34, 34), (200, 150)], k=rng.randint(1, 3))
        for place in starts:
            celebration.update(rng.uniform(0, 1.5))
            celebration.start(*place)
        # The checks' own moments: at another, a picture that blinks or grows may not be there.
        for seconds in rng.choice([(0.45, 0.45), (0.45, 0.45), (0.45, 0.45, 0.2)]):
            celebration.update(seconds)
        color_at = glimpse(celebration.draw, (68, 68), background=WATER)
    shows = any(color_at(x, y) != WATER for x in range(68) for y in range(68))
    return [play.call_count, shows]


@cache
def _cheer_of(exercise: Any) -> Any:
    """One for all the cases, as in a game, since a student's own files may be slow to load."""
    open_screen()
    return exercise.Cheer()


def game_view(exercise: Any, rng: Random) -> list[object]:
    """Whether a key begins a new game. The words on the screen are the student's own."""
    with mock.patch.object(exercise, "Pond", _Pond):
        game, pond = _show(exercise.GameView, rng)
        game.step(0.02)
        pond.scoop.paper = rng.choice([0, 0, 0, 0.5, 100])
        game.run(0.1)
        game.hold(rng.choice(["ENTER", "ENTER", "ENTER", "ENTER", "SPACE"]), 0.05)
        now = getattr(game.view, "pond", None) or pond  # an ending may be a view with no pond
        if now is pond:
            return [False]
        x, y = rng.randint(50, 590), rng.randint(50, 370)
        game.run(0.1)
        game.move_mouse(x, y)
        game.run(0.05)
    return [True, now.rng is rng, float(now.scoop.x), float(now.scoop.y)]
