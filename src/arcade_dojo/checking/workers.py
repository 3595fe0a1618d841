"""Start worker processes, talk to them, and make sure that none outlives its use."""

import contextlib
import functools
import json
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from arcade_dojo.checking.explain import Problem, explain_crash, explain_timeout
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.workspace import SEARCH_PATH_VARIABLE
from arcade_dojo.stage import host

START_SECONDS = 120  # a first import on a slow laptop, with a virus scanner watching
GRACE_SECONDS = 1.5  # for a worker's own watchdog to name the line it is stuck on
MAX_REPLY_BYTES = 64 * 2**20
MAX_MESSAGE = 2000  # characters
STOPPED = "The checker has been stopped."

# The dotted name of a function, and its arguments. It returns the function that confines a worker.
Sandbox = tuple[str, list[Any]]


class Fault(Exception):
    """The student's code did not finish a request."""

    def __init__(self, problem: Problem) -> None:
        super().__init__("\n".join(problem.told()))
        self.problem = problem


@dataclass(frozen=True)
class Check:
    chapter: str
    name: str
    task: str | None
    draws: bool


class Worker:
    def __init__(self, requests: IO[bytes], replies: IO[bytes], kill: Callable[[], None]) -> None:
        self.kill, self.alive = kill, True
        self.scratch: Path | None = None
        self._requests = requests
        # Windows cannot wait on a pipe with a timeout, so a thread reads it.
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._wanted = threading.Semaphore(0)
        threading.Thread(target=self._listen, args=[replies], daemon=True).start()

    def ask(self, do: str, timeout: float, **arguments: Any) -> dict[str, Any]:
        self.tell({"do": do, "timeout": timeout, **arguments})
        return self.hear(timeout)

    def tell(self, message: dict[str, Any]) -> None:
        with contextlib.suppress(OSError, ValueError):  # `hear` will find that it has gone
            self._requests.write(json.dumps(message).encode() + b"\n")
            self._requests.flush()

    def hear(self, timeout: float) -> dict[str, Any]:
        self._wanted.release()
        try:
            reply = dict(json.loads(self._lines.get(timeout=timeout + GRACE_SECONDS)))
            if "problem" not in reply:
                return reply
            problem, spent = _problem(reply["problem"]), reply["spent"]
        except queue.Empty:
            problem, spent = explain_timeout(timeout, "", None), True
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            problem, spent = explain_crash(), True
        if not self.alive:  # we ended it ourselves, so this is no verdict on the student
            raise DojoError(STOPPED)
        if spent:
            self.close()
        raise Fault(problem)

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self.kill()
            self._wanted.release()
            with contextlib.suppress(OSError):
                self._requests.close()
            if self.scratch:
                shutil.rmtree(self.scratch, ignore_errors=True)

    def _listen(self, replies: IO[bytes]) -> None:
        with replies, contextlib.suppress(OSError):
            while self._wanted.acquire() and self.alive:
                self._lines.put(replies.readline(MAX_REPLY_BYTES))
        self._lines.put(b"")


def _problem(fields: dict[str, Any]) -> Problem:
    # This comes from the process that ran the student's code, so its shape is not trusted.
    return Problem(
        tuple(str(message)[:MAX_MESSAGE] for message in fields["messages"][:8]),
        int(fields["line"]) if fields["line"] else None,
        str(fields["mistake"])[:80] if fields["mistake"] else None,
        str(fields["printed"])[:MAX_MESSAGE],
    )


class Workers:
    """A supply of fresh workers that know these chapters' checks. Safe to share between threads."""

    def __init__(
        self, course: Course, chapters: Sequence[Chapter], warm: bool, sandbox: Sandbox | None
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="dojo-"))
        (self._folder / "pytest.ini").write_bytes(b"[pytest]\n")
        self._setup = {
            "root": str(course.root),
            "checks": [str(chapter.checks) for chapter in chapters],
            "folder": str(self._folder),
            "settings": str(self._folder / "pytest.ini"),
            "rehearsals": {
                chapter.name: starter(chapter) if sandbox else reference(chapter)
                for chapter in chapters
                if warm and not chapter.builds_on
            },
            "warm": warm,
            "sandbox": sandbox,
        }
        self._lock = threading.RLock()
        self._given: list[Worker] = []
        self._spare: Worker | None = None
        self._graphics = [*host.graphics_choices(), "none"]
        self._control: socket.socket | None = None
        self._greeting: dict[str, Any] | None = None
        self._next = self._launch(may_fork=host.can_fork())

    @property
    def checks(self) -> list[Check]:
        return [Check(**entry) for entry in self._ready()["checks"]]

    @property
    def no_opengl(self) -> str:
        """Why nothing can be drawn here, or "" if all is well."""
        return str(self._ready()["no_opengl"])

    def take(self) -> Worker:
        """Return a fresh worker. The next one starts while this one works."""
        with self._lock:
            if not self._next.alive:
                raise DojoError(STOPPED)
            if self._ready()["forks"]:
                worker, greeted = self._spare or self._fork(), False
                self._spare = self._fork()
            else:
                worker, greeted = self._next, not self._given
                self._next = self._launch(may_fork=False)
            self._given = [each for each in self._given if each.alive] + [worker]
        if not greeted and (pid := self._hear_start(worker).get("pid")):
            worker.kill = functools.partial(self._have_killed, pid)
        worker.scratch = Path(tempfile.mkdtemp(dir=self._folder))
        return worker

    def close(self) -> None:
        with self._lock:
            for worker in filter(None, [*self._given, self._spare]):
                worker.close()
            if self._control and self._greeting and self._greeting["forks"]:
                self._control.close()
                with contextlib.suppress(Fault, DojoError):
                    self._next.hear(1)  # the nursery reaps its children, and then hangs up
            self._next.close()
            if self._control:
                self._control.close()
            shutil.rmtree(self._folder, ignore_errors=True)

    def _ready(self) -> dict[str, Any]:
        with self._lock:
            while self._greeting is None:
                last_choice = len(self._graphics) <= 2
                try:
                    greeting = self._hear_start(self._next)
                    if last_choice or not greeting["no_opengl"]:
                        self._greeting = greeting
                        break
                except DojoError:  # a graphics driver can take the whole process with it
                    if len(self._graphics) == 1:
                        raise
                self._graphics.pop(0)
                self._next.close()
                self._next = self._launch(may_fork=host.can_fork())
            return self._greeting

    def _hear_start(self, worker: Worker) -> dict[str, Any]:
        try:
            return worker.hear(START_SECONDS)
        except Fault as fault:
            log = (self._folder / "start.log").read_text(encoding="utf-8", errors="replace")
            raise DojoError(f"The checks could not be started:\n{log[-2000:]}") from fault

    def _launch(self, may_fork: bool) -> Worker:
        theirs = None
        if may_fork:
            if self._control:
                self._control.close()
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        settings = {
            host.GRAPHICS_VARIABLE: self._graphics[0],
            SEARCH_PATH_VARIABLE: str(self._setup["root"]),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTHONHASHSEED": "0",  # a set must come out in the same order on every run
            "PYTHONUTF8": "1" if sys.getfilesystemencoding() == "utf-8" else "0",
        }
        with (self._folder / "start.log").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "arcade_dojo.checking.nursery"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self._folder,  # where no file of the student's can pass for a module
                env=host.worker_environment() | settings,
                pass_fds=[theirs.fileno()] if theirs else [],
                start_new_session=True,
            )

        def kill() -> None:
            host.kill_with_children(process.pid)
            process.wait()

        assert process.stdin and process.stdout
        worker = Worker(process.stdin, process.stdout, kill)
        worker.tell(self._setup | {"control": theirs and theirs.fileno()})
        if theirs:
            theirs.close()
        return worker

    def _fork(self) -> Worker:
        assert self._control
        ours, theirs = socket.socketpair()
        with ours, theirs:
            try:
                socket.send_fds(self._control, [b"fork"], [theirs.fileno()])
            except OSError as error:
                raise DojoError(STOPPED) from error
            return Worker(ours.makefile("wb"), ours.makefile("rb"), lambda: None)

    def _have_killed(self, pid: int) -> None:
        # The nursery does it: until it has reaped the child, nobody else can have that pid.
        assert self._control
        with contextlib.suppress(OSError):
            self._control.send(str(pid).encode())
