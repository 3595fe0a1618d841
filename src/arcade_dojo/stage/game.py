"""A game whose clock, keyboard and mouse are in our hands."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import methodcaller
from types import ModuleType
from typing import Any

import arcade
import pyglet.clock
from PIL import Image

from arcade_dojo.course.chapter import Script
from arcade_dojo.stage import versions
from arcade_dojo.stage.menus import where_to_click
from arcade_dojo.stage.screen import open_screen, read_pixels

TAP_SECONDS = 0.05
BUTTON = "MOUSE_BUTTON_"
CLICK_START = "CLICK_START"  # a key's name for the left button, on whatever looks most like Start


class ScriptedClock(pyglet.clock.Clock):
    """Takes the place of pyglet's own, so that `arcade.schedule` keeps the script's time."""

    def __init__(self) -> None:
        self.now = 0.0
        super().__init__(lambda: self.now)
        pyglet.clock.set_default(self)

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.tick()


class ScriptedWindow:
    """Drives any window. Keys are named as in `arcade.key`, or as "MOUSE_BUTTON_LEFT" is."""

    def __init__(
        self,
        window: arcade.Window,
        clock: ScriptedClock,
        fps: float = 60,
        on_picture: Callable[[Image.Image], Image.Image] = lambda picture: picture,
    ) -> None:
        self.fps = fps
        self._screen, self._clock, self._on_picture = window, clock, on_picture
        self._mouse, self._buttons = (0, 0), 0

    @property
    def view(self) -> Any:
        return self._screen.current_view

    def press(self, key: str) -> None:
        if key == CLICK_START:
            self.move_mouse(*where_to_click())
            key = f"{BUTTON}LEFT"
        if key.startswith(BUTTON):
            self._buttons |= getattr(arcade, key)
            self._screen.dispatch_event("on_mouse_press", *self._mouse, getattr(arcade, key), 0)
        else:
            self._screen.dispatch_event("on_key_press", getattr(arcade.key, key), 0)

    def release(self, key: str) -> None:
        key = f"{BUTTON}LEFT" if key == CLICK_START else key
        if key.startswith(BUTTON):
            self._buttons &= ~getattr(arcade, key)
            self._screen.dispatch_event("on_mouse_release", *self._mouse, getattr(arcade, key), 0)
        else:
            self._screen.dispatch_event("on_key_release", getattr(arcade.key, key), 0)

    def move_mouse(self, x: float, y: float) -> None:
        """As with a real mouse, the place is a whole pixel, and a move to the same one is none."""
        before, self._mouse = self._mouse, (round(x), round(y))
        dx, dy = self._mouse[0] - before[0], self._mouse[1] - before[1]
        if (dx or dy) and self._buttons:
            self._screen.dispatch_event("on_mouse_drag", *self._mouse, dx, dy, self._buttons, 0)
        elif dx or dy:
            self._screen.dispatch_event("on_mouse_motion", *self._mouse, dx, dy)

    def tap(self, key: str) -> None:
        self.press(key)
        self.release(key)

    def hold(self, key: str, seconds: float) -> None:
        self.press(key)
        self.run(seconds)
        self.release(key)

    def step(self, delta_time: float) -> None:
        """Let time pass, as Arcade's own loop does: `on_fixed_update`s, then `on_update`."""
        self._screen._dispatch_updates(delta_time)
        self._clock.advance(delta_time)

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds * self.fps)):
            self.step(1 / self.fps)

    def draw(self) -> None:
        self._screen.dispatch_event("on_draw")
        self._screen.ctx.gc()

    def picture(self) -> Image.Image:
        self.draw()
        return self._on_picture(read_pixels(self._screen))

    def film(
        self, script: Script, each_frame: Callable[[], object] = lambda: None
    ) -> Iterator[Image.Image]:
        """Play the script, and yield the frames that it asks for."""
        holds = [
            (name, round(down * self.fps), round((up or [down + TAP_SECONDS])[0] * self.fps))
            for name, down, *up in script.keys
        ]
        count = max(1, round(script.seconds * script.fps))
        wanted = {round((script.start + n / script.fps) * self.fps) for n in range(count)}
        for frame in range(max(wanted) + 1):
            if script.mouse and (frame == 0 or frame / self.fps >= script.mouse[0][0]):
                self.move_mouse(*_along(script.mouse, frame / self.fps))
            for name, _, up_frame in holds:
                if frame == up_frame:
                    self.release(name)
            for name, down_frame, _ in holds:
                if frame == down_frame:
                    self.press(name)
            if frame in wanted:
                picture = self.picture().crop(script.crop) if script.crop else self.picture()
                yield picture.reduce(script.shrink) if script.shrink > 1 else picture
            each_frame()
            self.step(1 / self.fps)


def _along(path: Sequence[Sequence[float]], now: float) -> tuple[float, float]:
    """Where the mouse is. It waits at the path's start until its time, and stays at the end."""
    for (start, x, y), (end, next_x, next_y) in pairwise(path):
        if now < end:
            share = (now - start) / (end - start) if now > start else 0
            return x + (next_x - x) * share, y + (next_y - y) * share
    return path[-1][1], path[-1][2]


class Game(ScriptedWindow):
    """Runs the view that a chapter's `new_game(rng)` returns."""

    def __init__(
        self,
        program: ModuleType,
        *,
        fps: float = 60,
        seed: int = 0,
        half_size: bool = False,
        on_picture: Callable[[Image.Image], Image.Image] = lambda picture: picture,
    ) -> None:
        screen = open_screen()
        # Arcade 4 draws text at full size whatever the screen's, so its pictures are shrunk.
        can_draw_small = versions.in_use() == "3.3"
        screen.reset(half_size and can_draw_small)
        if half_size and not can_draw_small:
            on_picture = methodcaller("reduce", 2)
        super().__init__(screen, ScriptedClock(), fps, on_picture)
        screen.show_view(program.new_game(random.Random(seed)))
