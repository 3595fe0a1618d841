"""Play an unknown game for a few seconds, as a newcomer would: pass its menu, and move about."""

from collections.abc import Callable

from arcade_dojo.stage.game import CLICK_START, ScriptedWindow

PAUSE = 0.25  # seconds of the game's time after each thing that is done
MOVES = (("RIGHT", "D"), ("UP", "W"), ("LEFT", "A"), ("DOWN", "S"))


def visit(game: ScriptedWindow, each_step: Callable[[], object] = lambda: None) -> None:
    def wait() -> None:
        for _ in range(round(PAUSE * game.fps)):
            each_step()
            game.step(1 / game.fps)
        game.draw()

    game.draw()
    wait()
    for _ in range(2):  # a title screen may lead to a page of instructions
        for key in (CLICK_START, "ENTER", "SPACE"):
            game.tap(key)
            wait()
    for keys in MOVES:
        for key in keys:
            game.press(key)
        wait()
        for key in keys:
            game.release(key)
    wait()
