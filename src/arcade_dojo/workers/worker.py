"""Talk to one worker, and never wait for it for ever."""

import abc
import contextlib
import json
import queue
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from arcade_dojo.checking.advice.explain import Explanation, explain_crash, explain_timeout
from arcade_dojo.checking.loop import SPOILS_THE_WORKER
from arcade_dojo.course.errors import DojoError

GRACE_SECONDS = 1.5  # for a worker's own watchdog to name the line it is stuck on
MAX_REPLY_BYTES = 64 * 2**20
MAX_REPLY_ITEMS = 200_000
STOPPED = "The checker has been stopped."

Message = dict[str, Any]
Chore = Callable[[], object] | None  # for this process to do while the worker is busy


class WorkerStopped(Exception):
    """The student's code did not finish a request."""

    def __init__(self, explanation: Explanation) -> None:
        super().__init__("\n".join(explanation.sentences()))
        self.explanation = explanation
        self.clip = b""  # of a film, the frames up to the break


def send(channel: IO[bytes], message: Message) -> None:
    channel.write(json.dumps(message).encode() + b"\n")
    channel.flush()


class Worker(abc.ABC):
    def __init__(self, kill: Callable[[], None]) -> None:
        self.kill, self.alive = kill, True

    def ask(self, do: str, timeout: float, meanwhile: Chore = None, **arguments: Any) -> Message:
        self.tell({"do": do, "timeout": timeout, **arguments})
        if meanwhile:
            meanwhile()
        return self.hear(timeout)

    @abc.abstractmethod
    def tell(self, message: Message) -> None: ...

    @abc.abstractmethod
    def _next_line(self, seconds: float) -> bytes | None:
        """It is empty if the worker has gone, and None if it said nothing in time."""

    def hear(self, timeout: float) -> Message:
        line = self._next_line(timeout + GRACE_SECONDS)
        try:
            reply = _read(line or b"")
            if "stopped" not in reply:
                return reply
            why = Explanation.from_json(reply["stopped"])
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            why = explain_timeout(timeout) if line is None else explain_crash()
        if not self.alive:  # we ended it ourselves, so this is no verdict on the student
            raise DojoError(STOPPED)
        if why.mistake in SPOILS_THE_WORKER:
            self.close()
        raise WorkerStopped(why)

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self.kill()


class ProcessWorker(Worker):
    def __init__(self, requests: IO[bytes], replies: IO[bytes], kill: Callable[[], None]) -> None:
        super().__init__(kill)
        self.scratch: Path | None = None
        self._requests = requests
        # Windows cannot wait on a pipe with a timeout, so a thread reads it.
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._wanted: queue.SimpleQueue[bool] = queue.SimpleQueue()  # whether to read another
        threading.Thread(target=self._listen, args=[replies], daemon=True).start()

    def tell(self, message: Message) -> None:
        with contextlib.suppress(OSError, ValueError):  # `hear` will find that it has gone
            send(self._requests, message)

    def _next_line(self, seconds: float) -> bytes | None:
        self._wanted.put(True)
        try:
            return self._lines.get(timeout=seconds)
        except queue.Empty:
            return None

    def close(self) -> None:
        if self.alive:
            super().close()
            self._wanted.put(False)
            with contextlib.suppress(OSError):
                self._requests.close()
            if self.scratch:
                remove_folder(self.scratch)

    def _listen(self, replies: IO[bytes]) -> None:
        with replies, contextlib.suppress(OSError):
            while self._wanted.get() and self.alive:
                self._lines.put(replies.readline(MAX_REPLY_BYTES))
        self._lines.put(b"")


def _read(line: bytes) -> Message:
    if line.count(b",") > MAX_REPLY_ITEMS:  # which would take far more room than their text
        raise ValueError("too many items")
    return dict(json.loads(line))


def remove_folder(folder: Path) -> None:
    # Before Python 3.12, a thousand nested folders are too deep. The system can tidy those away.
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
