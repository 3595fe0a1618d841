"""Run a student's file as a module, with the calls that would hang a check put out of reach."""

import ast
import builtins
import contextlib
import importlib
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Any, NoReturn

from arcade_dojo.course.source import parse

MAX_SKIPPED = 8


class Forbidden(BaseException):
    """Code called something that waits for a person. The text names the call."""


class Program:
    """The source must be one that `parse` accepts."""

    def __init__(self, source: str, name: str = "exercise") -> None:
        self.source, self.name = source, name
        self.filename = f"{name}.py"
        self.notes: list[str] = []
        self._tree: ast.Module | None = None  # only needed once a line has to be skipped
        self.code = self._compile()

    def load(self) -> ModuleType:
        """Return a fresh module. A top-level line that starts the game is skipped, with a note."""
        while True:
            module = sys.modules[self.name] = ModuleType(self.name)
            module.__file__ = self.filename
            try:
                exec(self.code, vars(module))
            except (Forbidden, SystemExit) as error:
                if len(self.notes) == MAX_SKIPPED:
                    raise
                self._skip(self.lines_in(error)[0])
            else:
                return module

    def lines_in(self, error: BaseException) -> list[int]:
        """The lines of this file through which the error passed, outermost first."""
        steps = traceback.walk_tb(error.__traceback__)
        return [line for frame, line in steps if frame.f_code.co_filename == self.filename]

    def _compile(self) -> CodeType:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return compile(self._tree or self.source, self.filename, "exec", dont_inherit=True)

    def _skip(self, line: int) -> None:
        self._tree = self._tree or parse(self.source)
        body = self._tree.body
        index = next(n for n, node in enumerate(body) if line <= (node.end_lineno or 0))
        body[index] = ast.copy_location(ast.Pass(), body[index])
        self.code = self._compile()
        self.notes.append(
            f"Line {line} starts the game, waits or exits as soon as the file is imported, so the "
            'checks skipped it. It belongs under `if __name__ == "__main__":`.'
        )


def _forbid(name: str) -> Callable[..., NoReturn]:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise Forbidden(name)

    return refuse


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    import arcade
    import pytest

    from arcade_dojo.stage.screen import Screen

    open_window = arcade.Window.__init__

    def only_our_window(window: arcade.Window, *args: Any, **kwargs: Any) -> None:
        if type(window) is not Screen:
            # Or, once collected, this half-made window would close ours.
            window.close = lambda: None  # type: ignore[method-assign]
            raise Forbidden("arcade.Window()")
        open_window(window, *args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtins, "input", _forbid("input()"))
        patch.setattr(builtins, "breakpoint", _forbid("breakpoint()"))
        patch.setattr(arcade, "start_render", _forbid("arcade.start_render()"))
        patch.setattr(arcade.Window, "__init__", only_our_window)
        # pyglet.app itself is a lazy stand-in, on which a patch could not be undone.
        for owner in (arcade, arcade.Window, importlib.import_module("pyglet.app")):
            patch.setattr(owner, "run", _forbid("arcade.run()"))
        yield
