"""The figures of chapter 7 that the live book can redraw from a reader's edits."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from arcade_dojo.book import still
from arcade_dojo.stage.game import Game
from arcade_dojo.stage.screen import drawn


def x_ray(game: ModuleType, draw_more: Callable[[Any], None]) -> None:
    run = Game(game)
    run.move_mouse(410, 320)
    run.run(0.9)
    pond = run.view.pond

    def draw() -> None:
        pond.draw()
        draw_more(pond)

    still(
        drawn(draw).crop((240, 70, 640, 270)),
        "The tub, with a dot at the centre of each fish, a ring at the scoop's rim and a wider "
        "ring at the reach of its splash.",
    )
