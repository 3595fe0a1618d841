"""Python's end of grader/worker.js. It answers the same requests as a worker process does."""

import base64
import functools
import gc
import importlib
import json
import random
import zlib
from dataclasses import asdict
from typing import Any

import dojo_host
import js
import pytest

from arcade_dojo.checking.advice.explain import explain_crash
from arcade_dojo.checking.collection import describe
from arcade_dojo.checking.job import Job
from arcade_dojo.checking.runner import Runner
from arcade_dojo.checking.session import Message, Session, as_reply
from arcade_dojo.course.errors import DojoError
from arcade_dojo.stage.screen import why_no_screen
from arcade_dojo.web.runtime.book.checks import attempt, collected
from arcade_dojo.web.runtime.book.student import COURSE

IMPORTED_BY_A_WINDOW = (  # once here, and not again in each worker
    "arcade.gl.backends.webgl.provider",
    "pyglet.config.gl.webgl",
    "pyglet.graphics.api.webgl.text",
    "pyglet.text.formats.plaintext",
)

_fonts: Any = importlib.import_module("pyglet.font.pyodide_js")
_images: Any = importlib.import_module("pyglet.image.codecs.js_image")
_items: list[pytest.Item] = []
_sessions: list[Session] = []


class _Session(Session):
    def clip(self, fps: float) -> Message:
        """The bare frames. A page cannot choose a palette, so the grader makes the clip."""
        frames = [frame.convert("RGB") for frame in self.runner.frames]
        packed = (base64.b64encode(zlib.compress(frame.tobytes(), 1)).decode() for frame in frames)
        return {"frames": [[*frame.size, text] for frame, text in zip(frames, packed, strict=True)]}


def collect_checks(files: str) -> str:
    """This is the last step before the snapshot, so it must not draw."""
    try:
        _items[:] = collected([COURSE.root / name for name in json.loads(files)])
        said: Message = {"checks": [asdict(check) for check in describe(_items)]}
    except DojoError as error:
        said = {"refusal": str(error)}
    for name in IMPORTED_BY_A_WINDOW:
        importlib.import_module(name)
    # pyglet makes these as it is imported, and a snapshot cannot hold them.
    _fonts._font_canvas = _fonts._font_context = _fonts._hidden_div = None
    _images._image_canvas = _images._image_context = None
    gc.collect()
    gc.freeze()
    return json.dumps(said)


def open_window() -> str:
    """Return why nothing can be drawn, or "" if all is well."""
    _fonts._font_canvas, _images._image_canvas, _fonts._hidden_div = map(
        js.document.createElement, ("canvas", "canvas", "div")
    )
    _fonts._font_context = _fonts._font_canvas.getContext("2d")
    _images._image_context = _images._image_canvas.getContext("2d")
    _fonts._hidden_div.textContent = "Some letters, whose width tells one font from another"
    return why_no_screen()


def answer(line: str) -> str:
    request = json.loads(line)
    do, seconds = request.pop("do"), request.pop("timeout")
    if do == "prepare":
        random.seed()  # or every submission would begin from the state in the snapshot
        runner = Runner(_items, Job(**request["job"]), base64.b64decode(request["content"]))
        _sessions.append(_Session(runner, dojo_host.setAlarm))
        return json.dumps(as_reply(explain_crash() if dojo_host.graphicsWereLost() else {}))
    action = functools.partial(getattr(_sessions[0], do), **request)

    try:
        outcome = attempt(_sessions[0].runner, action, request.get("patience", seconds))
    except DojoError:  # the browser took the graphics away
        outcome = explain_crash()
    return json.dumps(as_reply(outcome))
