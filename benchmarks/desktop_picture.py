"""An example's picture on the desktop, after the events that a page gave it. Use a new process."""

import contextlib
import io
import os
import runpy
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from arcade_dojo.stage import host

# Arcade takes most of the time, so it is loaded once, in the process that the others fork from.
host.prepare_offscreen()

import arcade  # noqa: E402
import pyglet.clock  # noqa: E402

from arcade_dojo.stage.any_program import scripted  # noqa: E402
from benchmarks.steady import STEP, Steady  # noqa: E402


def picture(path: Path, frames: list[list[list[Any]]]) -> Image.Image:
    pictures = []

    def drive(game: Any) -> None:
        window = arcade.get_window()
        for events in frames:
            steady.advance()
            for name, *arguments in events:
                if name in ("on_key_press", "on_key_release", "on_text_motion"):
                    arguments[0] = getattr(arcade.key, arguments[0])
                window.dispatch_event(name, *arguments)
            pyglet.clock.tick()
            window._dispatch_updates(STEP)
            pictures[:] = [game.picture()]

    def run(view: arcade.View | None = None) -> None:
        pyglet.clock.unschedule(arcade.get_window()._dispatch_frame)
        scripted_run(view)

    os.chdir(path.parent)
    sys.argv = [str(path)]
    with scripted(drive), contextlib.redirect_stdout(io.StringIO()):
        steady, scripted_run = Steady(), arcade.run
        arcade.run = run
        runpy.run_path(str(path), run_name="__main__")
    return pictures[0]
