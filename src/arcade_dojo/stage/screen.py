"""One hidden window, whose screen is a framebuffer of fixed size on every machine."""

import os
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import arcade
from PIL import Image

from arcade_dojo.stage import host, versions
from arcade_dojo.stage.silence import forgive_missing_decoders

SIZE = (640, 480)
HALF_SIZE = (320, 240)


class NoOpenGLError(Exception):
    """This machine cannot draw. The text says why."""


class Screen(arcade.Window):
    def __init__(self) -> None:
        self._ratio = 1.0
        super().__init__(*SIZE, visible=False, antialiasing=False)
        self._screen_kind: Any = type(self.ctx.screen)
        take_off_screen(self, SIZE)
        self._full_size: Any = self.ctx.screen
        self.reset()

    def get_size(self) -> tuple[int, int]:
        return SIZE  # at a scaling such as 110%, Windows' own answer rounds down to 639

    def get_pixel_ratio(self) -> float:
        return self._ratio

    def close(self) -> None:
        raise SystemExit("the game closed its window")

    def reset(self, half_size: bool = False) -> None:
        """Forget the last game. At half size, the next has a quarter of the pixels to fill."""
        self.hide_view()
        versions.forget_missing_fonts(self)
        self._ratio = 0.5 if half_size else 1.0
        self.ctx._screen = self._half_size if half_size else self._full_size
        self.background_color = arcade.color.BLACK
        self.ctx.reset()
        self.default_camera.use()
        self.ctx.gc()
        self.clear()
        arcade.clock._setup_clock()
        arcade.clock._setup_fixed_clock()
        if self.keyboard is not None:
            self.keyboard.data.clear()

    def read(self) -> Image.Image:
        """Return what has been drawn, with (0, 0) at the top left."""
        return read_pixels(self)

    @cached_property
    def _half_size(self) -> Any:
        """A Retina screen in reverse: Arcade scales a window's own framebuffer by the ratio."""
        self._small = self.ctx.framebuffer(color_attachments=self.ctx.texture(HALF_SIZE))
        self._small.use(force=True)
        return self._screen_kind(self.ctx)  # which stands for whatever framebuffer is in use

    def get_framebuffer_size(self) -> tuple[int, int]:
        return SIZE if self._ratio == 1 else HALF_SIZE


def take_off_screen(window: arcade.Window, size: tuple[int, int]) -> None:
    # A Retina window has twice the pixels, and a hidden one may have none.
    fixed = window.ctx.framebuffer(color_attachments=window.ctx.texture(size))
    window.ctx._screen = fixed  # type: ignore[assignment]
    # Nothing pumps this window's events, so they must be delivered at once.
    window._enable_event_queue = False


def read_pixels(window: arcade.Window) -> Image.Image:
    pixels = window.ctx.screen.read(components=4)
    return Image.frombytes("RGB", window.ctx.screen.size, pixels, "raw", "RGBX", 0, -1)


@cache
def _open() -> Screen | str:
    if os.environ.get(host.GRAPHICS_VARIABLE) == "none":
        return f"{host.GRAPHICS_VARIABLE} is set to none"
    try:
        screen = Screen()
        forgive_missing_decoders()
        _some_text()  # fails where the system has no font library
    except Exception as error:  # every driver has its own way to fail
        if type(error).__name__ == "NoSuchDisplayException":  # it says: Cannot connect to "None"
            return "there is no display to draw on"
        return str(error) or "the graphics driver gave no reason"
    return screen


def why_no_screen() -> str:
    """Open the screen. Return why this machine cannot draw, or "" if it can."""
    return reason if isinstance(reason := _open(), str) else ""


def open_screen() -> Screen:
    screen = _open()
    if isinstance(screen, str):
        raise NoOpenGLError(screen)
    return screen


def drawn(draw: Callable[[], object]) -> Image.Image:
    """Call `draw` on a black screen, and return the picture."""
    screen = open_screen()
    screen.reset()
    draw()
    return screen.read()


def warm_up() -> None:
    """Draw one of each common thing, so that forked workers inherit the compiled shaders."""
    texture = arcade.make_soft_square_texture(8, arcade.color.WHITE)
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    sprites.append(arcade.Sprite(texture, center_x=9, center_y=9))
    for pixelated in (True, False):
        sprites.draw(pixelated=pixelated)
        arcade.draw_texture_rect(texture, arcade.LBWH(0, 0, 9, 9), pixelated=pixelated)
    arcade.draw_lbwh_rectangle_filled(0, 0, 9, 9, arcade.color.WHITE)
    arcade.draw_points([(4, 4)], arcade.color.WHITE, 2)
    arcade.draw_ellipse_filled(4, 4, 9, 9, arcade.color.WHITE)
    arcade.draw_line(0, 0, 9, 9, arcade.color.WHITE)
    _some_text().draw()
    open_screen().read()
    open_screen().reset()


@cache
def _some_text() -> arcade.Text:
    """It is kept, because pyglet throws its compiled shader away with the last text."""
    return arcade.Text("?", 0, 0)
