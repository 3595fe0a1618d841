"""What a page imports as `PIL`: the little of Pillow that Arcade and the course use.

Pillow's makers publish no build for WebAssembly. What is here gives Pillow's own results, and
anything else says that it is missing. The loops over pixels are in static/worker/pixels.js.
"""

import functools
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn

__version__ = "0 (Arcade Dojo's stand-in)"


class UnidentifiedImageError(OSError):
    pass


class NotInPageError(NotImplementedError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} is not available in a web page, which has only a small part of Pillow. "
            "It does work in Python on a computer."
        )
        self.dojo_mistake = "Not in a page"


class _MissingNameError(NotInPageError, AttributeError):
    """`hasattr` must still answer no."""


def missing(owner: str, name: str) -> NoReturn:
    raise _MissingNameError(f"`{owner}.{name}`")


class _EmptyModules:
    """Pillow's other modules can be imported, and complain only when something in them is used."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith("PIL.Image") else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = functools.partial(
            missing, module.__name__.removeprefix("PIL.")
        )


sys.meta_path.append(_EmptyModules())
