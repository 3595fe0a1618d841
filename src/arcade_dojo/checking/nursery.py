"""The process in which workers begin: it loads Arcade and collects the checks, once.

Where forking is safe it then forks a worker on each request. Elsewhere it is the worker itself.
It never holds a student's file, nor a solution if there is a sandbox, so no worker inherits one.
"""

import contextlib
import gc
import json
import os
import pkgutil
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from typing import IO, Any

import pytest

from arcade_dojo.stage import host

PYTEST_OPTIONS = [
    *("--assert=plain", "--capture=no", "--import-mode=importlib", "--noconftest", "--tb=short"),
    *("-p", "arcade_dojo.checking.plugin"),
    *(
        f"-pno:{plugin}"
        for plugin in (
            "cacheprovider",
            "faulthandler",
            "logging",
            "threadexception",
            "unraisableexception",
            "warnings",
        )
    ),
]


class Nursery:
    """A pytest plugin that takes over once the checks have been collected."""

    def __init__(self, setup: dict[str, Any], requests: IO[bytes], replies: IO[bytes]) -> None:
        self.setup, self.requests, self.replies = setup, requests, replies

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        from arcade_dojo.checking.session import Session, send
        from arcade_dojo.stage.screen import NoOpenGLError, open_screen, warm_up

        if session.testsfailed:
            return True  # pytest's summary will say which file could not be collected
        no_opengl, renderer = "", "none"
        try:
            renderer = open_screen().ctx.info.RENDERER
            if self.setup["warm"] and self.setup["control"]:
                warm_up()
                _rehearse(session.items, self.setup["rehearsals"])
        except NoOpenGLError as error:
            no_opengl = str(error)
        confine = None
        if self.setup["sandbox"]:
            name, arguments = self.setup["sandbox"]
            confine = pkgutil.resolve_name(name)(*arguments)
        forks = bool(self.setup["control"]) and _safe_to_fork(renderer)
        checks = [_describe(item) for item in session.items]
        send(self.replies, {"checks": checks, "no_opengl": no_opengl, "forks": forks})
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            for stream in (1, 2):
                os.dup2(nowhere.fileno(), stream)

        def work(requests: IO[bytes], replies: IO[bytes]) -> None:
            Session(session.items, replies, confine).serve(requests)

        if forks:
            self._fork_on_request(work)
        else:
            work(self.requests, self.replies)
        os._exit(0)

    def _fork_on_request(self, work: Callable[[IO[bytes], IO[bytes]], None]) -> None:
        control = socket.socket(fileno=self.setup["control"])
        children: set[int] = set()
        gc.freeze()  # or the collector would touch, and so copy, every page in every child
        while True:
            message, channels, _, _ = socket.recv_fds(control, 32, 1)
            if not channels:
                # An empty message means that the parent has gone, perhaps without warning.
                for pid in {int(message)} & children if message else set(children):
                    host.kill_with_children(pid)
                    os.waitpid(pid, 0)
                    children.remove(pid)
                if not message:
                    shutil.rmtree(self.setup["folder"], ignore_errors=True)
                    return
            elif pid := os.fork():
                children.add(pid)
                os.close(channels[0])
            else:
                try:
                    for inherited in (control, self.requests, self.replies):
                        inherited.close()
                    os.setsid()
                    host.die_with_parent()
                    channel = socket.socket(fileno=channels[0])
                    channel.sendall(json.dumps({"pid": os.getpid()}).encode() + b"\n")
                    work(channel.makefile("rb"), channel.makefile("wb"))
                finally:
                    os._exit(0)


def _describe(item: pytest.Item) -> dict[str, Any]:
    marker = item.get_closest_marker("task")
    return {
        "chapter": item.path.parent.name,
        "name": item.name,
        "task": marker.args[0] if marker and marker.args else None,
        "draws": "screen" in getattr(item, "fixturenames", ()),
    }


def _rehearse(items: list[pytest.Item], sources: dict[str, str]) -> None:
    """Run the checks once, so that workers inherit the imports, fonts and compiled shaders."""
    from arcade_dojo.checking.easel import Easel
    from arcade_dojo.checking.program import Program
    from arcade_dojo.stage.screen import open_screen

    programs = {chapter: Program(source) for chapter, source in sources.items()}
    for item in items:
        if isinstance(item, pytest.Function) and (program := programs.get(item.path.parent.name)):
            with contextlib.suppress(Exception):  # a starter fails, and that is no matter here
                fixtures = {"exercise": program.load(), "screen": Easel()}
                item.function(**{k: v for k, v in fixtures.items() if k in item.fixturenames})
    gc.collect()
    open_screen().reset()


def _safe_to_fork(renderer: str) -> bool:
    """Only software rendering, with no window system and no threads, survives a fork."""
    import pyglet.media

    driver: Any = pyglet.media.get_audio_driver()
    driver.worker.stop()  # even the silent driver keeps a thread
    software = "llvmpipe" in renderer and bool(os.environ.get("ARCADE_HEADLESS"))
    return (software or renderer == "none") and host.is_single_threaded()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    # The pipes move out of the way of whatever the student's code reads or writes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    setup = json.loads(requests.readline())
    host.prepare_offscreen()
    options = [*PYTEST_OPTIONS, "-c", setup["settings"], "--rootdir", setup["root"]]
    sys.exit(pytest.main([*options, *setup["checks"]], [Nursery(setup, requests, replies)]))


if __name__ == "__main__":
    main()
