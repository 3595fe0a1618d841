"""Run one student's file in this process: a check, a film or a frame at a time.

It starts no process and no thread, so a web worker can use it too. Stopping a loop that never
ends is left to whoever owns the process.
"""

import ast
import contextlib
import io
import os
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pytest
from PIL import Image

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import Explanation, explain
from arcade_dojo.checking.assertions import CheckFailed
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.job import Job
from arcade_dojo.checking.plugin import PROGRAM, SCREEN
from arcade_dojo.checking.probes import load_probes, run_probe
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.screen_fixture import OnPicture, ScreenFixture
from arcade_dojo.checking.transcript import Transcript
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.source import decode
from arcade_dojo.stage.any_program import scripted
from arcade_dojo.stage.game import Game, ScriptedWindow

Result = TypeVar("Result")
Input = tuple[str, bool] | tuple[int, int]  # a key and whether it is down, or the mouse's place

NEVER_RAN = "The program ended with nothing to film. Does it open a window and call `arcade.run()`?"


class Runner:
    def __init__(self, items: Sequence[pytest.Item], job: Job, content: bytes) -> None:
        """`content` is the job's file, which must be one that Python can read."""
        file = Path(job.file)
        finished = {name: tuple(lines) for name, lines in job.finished.items()}
        search_path.use(search_path.SearchPath(tuple(map(Path, job.roots)), finished, file.parent))
        search_path.offer_additions(job.edited, Path(job.edited_root))
        os.chdir(file.parent)  # as in `dojo play`, so that a plain path finds the same picture
        sys.argv = [job.file]
        sys.dont_write_bytecode = True
        self.program = Program(decode(content), path=file)
        self.screen = ScreenFixture()  # holds the last picture that the last check looked at
        self.frames: list[Image.Image] = []  # of the last film, as far as it got
        self.items = items
        self._probes: ModuleType | None = None

    def attempt(self, action: Callable[[], Result]) -> Result | Explanation:
        """Do something with the student's code, keeping what it prints. Explain any error."""
        transcript = self._transcript = Transcript()
        try:
            with contextlib.redirect_stdout(transcript), contextlib.redirect_stderr(transcript):
                return action()
        except BaseException as error:
            if isinstance(error, MemoryError):
                traceback.clear_frames(error.__traceback__)  # or there is no room to explain in
            return replace(explain(error, self.program), printed=transcript.text)

    @property
    def printed(self) -> str:
        """What the code has printed so far in this attempt."""
        return self._transcript.text

    def load(self) -> list[int]:
        """Import the file, and return the lines that had to be skipped."""
        with guarded():
            self.program.load()
        return self.program.skipped_lines

    def try_out(self, start: int) -> str:
        """Import the lines above `start`. Run the rest as a cell, and return its prints."""
        source, path = self.program.source, self.program.path
        above = Program("\n".join(source.split("\n")[: start - 1]), path=path)
        body = [node for node in ast.parse(source).body if node.lineno >= start]
        shown = [body.pop()] if isinstance(body[-1], ast.Expr) else []
        with guarded():
            names = vars(above.load())
            exec(compile(ast.Module(body, []), path, "exec"), names)
            exec(compile(ast.Interactive(shown), path, "single"), names)  # which prints its value
        return self.printed

    def check(
        self, index: int, stop_at: int | None = None, on_picture: OnPicture | None = None
    ) -> None:
        self.run(self.items[index], self.program, ScreenFixture(stop_at, on_picture))

    def run(self, item: pytest.Item, program: Any, screen: ScreenFixture | None = None) -> None:
        """Run any check. Its `exercise` is whatever `program.load()` returns."""
        item.stash[PROGRAM] = program
        item.stash[SCREEN] = self.screen = screen or ScreenFixture()
        try:
            item.ihook.pytest_runtest_setup(item=item)
            item.ihook.pytest_runtest_call(item=item)
        finally:
            item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
            if isinstance(item, pytest.Function):
                item._initrequest()  # or a second run would be given this one's fixtures

    def probe(self, source: str, task_id: str, seed: str) -> list[object]:
        with guarded():
            self._probes = self._probes or load_probes(source)
            return run_probe(self._probes, self.program.load(), task_id, seed)

    def film(self, script: Script, each_frame: Callable[[], object] = lambda: None) -> None:
        """Fill `frames` from a chapter's `new_game`."""
        self.frames = []
        random.seed(0)
        with guarded():
            self._film(Game(self.program.load(), half_size=script.half_size), script, each_frame)

    def film_program(self, script: Script, each_frame: Callable[[], object] = lambda: None) -> None:
        """Fill `frames` from any Arcade program, run just as Python would run it."""
        self.frames = []
        with guarded(allow_window=True), scripted(lambda it: self._film(it, script, each_frame)):
            self.program.run_as("__main__")
        if not self.frames:
            raise CheckFailed(NEVER_RAN)

    def start(self, seed: int) -> None:
        with guarded():
            self._game = Game(self.program.load(), seed=seed)

    def frame(self, delta_time: float, keys: Sequence[Input]) -> bytes:
        """Advance the game that `start` began, and return its picture as a JPEG."""
        with guarded():
            for event in keys:
                match event:
                    case str(key), down:
                        (self._game.press if down else self._game.release)(key)
                    case int(x), y:
                        self._game.move_mouse(x, y)
            self._game.step(delta_time)
            file = io.BytesIO()
            self._game.picture().save(file, "JPEG", quality=88, subsampling=0)
        return file.getvalue()

    def _film(self, game: ScriptedWindow, script: Script, each_frame: Callable[[], object]) -> None:
        for frame in game.film(script, each_frame):
            self.frames.append(frame)
