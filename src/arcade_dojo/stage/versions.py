"""Everything that differs between Arcade 3.3 and Arcade 4. Importing this loads no Arcade.

pyproject.toml chooses between them: 3.3 wherever it installs, and one release of 4 elsewhere.
"""

import contextlib
import functools
import importlib
import importlib.util
import io
import os
import re
import sys
from typing import Any

from arcade_dojo.stage import fonts

ARCADE_4 = "4.0.0.dev8"
SUPPORTED = f"3.3 or {ARCADE_4}"

# What Python says of a name that only the other Arcade has, that name, and what to do here.
ONLY_IN_3 = (
    (r"'set_mouse_visible'", "set_mouse_visible", "you write `set_mouse_cursor_visible`"),
    (r"attribute 'equalise'", "equalise", "you write `equalize`"),
    (
        r"'arcade\.easing'|'arcade' .*'eas(e_|ing)\w*'|'eas(e_|ing)\w*' from 'arcade'",
        "arcade.easing",
        "you write `from arcade.anim import Easing, ease`",
    ),
    (r"'(arcade\.)?[Pp]ymunk\w*'", "pymunk", "it is an extra: `pip install pymunk`"),
)
ONLY_IN_4 = (
    (r"'set_mouse_cursor_visible'", "set_mouse_cursor_visible", "you write `set_mouse_visible`"),
    (r"'arcade\.anim'|'anim' from 'arcade'", "arcade.anim", "you use `arcade.easing`"),
    (r"'arcade\.input'|'InputManager'", "arcade.input", "you use `arcade.future.input`"),
)
CONTROLLER_NAMES = {  # and the module of Arcade's that has each
    "ControllerManager": "controller",
    "get_controllers": "controller",
    "get_game_controllers": "joysticks",
    "get_joysticks": "joysticks",
}


def is_supported(version: str) -> bool:
    return version.startswith("3.3.") or version == ARCADE_4


def in_use() -> str:
    """The Arcade that is installed, as a student would name it: "3.3" or "4"."""
    import pyglet  # which is quick to import, and whose major version goes with Arcade's

    return "3.3" if pyglet.version.startswith("2.") else "4"


def easing_module() -> str:
    return "easing" if in_use() == "3.3" else "anim"


def advice_on(message: str) -> str | None:
    """If this error message is about a name that only the other Arcade has, say what to do."""
    other, names = ("4", ONLY_IN_4) if in_use() == "3.3" else ("3.3", ONLY_IN_3)
    for pattern, name, instead in names:
        if re.search(pattern, message):
            return (
                f"`{name}` comes with Arcade {other}. This is Arcade {in_use()}, where {instead}."
            )
    return None


def stop_checking_gl_calls() -> None:
    """pyglet asks for errors after every OpenGL call, which is slow. Call this before importing."""
    import pyglet

    setattr(pyglet.options, "debug_gl" if in_use() == "3.3" else "debug_api", False)


def import_arcade() -> None:
    """Import Arcade as 3.3 imports: in silence, and whether or not a window can be opened."""
    # Arcade 4 prints a warning about pymunk, which the course does not use.
    with contextlib.redirect_stdout(io.StringIO()):
        if in_use() == "4" and sys.platform == "linux" and "pyglet.window" not in sys.modules:
            _import_windows_without_display()
        importlib.import_module("arcade")
    if sys.platform == "linux":
        fonts.borrow_missing_letters()


def forget_missing_fonts(window: Any) -> None:
    """pyglet 2 never looks again for a font that it once lacked, even after a game loads it."""
    if in_use() == "3.3":
        matches = vars(window.context.object_space).get("pyglet_font_font_name_match", {})
        for names in [names for names, found in matches.items() if found is None]:
            del matches[names]


def offer_controller_names() -> None:
    """Without a display Arcade leaves these names out, and a game that asks for a pad crashes."""
    arcade = sys.modules.get("arcade")
    if not getattr(arcade, "headless", False):
        return

    def find(name: str) -> object:  # only when asked, since pyglet's input is slow to import
        if name in ("controller", "joysticks"):
            return importlib.import_module(f"arcade.{name}")
        if name in CONTROLLER_NAMES:
            return getattr(importlib.import_module(f"arcade.{CONTROLLER_NAMES[name]}"), name)
        raise AttributeError(f"module 'arcade' has no attribute {name!r}", name=name, obj=arcade)

    vars(arcade).setdefault("__getattr__", find)


def let_windows_poll_the_mouse() -> None:
    """Without a display Arcade leaves `window.mouse` as None, so `window.mouse["x"]` crashes."""
    arcade = sys.modules.get("arcade")
    if arcade is None or not getattr(arcade, "headless", False):
        return
    open_window = arcade.Window.__init__

    @functools.wraps(open_window)
    def open_with_mouse(window: Any, *args: Any, **kwargs: Any) -> None:
        open_window(window, *args, **kwargs)
        if window.keyboard is not None and window.mouse is None:
            window.mouse = sys.modules["pyglet.window.mouse"].MouseStateHandler()
            window.push_handlers(window.mouse)

    arcade.Window.__init__ = open_with_mouse


def _import_windows_without_display() -> None:
    """pyglet 3 ends `pyglet.window` by opening a helper window, of which Linux has no need.

    With no display that fails, and `import` would throw the whole module away. Keep it: opening a
    real window raises the same error later, and checks that draw nothing can still run.
    """
    import pyglet

    if os.environ.get("ARCADE_HEADLESS"):  # `import arcade` would do this, had it come first
        pyglet.options.headless = True
    spec = importlib.util.find_spec("pyglet.window")
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception:
        if not hasattr(module, "_create_shadow_window"):
            del sys.modules[spec.name]
            raise
