"""Run an Arcade program one frame at a time, for static/player.js."""

import contextlib
import io
import json
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import arcade
import dojo_host
import pyglet

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import (
    Explanation,
    explain,
    explain_syntax,
    explain_timeout,
)
from arcade_dojo.checking.program import Program
from arcade_dojo.course.source import decode, parse
from arcade_dojo.web.runtime.player import bridge, recording, sightings, sound

WORK = Path("/work")
MAX_PRINTED = 4000  # characters in one frame
LOADING_SECONDS = 20
LONGEST_FRAME = 0.1  # seconds; after a longer wait a game goes on as if it had been paused
REPLAY_SLICE = 0.15  # seconds of replaying, after which the page may change its mind
NO_WEBGL = "This browser has no WebGL 2, so it cannot draw a game. Checking still works."

Reply = dict[str, Any]
Recorded = dict[str, Any]  # the arguments of `recording.begin`


class _Running(BaseException):
    """Leaves `arcade.run()`, which cannot block here, without running the lines after it."""


class _Printed(io.TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-MAX_PRINTED:])[-MAX_PRINTED:]
        return len(text)


@dataclass
class _State:
    program: Program
    patience: float = 5
    exited: bool = False
    size: tuple[int, int] | None = None  # the last that `on_resize` was told
    trails: sightings.Trails = field(default_factory=sightings.Trails)


_state = _State(Program(""))


def start(main: str, patience: float, recorded: Recorded | None = None) -> Reply:
    """Play a program whose files are all in the work folder."""
    search_path.use(search_path.SearchPath((WORK,), beside=(WORK / main).parent))
    return run(WORK / main, patience, recorded)


def run(file: Path, patience: float, recorded: Recorded | None = None) -> Reply:
    """Run a file as the main program, up to its `arcade.run()`."""
    try:
        source = decode(file.read_bytes())
        parse(source)
        _state.program = Program(source, path=file)
    except SyntaxError as error:
        return {"ending": _ending("crashed", explain_syntax(error, file.name))}
    if not dojo_host.hasWebGL():
        return {"ending": _ending("unavailable", Explanation((NO_WEBGL,)))}
    _state.patience, sys.argv = patience, [str(file)]
    os.chdir(file.parent)
    random.seed()  # or every game would begin from the state that was bookmarked
    if recorded:
        recording.begin(**recorded)
    app: Any = pyglet.app
    app.run, app.exit = _leave, _exit

    def begin() -> None:
        with contextlib.suppress(_Running):
            _state.program.run_as("__main__")
            _exit()  # it never called `arcade.run()`

    return _watched(begin, LOADING_SECONDS + patience)


def frame(delta_time: float, events: list[list[Any]], finished_sounds: list[int]) -> Reply:
    """Deliver the events, let time pass, and draw."""

    def play() -> None:
        _update(delta_time, events, finished_sounds)
        _draw(delta_time)

    began, recording.clock.is_hurried = time.perf_counter(), False
    reply = _watched(play, _state.patience, page_knows=True)
    reply["seconds"] = time.perf_counter() - began
    return _with_picture(reply)


def replay(frames: str, first: int, draws_all: bool, traced: list[int], last: str) -> Reply:
    """Run recorded frames in silence, for as long as one slice of time lasts.

    `frames` is JSON, with `frame`'s arguments for each, and `first` is the number of the first.
    The `traced` ones add to the trails. The `last` is to be "unseen", "drawn" or "inspected".
    """
    inputs, found = json.loads(frames), dict[str, Any](done=0)

    def play() -> None:
        until = time.perf_counter() + REPLAY_SLICE
        for number, (delta_time, events, finished_sounds) in enumerate(inputs, first):
            wanted = last if number == first + len(inputs) - 1 else "unseen"
            _update(delta_time, events, finished_sounds)
            if _is_open() and (number in traced or wanted != "unseen"):
                found.update(_look(delta_time, number if number in traced else None, wanted))
            elif draws_all:
                _draw(delta_time)
            if not _is_open():
                return
            found["done"] += 1
            if time.perf_counter() > until:
                return

    recording.clock.is_hurried = True
    reply = _watched(play, _state.patience, page_knows=True, is_heard=False) | found
    return _with_picture(reply) if found["done"] == len(inputs) and last != "unseen" else reply


def _look(delta_time: float, traced: int | None, wanted: str) -> Reply:
    """Draw, and say what was drawn. A frame that is not inspected needs only its cameras."""
    with sightings.watching(with_names=bool(traced) or wanted == "inspected") as sighting:
        _draw(delta_time)
    if traced:
        _state.trails.add(traced, sighting)
    if wanted == "inspected" and _is_open():
        return {"seen": json.dumps(sighting.describe() | {"paths": _state.trails.describe()})}
    return {"seen": json.dumps({"cameras": sighting.cameras})}


def _update(delta_time: float, events: list[list[Any]], finished_sounds: list[int]) -> None:
    window = arcade.get_window()
    recording.clock.advance(delta_time)
    sound.finish(finished_sounds)
    steps: list[Callable[[], object]] = [
        lambda: _tell_size(window),
        lambda: _deliver(window, events),
        pyglet.clock.tick,  # for `arcade.schedule`
        # Arcade's own `draw` lets a fixed time pass, unlike Arcade 3.3 and the checks.
        lambda: window._dispatch_updates(min(delta_time, LONGEST_FRAME)),
    ]
    for step in steps:
        if _is_open():
            step()


def _draw(delta_time: float) -> None:
    if _is_open():
        pyglet.window.Window.draw(arcade.get_window(), delta_time)
    if _is_open():
        arcade.get_window().ctx.gc()


def _with_picture(reply: Reply) -> Reply:
    if "ending" not in reply:
        window: Any = arcade.get_window()
        reply["bitmap"] = window.canvas.transferToImageBitmap()
        reply |= {"rate": window._update_rate, "cursor": window.canvas.style.cursor}
    return reply


def _tell_size(window: arcade.Window) -> None:
    """A desktop calls `on_resize` when the window opens, and after each `set_size`."""
    if (size := window.get_size()) != _state.size:
        _state.size = size
        window.dispatch_event("on_resize", *size)


def _deliver(window: arcade.Window, events: list[list[Any]]) -> None:
    for name, *arguments in events:
        if name in ("on_key_press", "on_key_release", "on_text_motion"):
            arguments[0] = getattr(arcade.key, arguments[0], None)
        if _is_open() and None not in arguments:
            window.dispatch_event(name, *arguments)


def _leave(*arguments: object) -> NoReturn:
    raise _Running


def _exit() -> None:
    _state.exited = True


def _is_open() -> bool:
    return arcade.window_commands._window is not None and not _state.exited


def _watched(
    action: Callable[[], None], seconds: float, *, page_knows: bool = False, is_heard: bool = True
) -> Reply:
    """Run some of the program, and report what it printed and played, and whether it has ended."""
    printed, reply = _Printed(), {}

    def on_timeout(stack: bridge.Stack) -> None:
        reply["ending"] = _ending("hung", explain_timeout(seconds, _state.program.places(stack)))
        bridge.tell(reply["ending"])

    try:
        with (
            contextlib.redirect_stdout(printed),
            contextlib.redirect_stderr(printed),
            bridge.deadline(seconds, on_timeout, page_knows=page_knows),
        ):
            action()
        if not _is_open():
            reply.setdefault("ending", _ending("closed"))
    except SystemExit:
        reply["ending"] = _ending("closed")
    except BaseException as error:
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)  # or there is no room left to explain in
        reply.setdefault("ending", _ending("crashed", explain(error, _state.program)))
    if dojo_host.graphicsWereLost():
        reply["ending"] = _ending("unavailable", Explanation((bridge.GRAPHICS_LOST,)))
    if not is_heard:
        sound.keep_for_later()
    return reply | {"printed": printed.text, "sounds": sound.changes() if is_heard else []}


def _ending(reason: str, why: Explanation | None = None) -> Reply:
    why = why or Explanation(())
    file = why.file if why.line else None
    return {"reason": reason, "messages": why.sentences(), "file": file, "line": why.line}
