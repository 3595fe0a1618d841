"""What a worker does for one student's file: each public method answers one request."""

import base64
import contextlib
import io
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import asdict, replace
from types import FrameType
from typing import IO, Any

import pytest

from arcade_dojo.checking import borrowing
from arcade_dojo.checking.easel import Easel
from arcade_dojo.checking.explain import explain, explain_timeout
from arcade_dojo.checking.plugin import EASEL, PROGRAM
from arcade_dojo.checking.program import Program, guarded
from arcade_dojo.checking.transcript import Transcript
from arcade_dojo.checking.watchdog import Watchdog
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.workspace import SEARCH_PATH_VARIABLE
from arcade_dojo.stage import clips, host
from arcade_dojo.stage.game import Game

Message = dict[str, Any]


def send(channel: IO[bytes], message: Message) -> None:
    channel.write(json.dumps(message).encode() + b"\n")
    channel.flush()


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()


class Session:
    def __init__(
        self, items: list[pytest.Item], replies: IO[bytes], confine: Callable[[str], None] | None
    ) -> None:
        self._items, self._replies, self._confine = items, replies, confine
        self._program = Program("")
        self._easel = Easel()

    def serve(self, requests: IO[bytes]) -> None:
        for line in requests:
            request = json.loads(line)
            action, seconds = getattr(self, request.pop("do")), request.pop("timeout")
            if action == self.prepare:  # before any thread starts, or it would escape the sandbox
                send(self._replies, action(**request))
                continue
            self._watchdog = Watchdog(seconds, self._give_up)
            transcript = Transcript()
            try:
                with contextlib.redirect_stdout(transcript), contextlib.redirect_stderr(transcript):
                    reply = action(**request)
            except BaseException as error:
                reply = self._failed(error, transcript)
            self._watchdog.stop()
            send(self._replies, reply)

    def prepare(
        self, source: str, scratch: str, loans: borrowing.Loans, path: str, memory: int
    ) -> Message:
        self._program = Program(source)
        borrowing.lend(loans)
        os.environ[SEARCH_PATH_VARIABLE] = path
        os.chdir(scratch)
        host.limit_memory(memory)
        if self._confine:
            self._confine(scratch)
        return {}

    def load(self) -> Message:
        with guarded():
            self._program.load()
        return {"notes": self._program.notes}

    def check(self, index: int, stop_at: int | None = None) -> Message:
        item = self._items[index]
        item.stash[PROGRAM] = self._program
        item.stash[EASEL] = self._easel = Easel(stop_at)
        try:
            item.ihook.pytest_runtest_setup(item=item)
            item.ihook.pytest_runtest_call(item=item)
        finally:
            item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
        return {}

    def picture(self) -> Message:
        """The last picture that the last check looked at."""
        last = self._easel.last
        return {"count": self._easel.count, "png": last and _text(clips.exact_png(last))}

    def record(self, script: Message, patience: float) -> Message:
        """A whole film may take long, but no one frame of it may take over `patience` seconds."""
        plan = Script(**script)
        self._watchdog.allow(patience)
        with guarded():
            game = Game(self._program.load())
            frames = list(game.film(plan, each_frame=lambda: self._watchdog.allow(patience)))
        self._watchdog.allow(patience + len(frames))
        return {"png": _text(clips.encode(frames, plan.fps))}

    def start(self, seed: int) -> Message:
        with guarded():
            self._game = Game(self._program.load(), seed=seed)
        return {}

    def frame(self, delta_time: float, keys: list[tuple[str, bool]]) -> Message:
        """Advance the game that `start` began, and return its picture."""
        with guarded():
            for key, down in keys:
                (self._game.press if down else self._game.release)(key)
            self._game.step(delta_time)
            file = io.BytesIO()
            self._game.picture().save(file, "JPEG", quality=88, subsampling=0)
        return {"jpeg": _text(file.getvalue())}

    def _failed(self, error: BaseException, transcript: Transcript) -> Message:
        exhausted = isinstance(error, MemoryError)
        if exhausted:
            traceback.clear_frames(error.__traceback__)  # or there is no room left to explain in
        problem = replace(explain(error, self._program), printed=transcript.text)
        return {"problem": asdict(problem), "spent": exhausted}

    def _give_up(self, seconds: float) -> None:
        frame: FrameType | None = sys._current_frames()[threading.main_thread().ident or 0]
        while frame and frame.f_code.co_filename != self._program.filename:
            frame = frame.f_back
        problem = explain_timeout(seconds, self._program.source, frame.f_lineno if frame else None)
        send(self._replies, {"problem": asdict(problem), "spent": True})
        os._exit(1)
