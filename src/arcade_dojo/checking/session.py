"""What can be asked of a worker, in a process or in a page. Each method answers one request."""

import base64
import functools
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from PIL import Image

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.collection import describe
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.hidden.collecting import checks_in
from arcade_dojo.checking.hidden.recording import record, replay
from arcade_dojo.checking.runner import Input, Runner
from arcade_dojo.course.chapter import Script
from arcade_dojo.stage import clips

Message = dict[str, Any]  # plain data, which JSON can carry


def as_reply(outcome: Message | Explanation) -> Message:
    return {"stopped": asdict(outcome)} if isinstance(outcome, Explanation) else outcome


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()


class Session:
    def __init__(self, runner: Runner, allow: Callable[[float], object]) -> None:
        """`allow` gives the request that is running this many seconds from now."""
        self.runner, self._allow = runner, allow

    def load(self) -> Message:
        return {"skipped_lines": self.runner.load()}

    def check(self, index: int, stop_at: int | None = None) -> Message:
        self.runner.check(index, stop_at)
        return {}

    def suspect(
        self, function: str, checks: list[int], seconds: float, clock: str = "wall", skip: int = 0
    ) -> Message:
        # Imported late, since neither the grader nor a first verdict needs it.
        from arcade_dojo.checking.repair.search import find_repair

        return find_repair(self.runner, function, checks, seconds, clock, skip)

    def probe(self, source: str, task: str, seed: str) -> Message:
        return {"results": self.runner.probe(source, task, seed)}

    def list_hidden(self, source: str) -> Message:
        """The name and the task of each check in this text."""
        items = checks_in(source)
        tasks = (check.task for check in describe(list(items.values())))
        return {"checks": list(zip(items, tasks, strict=True))}

    def run_hidden(self, source: str, name: str) -> Message:
        self.runner.run(checks_in(source)[name], self.runner.program)
        return {}

    def record_hidden(self, source: str, name: str) -> Message:
        """Write down a check's calls, and what it expects. This is asked only of the solution."""
        item, solution = checks_in(source)[name], self.runner.program.load()
        return record(source, name, item, solution, functools.partial(self.runner.run, item))

    def replay(self, steps: list[list[str]], constants: list[str]) -> Message:
        with guarded():
            return replay(self.runner.program.load(), steps, constants)

    def quiz(self, task: str, checks: list[int], seed: str) -> Message:
        """Questions on this function or class, with inputs like those that these checks give it."""
        from arcade_dojo.checking.quiz.questions import questions

        with guarded():
            return {"questions": [*map(asdict, questions(self.runner, task, checks, seed))]}

    def picture(self) -> Message:
        """The last picture that the last check looked at."""
        screen = self.runner.screen
        return {"count": screen.count, "png": screen.last and _text(clips.exact_png(screen.last))}

    def every_picture(self, index: int) -> Message:
        """Run a check, and return each picture that it looked at."""
        pictures: list[Image.Image] = []
        self.runner.check(index, on_picture=pictures.append)
        return {"pngs": [_text(clips.exact_png(each, small=True)) for each in pictures]}

    def try_out(self, start: int) -> Message:
        return {"printed": self.runner.try_out(start)}

    def film(self, script: Message, patience: float, whole_program: bool) -> Message:
        """A whole film may take long, but no one frame of it may take over `patience` seconds."""
        self._allow(patience)
        if (search_path.current().roots[0] / "assets").is_dir():
            search_path.forget_chapters()  # which may hold the course's pictures, from a rehearsal
        film = self.runner.film_program if whole_program else self.runner.film
        film(Script(**script), lambda: self._allow(patience))
        return {"printed": self.runner.printed}

    def clip(self, fps: float) -> Message:
        """The last film, as far as it got."""
        frames = self.runner.frames
        return {"png": _text(clips.encode(frames, fps)) if frames else ""}

    def start(self, seed: int) -> Message:
        self.runner.start(seed)
        return {"printed": self.runner.printed}

    def frame(self, delta_time: float, keys: list[Input]) -> Message:
        jpeg = self.runner.frame(delta_time, keys)
        return {"jpeg": _text(jpeg), "printed": self.runner.printed}
