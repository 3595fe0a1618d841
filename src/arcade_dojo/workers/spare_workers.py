"""The two ways to get a fresh worker: fork a warm process, or start a new one ahead of time."""

import contextlib
import functools
import json
import socket
from collections.abc import Callable
from typing import Protocol

from arcade_dojo.course.errors import DojoError
from arcade_dojo.workers.launch import Server
from arcade_dojo.workers.worker import STOPPED, Message, ProcessWorker, WorkerStopped


class Supply(Protocol):
    def take(self) -> Callable[[], ProcessWorker]:
        """Reserve a worker, and begin on the next. What is returned waits until it is ready."""

    def rehearse(self, request: Message) -> None:
        """Have later workers begin warmed up for a film, where they can inherit that."""

    def close(self) -> None:
        """End every process that has not been taken."""


class ForkedWorkers:
    """Only for Linux with software OpenGL. A worker costs a few milliseconds."""

    def __init__(self, server: Server) -> None:
        assert server.control
        self._server, self._control = server, server.control
        self._spare: ProcessWorker | None = None

    def take(self) -> Callable[[], ProcessWorker]:
        worker = self._spare or self._fork()
        self._spare = self._fork()

        def ready() -> ProcessWorker:
            worker.kill = functools.partial(self._have_killed, self._server.hear(worker)["pid"])
            return worker

        return ready

    def rehearse(self, request: Message) -> None:
        with contextlib.suppress(OSError):  # the next fork reports a server that has gone
            self._control.send(json.dumps(request).encode())
        if self._spare:  # it was forked too soon to gain anything
            self._spare.close()
            self._spare = None

    def close(self) -> None:
        if self._spare:
            self._spare.close()
        self._control.close()
        with contextlib.suppress(WorkerStopped, DojoError):
            self._server.worker.hear(1)  # it reaps its children, and then hangs up
        self._server.close()

    def _fork(self) -> ProcessWorker:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            try:
                socket.send_fds(self._control, [b"fork"], [theirs.fileno()])
            except OSError as error:
                raise DojoError(STOPPED) from error
            return ProcessWorker(ours.makefile("wb"), ours.makefile("rb"), lambda: None)

    def _have_killed(self, pid: int) -> None:
        # The server does it: until it has reaped the child, nobody else can have that pid.
        with contextlib.suppress(OSError):
            self._control.send(str(pid).encode())


class SpawnedWorkers:
    """For every other machine. Each server is one worker, and starts while the last one works."""

    def __init__(self, server: Server) -> None:
        self._next = server

    def take(self) -> Callable[[], ProcessWorker]:
        server, self._next = self._next, self._next.another()

        def ready() -> ProcessWorker:
            server.greeting()
            return server.worker

        return ready

    def rehearse(self, request: Message) -> None:
        pass

    def close(self) -> None:
        self._next.close()
