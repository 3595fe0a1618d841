"""Carry a Python value in JSON, without losing what tells a tuple from a list or a set."""

import json
import math
from collections.abc import Mapping, Set
from dataclasses import dataclass
from numbers import Integral, Number
from typing import Any

from arcade_dojo.checking.values import show


@dataclass(frozen=True, eq=False)
class Other:
    """Stands for a value that is not plain data, and equals nothing."""

    text: str

    def __repr__(self) -> str:
        return self.text


def is_plain(value: Any) -> bool:
    """Whether it is made only of Python's own literals, so that its `repr` would make it again."""
    if type(value) is dict:
        return all(map(is_plain, value.items()))
    if type(value) in (list, tuple, set):
        return all(map(is_plain, value))
    if type(value) is float:
        return math.isfinite(value)
    return value is None or type(value) in (bool, int, str, bytes)


def pack(value: object) -> str:
    """It travels as text, because JavaScript would turn 1.0 into 1 on the way."""
    return json.dumps(_tagged(value))


def unpack(text: Any) -> Any:
    """The text may come from a student's process, and then it may be anything."""
    try:
        return _untagged(json.loads(text))
    except (ValueError, TypeError, KeyError, RecursionError):
        return Other("something that could not be read")


def _tagged(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Number) and not isinstance(value, complex):
        number: Any = value
        return int(number) if isinstance(value, Integral) else float(number)
    if isinstance(value, Mapping):
        return ["dict", [_tagged(item) for item in value.items()]]
    for name, kind in (("list", list), ("tuple", tuple), ("set", Set), ("bytes", bytes)):
        if isinstance(value, kind):
            return [name, [_tagged(item) for item in value]]
    return ["other", [show(value)]]


def _untagged(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    name, items = data
    if name == "other":
        return Other(str(items[0])[:100])
    kinds: dict[str, Any] = {"dict": dict, "list": list, "tuple": tuple, "set": set, "bytes": bytes}
    return kinds[name](map(_untagged, items))
