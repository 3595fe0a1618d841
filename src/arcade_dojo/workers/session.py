"""A worker's life: each public method answers one request about one student's file."""

import base64
import functools
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import asdict
from typing import IO

import pytest
from PIL import Image

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import Explanation, explain_timeout
from arcade_dojo.checking.advice.general_mistakes import OUT_OF_MEMORY
from arcade_dojo.checking.job import Job
from arcade_dojo.checking.runner import Input, Runner
from arcade_dojo.course.chapter import Script
from arcade_dojo.stage import clips, host
from arcade_dojo.workers.watchdog import Watchdog
from arcade_dojo.workers.worker import Message, send


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()


class Session:
    def __init__(
        self, items: list[pytest.Item], replies: IO[bytes], confine: Callable[[str], None] | None
    ) -> None:
        self._items, self._replies, self._confine = items, replies, confine

    def serve(self, requests: IO[bytes]) -> None:
        for line in requests:
            request = json.loads(line)
            action, seconds = getattr(self, request.pop("do")), request.pop("timeout")
            if action == self.prepare:  # before any thread starts, or it would escape the sandbox
                send(self._replies, action(**request))
                continue
            self._watchdog = Watchdog(seconds, self._give_up)
            reply = self._runner.attempt(functools.partial(action, **request))
            self._watchdog.stop()
            if isinstance(reply, Explanation):
                reply = {"stopped": asdict(reply), "must_restart": reply.mistake == OUT_OF_MEMORY}
            send(self._replies, reply)

    def prepare(self, job: Message, content: str, scratch: str, memory: int) -> Message:
        self._runner = Runner(self._items, Job(**job), base64.b64decode(content))
        host.limit_memory(memory)
        if self._confine:
            self._confine(scratch)
        return {}

    def load(self) -> Message:
        return {"skipped_lines": self._runner.load()}

    def check(self, index: int, stop_at: int | None = None) -> Message:
        self._runner.check(index, stop_at)
        return {}

    def probe(self, source: str, task: str, seed: str) -> Message:
        return {"results": self._runner.probe(source, task, seed)}

    def picture(self) -> Message:
        """The last picture that the last check looked at."""
        screen = self._runner.screen
        return {"count": screen.count, "png": screen.last and _text(clips.exact_png(screen.last))}

    def every_picture(self, index: int) -> Message:
        """Run a check, and return each picture that it looked at."""
        pictures: list[Image.Image] = []
        self._runner.check(index, on_picture=pictures.append)
        return {"pngs": [_text(clips.exact_png(each, small=True)) for each in pictures]}

    def try_out(self, start: int) -> Message:
        return {"printed": self._runner.try_out(start)}

    def film(self, script: Message, patience: float, whole_program: bool) -> Message:
        """A whole film may take long, but no one frame of it may take over `patience` seconds."""
        self._watchdog.allow(patience)
        if (search_path.current().roots[0] / "assets").is_dir():
            search_path.forget_chapters()  # which may hold the course's pictures, from a rehearsal
        film = self._runner.film_program if whole_program else self._runner.film
        film(Script(**script), lambda: self._watchdog.allow(patience))
        return {}

    def clip(self, fps: float) -> Message:
        """The last film, as far as it got."""
        frames = self._runner.frames
        return {"png": _text(clips.encode(frames, fps)) if frames else ""}

    def start(self, seed: int) -> Message:
        self._runner.start(seed)
        return {"printed": self._runner.printed}

    def frame(self, delta_time: float, keys: list[Input]) -> Message:
        jpeg = self._runner.frame(delta_time, keys)
        return {"jpeg": _text(jpeg), "printed": self._runner.printed}

    def _give_up(self, seconds: float) -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        places = self._runner.program.places(reversed(list(traceback.walk_stack(frame))))
        stopped = asdict(explain_timeout(seconds, places))
        send(self._replies, {"stopped": stopped, "must_restart": True})
        os._exit(1)
