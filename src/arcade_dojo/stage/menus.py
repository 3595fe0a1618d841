"""Find what to click in an unknown game's menu."""

import re
import sys
from typing import Any

import arcade

STARTS = re.compile(r"(?i)start|play|begin|new|easy|スタート|はじめ")
LEAVES = re.compile(r"(?i)quit|exit|close|back|menu|終了")


def where_to_click() -> tuple[float, float]:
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
