"""Find a running game's objects, with their names and values. None of its code is called."""

import enum
import functools
import itertools
import sys
from collections import ChainMap, deque
from collections.abc import Iterator
from typing import Any

import arcade

MOST_VISITED = 3000
DEEPEST = 5
MOST_VALUES = 24
LONGEST_TEXT = 40
LIBRARIES = {*sys.stdlib_module_names, "arcade", "pyglet", "PIL", "numpy", "pytiled_parser"}
PLAIN = (bool, int, float, str, type(None))
SPRITE_VALUES = ("center_x", "center_y", "change_x", "change_y", "width", "height", "angle")


def named_objects() -> Iterator[tuple[str, Any]]:
    """Sprites, and instances of the game's own classes, each by its shortest name."""
    window = arcade.get_window()
    tops = [_fields(window.current_view), _fields(window), vars(sys.modules["__main__"])]
    waiting = deque((name, value, 1) for top in tops for name, value in top.items())
    seen = {id(window), id(window.current_view)}
    while waiting and len(seen) < MOST_VISITED:
        name, value, depth = waiting.popleft()
        if isinstance(value, PLAIN) or id(value) in seen or name.startswith("_"):
            continue
        seen.add(id(value))
        if isinstance(value, arcade.BasicSprite) or _is_own(type(value)):
            yield name, value
        if depth < DEEPEST:
            parts = itertools.islice(_parts(value), MOST_VISITED // 10)
            waiting.extend((name + step, part, depth + 1) for step, part in parts)


def numbers_of(thing: object, *names: str) -> list[float] | None:
    """These attributes, its own or its class's, if it has them all and they are numbers."""
    of_classes: list[Any] = [vars(each) for each in type(thing).__mro__]
    fields = ChainMap[str, Any](_fields(thing), *of_classes)
    values: list[Any] = [fields.get(name) for name in names]
    return values if all(isinstance(value, int | float) for value in values) else None


def values_of(thing: object) -> list[tuple[str, str]]:
    """What a student would want to read of it: numbers, words and short tuples."""
    fields = _fields(thing)
    if isinstance(thing, arcade.BasicSprite):
        known = arcade.Sprite if isinstance(thing, arcade.Sprite) else arcade.BasicSprite
        readers = {name: getattr(known, name) for name in SPRITE_VALUES if hasattr(known, name)}
        fields = {name: reader.fget(thing) for name, reader in readers.items()} | fields
    shown = [(name, worded(value)) for name, value in fields.items() if not name.startswith("_")]
    return [(name, text) for name, text in shown if text][:MOST_VALUES]


def worded(value: object) -> str:
    """A simple value as Python would write it, or else nothing."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, float):
        return repr(round(float(value), 2) + 0.0)
    if isinstance(value, PLAIN):
        text = repr(value)
        return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
    if isinstance(value, tuple) and len(value) <= 4 and all(isinstance(v, PLAIN) for v in value):
        return f"({', '.join(map(worded, value))})"
    return ""


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, arcade.Scene):
        value = value._name_mapping
    if isinstance(value, arcade.SpriteList):
        value = value.sprite_list
    if type(value) in (list, tuple, deque):
        return ((f"[{number}]", each) for number, each in enumerate(value))
    if type(value) is dict:
        return ((f"[{worded(key) or '…'}]", each) for key, each in value.items())
    is_open = _is_own(type(value))
    return ((f".{name}", each) for name, each in (_fields(value) if is_open else {}).items())


def _is_own(kind: type) -> bool:
    module = kind.__module__
    return module == "__main__" or module.partition(".")[0] not in LIBRARIES


@functools.cache
def _slots(kind: type) -> list[str]:
    return [n for base in kind.__mro__ if _is_own(base) for n in vars(base).get("__slots__", ())]


def _fields(thing: object) -> dict[str, Any]:
    kind: type = type(thing)
    slots = {name: getattr(thing, name, None) for name in _slots(kind)}
    return getattr(thing, "__dict__", {}) | slots
