"""Read the keys for a film as a person types them: "RIGHT 0-2, SPACE 1"."""

import difflib
import importlib.util
import re
import runpy
from dataclasses import replace
from importlib.machinery import PathFinder

from arcade_dojo.course.chapter import Script
from arcade_dojo.course.errors import DojoError

MAX_SECONDS = 60
TIME = r"(\d{1,4}(?:\.\d*)?|\.\d+)"
ENTRY = re.compile(rf"(\w+)\s+{TIME}(?:\s*[-–]\s*{TIME})?")
OTHER_NAMES = {"CLICK": "MOUSE_BUTTON_LEFT", "ESC": "ESCAPE"} | {
    f"{n}": f"KEY_{n}" for n in range(10)
}
EXAMPLE = '--keys "RIGHT 0-2, SPACE 1" holds RIGHT from 0 s to 2 s, and taps SPACE at 1 s.'


def as_typed(script: Script, seconds: float | None, keys: str | None) -> Script:
    """The script, with the length and the keys that were asked for."""
    if keys is None:
        return replace(script, seconds=seconds or script.seconds)
    pressed = read_keys(keys)
    last = max((times[-1] for _, *times in pressed), default=0)
    length = seconds or min(max(script.seconds, last + 1), MAX_SECONDS)
    if late := [name for name, down, *_ in pressed if down >= length]:
        raise DojoError(f"The film ends at {length:g} s, before {late[0]} is pressed.")
    return replace(script, keys=pressed, mouse=(), start=0, seconds=length)


def read_keys(text: str) -> tuple[tuple[str, float] | tuple[str, float, float], ...]:
    """Return them as a Script has them: (name, down) for a tap, (name, down, up) for a hold."""
    entries = [each.strip() for each in text.split(",") if each.strip()]
    known = _key_names()
    return tuple(_entry(each, known) for each in entries)


def _entry(text: str, known: list[str]) -> tuple[str, float] | tuple[str, float, float]:
    found = ENTRY.fullmatch(text)
    if not found:
        raise DojoError(f"{text!r} is not a key followed by a time. For example, {EXAMPLE}")
    name, down = OTHER_NAMES.get(found[1].upper(), found[1].upper()), float(found[2])
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Use the names in `arcade.key`."
        raise DojoError(f"There is no key named {found[1]}. {advice}")
    if found[3] is None:
        return name, down
    if float(found[3]) <= down:
        raise DojoError(f"In {text!r}, the key must come up after it goes down. {EXAMPLE}")
    return name, down, float(found[3])


def _key_names() -> list[str]:
    # Importing Arcade would take a second and start its graphics, so only this one file is run.
    package = importlib.util.find_spec("arcade")
    module = package and PathFinder.find_spec("key", package.submodule_search_locations)
    assert module and module.origin
    names = runpy.run_path(module.origin)
    keys = [name for name, value in names.items() if name.isupper() and isinstance(value, int)]
    return [*keys, "MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_MIDDLE", "MOUSE_BUTTON_RIGHT"]
