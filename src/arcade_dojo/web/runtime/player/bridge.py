"""Python's end of static/worker/worker.js: requests in, plain data out, and an alarm."""

import contextlib
import gc
import importlib
import signal
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import dojo_host
from pyodide.ffi import jsnull, to_js

from arcade_dojo.course.errors import DojoError
from arcade_dojo.web.runtime.player import patches

Stack = list[tuple[FrameType, int]]  # each frame and its line, outermost first
GRAPHICS_LOST = "The browser took the graphics away for a moment. Please try again."


class TimeUp(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


def serve(module_name: str) -> Callable[[str, Any], Any]:
    """Return the function through which the worker calls the functions of that module."""
    gc.disable()  # importing makes little garbage, and looking for it is slow
    patches.apply()
    module = importlib.import_module(module_name)
    gc.freeze()
    gc.enable()

    def call(action: str, details: Any) -> Any:
        try:
            reply = {
                "result": getattr(module, action)(**_plain(details.to_py() if details else {}))
            }
        except DojoError as error:
            reply = {"refusal": str(error)}
        return _for_page(reply)

    return call


def tell(news: object) -> None:
    """Send something to the page at once, so that it is not lost if the worker is ended."""
    dojo_host.post("news", _for_page(news))


@contextlib.contextmanager
def deadline(
    seconds: float, on_timeout: Callable[[Stack], object], *, page_knows: bool = False
) -> Iterator[None]:
    """After this long, show `on_timeout` where the code is, and raise TimeUp there.

    The page is told, so that it can end a worker that does not stop, unless it knows already.
    """

    def allow(seconds: float) -> None:
        dojo_host.setAlarm(seconds)
        if not page_knows:
            dojo_host.post("deadline", seconds)

    def ring(number: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        on_timeout(list(traceback.walk_stack(frame))[::-1])
        raise TimeUp

    signal.signal(signal.SIGALRM, ring)
    allow(seconds)
    try:
        yield
    finally:
        allow(float("inf"))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return bytes(value) if isinstance(value, memoryview) else None if value is jsnull else value


def _for_page(value: object) -> Any:
    def with_nulls(value: object) -> object:
        if isinstance(value, dict):
            return {key: with_nulls(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(each) for each in value]
        return jsnull if value is None else value

    return to_js(with_nulls(value), create_pyproxies=False)
