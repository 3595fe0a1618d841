"""The figures of chapter 8 that the live book can redraw from a reader's edits."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from arcade_dojo.book import still
from arcade_dojo.stage.game import Game


def try_view(view: Callable[[], Any]) -> None:
    program = ModuleType("tiled_game")
    vars(program)["new_game"] = lambda rng: view()
    run = Game(program)
    run.press("RIGHT")
    for seconds in (1.3, 0.3):
        run.run(0.6)
        run.hold("SPACE", seconds)
    still(
        run.picture().crop((0, 200, 640, 480)),
        "The hero jumps through a level that was loaded from a Tiled map. The camera has followed.",
    )


def try_level(game: ModuleType, level: str, enemies: dict[str, type]) -> None:
    levels, kinds = game.LEVELS, game.ENEMIES
    vars(game).update(LEVELS=[level], ENEMIES=kinds | enemies)
    try:
        run = Game(game)
        run.view.world.progress.seconds = 10  # after the help has gone
        run.run(1.25)
        picture = run.picture().crop((0, 220, 640, 480))
    finally:
        vars(game).update(LEVELS=levels, ENEMIES=kinds)
    still(picture, "A new level, with a gap, some coins and a gate. Two frogs are in mid-hop.")
