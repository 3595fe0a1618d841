"""Play an unknown game for a few seconds, as a newcomer would: pass its menu, and move about."""

import re
import sys
from collections.abc import Callable
from typing import Any

import arcade

from arcade_dojo.stage.game import ScriptedWindow

PAUSE = 0.25  # seconds of the game's time after each thing that is done
MOVES = (("RIGHT", "D"), ("UP", "W"), ("LEFT", "A"), ("DOWN", "S"))
STARTS = re.compile(r"(?i)start|play|begin|new|easy|スタート|はじめ")
LEAVES = re.compile(r"(?i)quit|exit|close|back|menu|終了")


def visit(game: ScriptedWindow, each_step: Callable[[], object] = lambda: None) -> None:
    def wait() -> None:
        for _ in range(round(PAUSE * game.fps)):
            each_step()
            game.step(1 / game.fps)
        game.draw()

    game.draw()
    wait()
    for _ in range(2):  # a title screen may lead to a page of instructions
        game.move_mouse(*_where_to_click())
        for key in ("MOUSE_BUTTON_LEFT", "ENTER", "SPACE"):
            game.tap(key)
            wait()
    for keys in MOVES:
        for key in keys:
            game.press(key)
        wait()
        for key in keys:
            game.release(key)
    wait()


def _where_to_click() -> tuple[float, float]:
    """The button of `arcade.gui` that looks most like Start, or else the middle of the window."""
    window, gui = arcade.get_window(), sys.modules.get("arcade.gui")
    buttons: list[Any] = []
    if gui:
        owned = [
            each
            for owner in (window.current_view, window)
            if owner
            for each in vars(owner).values()
        ]
        for manager in (each for each in owned if isinstance(each, gui.UIManager)):
            widgets = manager.walk_widgets()
            buttons += [each for each in widgets if isinstance(each, gui.UIInteractiveWidget)]
    labels = {button: str(getattr(button, "text", "")) for button in buttons if button.visible}
    wanted = [button for button, label in labels.items() if STARTS.search(label)]
    wanted += [button for button, label in labels.items() if not LEAVES.search(label)]
    return (wanted[0].center_x, wanted[0].center_y) if wanted else window.center
