"""Choose what confines someone else's code on this machine, and say what that is."""

import contextlib
import enum
import os
from collections.abc import Callable
from dataclasses import dataclass

from arcade_dojo.stage import host
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.launch import server_started_early

MOST_BROWSERS = 4
IN_A_BROWSER = (
    "Sandboxed in a browser: a new web worker for each submission, with limits on time, output "
    "and memory, and with no files, no storage and no network."
)
AS_ROOT = (
    " The browser's own process sandbox is off, because it cannot start as root, "
    "so only the page confines a submission."
)
UNCONFINED = (
    "NOT sandboxed, because of --no-sandbox: a submission can read and write your files, "
    "read the solutions, use the network and start programs."
)


class Isolation(enum.Enum):
    LINUX = enum.auto()  # a process, under as much of Landlock and seccomp as there is
    BROWSER = enum.auto()
    NONE = enum.auto()

    def __str__(self) -> str:
        if self is Isolation.BROWSER:
            return IN_A_BROWSER + AS_ROOT * host.is_root()
        return UNCONFINED if self is Isolation.NONE else str(sandbox.protection())

    @property
    def jobs(self) -> int:
        """How many submissions to run at once. A browser keeps two cores busy."""
        cores = os.cpu_count() or 1
        return max(1, min(MOST_BROWSERS, cores // 2)) if self is Isolation.BROWSER else cores


@dataclass(frozen=True)
class InBrowser:
    """Give it to a `Checker` as its sandbox."""

    SLOWER = 2  # Python in a page is about this many times slower, so it gets as much more time

    on_step: Callable[[str], object] = lambda step: None  # told of a first download


def choose(no_sandbox: bool = False) -> Isolation:
    """DOJO_WORKERS=browser takes the path of Windows and macOS on Linux."""
    if no_sandbox:
        return Isolation.NONE
    wants_browser = os.environ.get("DOJO_WORKERS") == "browser"
    return Isolation.BROWSER if wants_browser or not sandbox.protection().whole else Isolation.LINUX


def head_start(no_sandbox: bool) -> contextlib.AbstractContextManager[None]:
    """Begin on what the first `Checker` in this block will need, as far as that can be known."""
    in_browser = choose(no_sandbox) is Isolation.BROWSER
    return contextlib.nullcontext() if in_browser else server_started_early()
