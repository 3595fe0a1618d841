"""Drive an ordinary Arcade program, which opens its own window and calls `arcade.run()`."""

import contextlib
import importlib
import inspect
import random
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import arcade

from arcade_dojo.stage.game import ScriptedClock, ScriptedWindow
from arcade_dojo.stage.screen import take_off_screen
from arcade_dojo.stage.silence import forgive_missing_decoders

HIDDEN: dict[str, Any] = dict.fromkeys(
    ("visible", "fullscreen", "antialiasing", "center_window"), False
)


class Finished(BaseException):
    """The script is over, or the program has closed its window."""


@contextlib.contextmanager
def scripted(drive: Callable[[ScriptedWindow], None]) -> Iterator[None]:
    """Inside this block, windows are hidden, and `arcade.run()` hands the window to `drive`."""
    clock, open_window = ScriptedClock(), arcade.Window.__init__
    random.seed(0)
    forgive_missing_decoders()

    def open_hidden(window: arcade.Window, *args: Any, **kwargs: Any) -> None:
        call = inspect.signature(open_window).bind(window, *args, **kwargs)
        call.apply_defaults()
        call.arguments.update(HIDDEN)
        open_window(*call.args, **call.kwargs)
        resize(window, call.arguments["width"], call.arguments["height"])

    def resize(window: arcade.Window, width: int, height: int) -> None:
        size = window._width, window._height = int(width), int(height)
        take_off_screen(window, size)
        window.ctx.screen.use()
        window.default_camera.use()

    def size_of(window: arcade.Window) -> tuple[int, int]:
        return window._width, window._height

    def run(view: arcade.View | None = None) -> None:
        window = arcade.get_window()
        if view is not None:
            window.show_view(view)
        clock.unschedule(window._dispatch_frame)  # the script makes the frames
        window.dispatch_event("on_resize", *window.get_size())  # as a real window does at first
        drive(ScriptedWindow(window, clock))
        raise Finished

    def finish(*args: object) -> None:
        raise Finished

    app = importlib.import_module("pyglet.app")
    with (
        mock.patch.multiple(arcade.Window, __init__=open_hidden, set_size=resize, close=finish),
        mock.patch.multiple(
            arcade.Window,  # whatever the screen's density
            get_pixel_ratio=lambda window: 1.0,
            get_size=size_of,
            get_framebuffer_size=size_of,
        ),
        mock.patch.multiple(arcade, run=run, exit=finish),
        mock.patch.multiple(app, run=lambda *args: run(), exit=finish),
        contextlib.suppress(Finished),
    ):
        yield
