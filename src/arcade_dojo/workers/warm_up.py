"""Run the checks once on the course's own files, so that imports, fonts and shaders are ready."""

import contextlib
import gc
from collections.abc import Callable, Mapping, Sequence
from typing import IO

import pytest

from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.screen_fixture import ScreenFixture
from arcade_dojo.course.chapter import Script
from arcade_dojo.stage import clips, host
from arcade_dojo.stage.game import Game
from arcade_dojo.stage.screen import open_screen, warm_up
from arcade_dojo.workers.worker import Message

# A parent that is waiting for this worker sends its first request well within this time.
IDLE_SECONDS = 0.05

Sources = Mapping[str, Sequence[str]]  # by chapter


def rehearse(
    items: Sequence[pytest.Item],
    sources: Sources,
    is_wanted: Callable[[], bool] = lambda: False,
) -> None:
    """It stops between two checks as soon as the worker `is_wanted`."""
    programs = {chapter: [*map(Program, each)] for chapter, each in sources.items()}
    runs = ((item, each) for item in items for each in programs.get(item.path.parent.name, ()))
    for item, program in runs:
        if is_wanted():
            break
        if isinstance(item, pytest.Function):
            with contextlib.suppress(Exception):  # a starter fails, and that is no matter here
                fixtures = {"exercise": program.load(), "screen": ScreenFixture()}
                item.function(**{k: v for k, v in fixtures.items() if k in item.fixturenames})
    for step in (warm_up, gc.collect):
        if not is_wanted():
            step()
    open_screen().reset()


def rehearse_while_idle(
    items: Sequence[pytest.Item], sources: Sources, requests: IO[bytes]
) -> None:
    """A spawned worker is used only once, so it rehearses only in time that nobody wants."""
    if not host.has_input(requests, IDLE_SECONDS):
        rehearse(items, sources, is_wanted=lambda: host.has_input(requests, 0))


def rehearse_film(sources: Sources, views: list[object], request: Message) -> None:
    """Play a chapter's game once. Compiling its shaders takes longer than a whole film does."""
    with contextlib.suppress(Exception, SystemExit), guarded():  # a starter may break
        game, frames = Game(Program(sources[request["chapter"]][0]).load()), []
        for frame in game.film(Script(**request["script"])):
            frames.append(frame)
            views.append(game.view)  # which keeps its fonts and textures loaded
        clips.encode(frames[:2])
    open_screen().reset()
