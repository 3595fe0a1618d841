"""Run a student's file as a module, and find the lines of their game that an error came through."""

import functools
import linecache
import sys
import traceback
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from arcade_dojo import search_path
from arcade_dojo.course.chapter import GIVEN
from arcade_dojo.course.source import skip_lines

MAX_SKIPPED = 8


class Forbidden(BaseException):
    """Code called something that waits for a person. The text names the call."""


@dataclass(frozen=True)
class Place:
    file: str  # as its student would name it: "exercise.py", "helpers.py" or "given/panel.py"
    line: int
    text: str

    @property
    def is_given(self) -> bool:
        return GIVEN in self.file.split("/")[:-1]


class Program:
    """The source must be one that `parse` accepts. `path` is where it is, or claims to be."""

    def __init__(self, source: str, name: str = "exercise", path: Path | None = None) -> None:
        self.source, self.name = source, name
        self.path = path or Path(f"{name}.py")
        self.filename = str(self.path)
        self.skipped_lines: list[int] = []

    @functools.cached_property
    def code(self) -> CodeType:
        """Made at the first run, under its limits, since compiling may fail or take for ever."""
        return self._compile()

    def load(self) -> ModuleType:
        """Return a fresh module. A top-level line that starts the game is skipped."""
        while True:
            try:
                return self.run_as(self.name)
            except (Forbidden, SystemExit) as error:
                if len(self.skipped_lines) == MAX_SKIPPED:
                    raise
                steps = traceback.walk_tb(error.__traceback__)
                self.skipped_lines.append(next(n for f, n in steps if f.f_code is self.code))
                self.code = self._compile()

    def run_as(self, name: str) -> ModuleType:
        search_path.forget_own_modules()
        sys.modules.pop(self.name, None)  # a project may have a module of that name
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(search_path.home_of(self.path, self.source))
        exec(self.code, vars(module))
        return module

    def places(self, steps: Iterable[tuple[FrameType, int]]) -> list[Place]:
        """Those steps of a stack that are in the game's own files, outermost first."""
        found = []
        for frame, line in steps:
            path = frame.f_code.co_filename
            if path == self.filename:
                text = "".join(self.source.split("\n")[line - 1 : line])
                found.append(Place(self.path.name, line, text))
            elif name := self.name_of(path):
                found.append(Place(name, line, linecache.getline(path, line)))
        return found

    def name_of(self, filename: str) -> str | None:
        """What a student calls this file, or None if it is a library, a check or a solution."""
        path = Path(filename)
        if path.name in ("test_exercise.py", "test_hidden.py"):
            return None
        for root in search_path.current().roots:
            if path.is_relative_to(root / "chapters"):
                chapter, *rest = path.relative_to(root / "chapters").parts
                return "/".join(rest if chapter == self.path.parent.name else [chapter, *rest])
        if self.path.is_absolute() and path.is_relative_to(self.path.parent):
            inner = path.relative_to(self.path.parent)
            # A program in a home folder has all of Python below it.
            is_theirs = len(inner.parts) == 1 or inner.parts[0] in sys.modules
            return inner.as_posix() if is_theirs else None
        return None

    def _compile(self) -> CodeType:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            skipped = self.skipped_lines
            code = skip_lines(self.source, skipped) if skipped else self.source
            return compile(code, self.filename, "exec", dont_inherit=True)
