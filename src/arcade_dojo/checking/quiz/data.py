"""A copy of a function's arguments that can be printed, varied, and made again."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

MAX_ITEMS = 16
MAX_DEPTH = 4

Arguments = dict[str, Any]  # by parameter; each is plain data, in which there may be Things


class NotDataError(Exception):
    """A value that could not be printed in a question, such as a function or a long list."""


@dataclass(frozen=True)
class Thing:
    """An object, as the name of its class and those of its attributes that are data."""

    kind: str
    attributes: dict[str, Any]


def copied(value: Any, wanted: Collection[str], depth: int = 0) -> Any:
    """Of an object, only the `wanted` attributes are kept."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if depth > MAX_DEPTH or hasattr(value, "_fields"):  # a named tuple is neither kind
        raise NotDataError
    if isinstance(value, Thing):
        kept = {name: each for name, each in value.attributes.items() if name in wanted}
        return Thing(value.kind, {name: copied(each, wanted) for name, each in kept.items()})
    for kind in (list, tuple, set, dict):
        if isinstance(value, kind):
            items = list(value.items() if isinstance(value, dict) else value)
            inner = [copied(item, wanted, depth + 1) for item in items[: MAX_ITEMS + 1]]
            is_hashed = kind is set or kind is dict
            if len(inner) > MAX_ITEMS or (is_hashed and any(map(has_things, inner))):
                raise NotDataError
            return kind(inner)
    if callable(value) or isinstance(value, ModuleType) or not hasattr(value, "__dict__"):
        raise NotDataError
    held = {name: each for kind in type(value).__mro__[::-1] for name, each in vars(kind).items()}
    attributes = {}
    for name, each in (vars(value) | held | vars(value)).items():
        if name in wanted:
            try:
                attributes[name] = copied(each, wanted, depth + 1)
            except NotDataError:
                continue
    return Thing(type(value).__name__.lstrip("_"), attributes)


def made(data: Any, module: ModuleType) -> Any:
    """A live value again. An object has its methods only if its class is in this module."""
    if isinstance(data, Thing):
        kind = vars(module).get(data.kind)
        if not (isinstance(kind, type) and kind.__module__ == module.__name__):
            kind = type(data.kind, (), {})
        thing: object = object.__new__(kind)
        vars(thing).update(made(data.attributes, module))
        return thing
    if isinstance(data, dict):
        return {key: made(each, module) for key, each in data.items()}
    if isinstance(data, list | tuple | set):
        return type(data)(made(each, module) for each in data)
    return data


def has_things(data: Any) -> bool:
    is_nested = isinstance(data, list | tuple)
    return isinstance(data, Thing) or (is_nested and any(map(has_things, data)))


def parts(name: str, data: Any, *, into_lists: bool) -> Iterator[tuple[str, Any]]:
    """Each value inside, with the code that names it, such as `self.slots[0].x`."""
    if isinstance(data, Thing):
        for key, each in data.attributes.items():
            yield from parts(f"{name}.{key}", each, into_lists=into_lists)
    elif into_lists and has_things(data):
        for index, each in enumerate(data):
            yield from parts(f"{name}[{index}]", each, into_lists=True)
    else:
        yield name, data


def spelled(data: Any) -> str:
    """As Python would print it, but a set always comes in the same order."""
    if isinstance(data, Thing):
        named = (f"{name}={spelled(each)}" for name, each in data.attributes.items())
        return f"{data.kind}({', '.join(named)})"
    if isinstance(data, set) and data:
        return "{" + ", ".join(sorted(map(spelled, data))) + "}"
    if isinstance(data, list):
        return f"[{', '.join(map(spelled, data))}]"
    if isinstance(data, tuple):
        return f"({', '.join(map(spelled, data))}{',' * (len(data) == 1)})"
    return repr(data + 0.0 if isinstance(data, float) else data)  # which makes -0.0 plain 0.0
