"""Start a server process, and tell a machine that cannot draw from a process that cannot start."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from arcade_dojo.course.errors import DojoError
from arcade_dojo.stage import host
from arcade_dojo.workers.worker import Message, ProcessWorker, WorkerStopped, remove_folder

START_SECONDS = 120  # a first import on a slow laptop, with a virus scanner watching


@dataclass(frozen=True)
class Setup:
    """All that a server is told. It is never told of a student's file."""

    root: str
    checks: list[str]
    folder: str
    rehearsals: dict[str, list[str]]  # by chapter: the sources on which to run the checks once
    sandbox: dict[str, Any] | None


class StartError(DojoError):
    def __init__(self, log: str, while_opening_graphics: bool) -> None:
        super().__init__(f"The checks could not be started:\n{log[-2000:] or 'Python stopped.'}")
        self.while_opening_graphics = while_opening_graphics


class Server:
    """It starts at once, and waits for `set_up`. An `early` one opens its window meanwhile."""

    def __init__(self, folder: Path, graphics: str, may_fork: bool, early: bool = False) -> None:
        self.folder, self._graphics = folder, graphics
        self._greeting: Message | None = None
        self.control = theirs = None
        if may_fork:
            self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        python, settings = host.this_python()
        settings |= {
            host.GRAPHICS_VARIABLE: graphics,
            "MALLOC_ARENA_MAX": "1",  # or each thread would spend 64 MB of the memory limit
            "PYTHONHASHSEED": "0",  # a set must come out in the same order on every run
            "PYTHONUTF8": "1" if sys.getfilesystemencoding() == "utf-8" else "0",
        }
        log, self._log = tempfile.mkstemp(".log", dir=folder)
        with os.fdopen(log, "wb") as errors:
            process = subprocess.Popen(
                [python, "-m", f"{__package__}.server", *["early"] * early],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,  # where no file of the student's can pass for a module
                env=host.worker_environment() | settings,
                pass_fds=[theirs.fileno()] if theirs else [],
                start_new_session=True,
            )

        def kill() -> None:
            host.kill_with_children(process.pid)
            process.wait()

        assert process.stdin and process.stdout
        self.worker = ProcessWorker(process.stdin, process.stdout, kill)
        self._their_control = theirs and theirs.fileno()
        if theirs:
            theirs.close()

    def set_up(self, setup: Setup) -> "Server":
        self._setup = setup
        self.worker.tell({"setup": asdict(setup), "control": self._their_control})
        return self

    def another(self) -> "Server":
        return Server(self.folder, self._graphics, may_fork=False).set_up(self._setup)

    def greeting(self) -> Message:
        """Wait until it is ready. It says as it goes how far it has come."""
        opening_graphics = False
        while self._greeting is None:
            message = self.hear(self.worker, opening_graphics)
            opening_graphics = bool(message.get("opening_graphics"))
            self._greeting = message if "checks" in message else None
        return self._greeting

    def hear(self, worker: ProcessWorker, opening_graphics: bool = False) -> Message:
        try:
            return worker.hear(START_SECONDS)
        except WorkerStopped as stop:
            log = Path(self._log).read_text(encoding="utf-8", errors="replace")
            raise StartError(log.strip(), opening_graphics) from stop

    def close(self) -> None:
        self.worker.close()
        if self.control:
            self.control.close()


_early: list[Server] = []


def first_server(early: bool = False) -> Server:
    """One with a new folder and the best graphics. It is the early one, if that is waiting."""
    if _early:
        return _early.pop()
    folder = Path(tempfile.mkdtemp(prefix="dojo-")).resolve()
    return Server(folder, host.graphics_choices()[0], host.can_fork(), early)


@contextlib.contextmanager
def server_started_early() -> Iterator[None]:
    """Have a server load Arcade while this process works out which checks it will need."""
    _early.append(first_server(early=True))
    try:
        yield
    finally:
        while _early:
            unused = _early.pop()
            unused.close()
            remove_folder(unused.folder)
