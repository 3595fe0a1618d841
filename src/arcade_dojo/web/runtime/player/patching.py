"""Replace a method of Arcade's or pyglet's with one that can still call it."""

from collections.abc import Callable
from typing import Any


def wrap(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Put the decorated function in the method's place. Its first argument is the old method."""

    def replace(new: Callable[..., Any]) -> None:
        old = getattr(owner, name)
        setattr(owner, name, lambda *args, **kwargs: new(old, *args, **kwargs))

    return replace
