"""The real game inside a notebook. It runs in a worker, so it cannot block or kill the kernel."""

import base64
import contextlib
import queue
import random
import threading
import time
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from arcade_dojo.book.markup import STATIC
from arcade_dojo.book.notebook.outputs import STYLE
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.worker import Worker, WorkerStopped

FRAME_SECONDS = 1 / 60
LONGEST_STEP = 0.1  # after a stall the game resumes; it does not leap
FRAMES_AHEAD = 9  # sent but not yet shown: enough to keep a quick page busy, and no more
IDLE_SECONDS = 3600  # by now a page that says nothing has been closed

Message = dict[str, Any]


def _script() -> str:
    """A widget is one module, so what it imports is pasted in."""
    keys = (STATIC.parents[1] / "web/static/keys.js").read_text(encoding="utf-8")
    player = (STATIC / "widgets/game.js").read_text(encoding="utf-8")
    return player.replace('import { keyName } from "dojo/keys.js";', keys)


def _is_known(key: str) -> bool:
    """A keyboard may have keys for which Arcade has no name."""
    import arcade  # late, since a notebook sets Arcade up first

    return key.startswith("MOUSE_BUTTON_") or hasattr(arcade.key, key)


class Player(anywidget.AnyWidget):
    _esm = _script()
    _css = STYLE
    controls = traitlets.Unicode().tag(sync=True)

    def __init__(self, checker: Checker, chapter: Chapter, read: Callable[[], Work]) -> None:
        """`read` returns the game as it is now."""
        super().__init__(controls=chapter.controls)
        self._checker, self._chapter, self._read = checker, chapter, read
        self._run, self._inbox = "", queue.SimpleQueue[Message]()
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return "Run this cell (Shift+Enter) to play here."

    def _hear(self, widget: object, message: Message, buffers: object) -> None:
        if message["kind"] == "play" and message["run"] != self._run:
            self._inbox.put({"kind": "stop"})
            self._run, self._inbox = message["run"], queue.SimpleQueue()
            threading.Thread(target=self._play, args=[self._run, self._inbox], daemon=True).start()
        elif message["run"] != self._run:
            self.send({"kind": "stopped", "run": message["run"]})
        elif message["kind"] == "hello":
            self.send({"kind": "here", "run": self._run})
        else:
            self._inbox.put(message)

    def _play(self, run: str, inbox: "queue.SimpleQueue[Message]") -> None:
        def show(jpeg: bytes, printed: str) -> None:
            self.send({"kind": "frame", "run": run, "printed": printed}, [jpeg])

        why, game = "", Session(self._checker.timeout, inbox, show)
        try:
            while not game.stopped:  # it begins again if it was edited during a pause
                work = self._read()
                with self._checker.running(self._chapter, work) as worker:
                    seed = random.randrange(10**6)
                    printed = worker.ask("start", self._checker.timeout * 2, seed=seed)["printed"]
                    self.send({"kind": "here", "run": run, "printed": printed})
                    while game.play_until_resumed(worker) and self._read().digest == work.digest:
                        pass
        except (WorkerStopped, DojoError, OSError) as error:
            why = f"The game stopped.\n{error}"
        self.send({"kind": "stopped", "run": run, "why": why})


class Session:
    """From a click to Esc. Frames are pushed: a page that asks for each gets a third as many."""

    def __init__(
        self,
        timeout: float,
        inbox: "queue.SimpleQueue[Message]",
        show: Callable[[bytes, str], None],
    ) -> None:
        self._timeout, self._inbox, self._show = timeout, inbox, show
        self._keys: list[tuple[str, bool] | tuple[int, int]] = []
        self._unshown = 0
        self.stopped = False

    def play_until_resumed(self, worker: Worker) -> bool:
        """Return True when the game is taken up after a pause, and False when it is stopped."""
        paused, last = False, time.monotonic()
        while True:
            while paused or self._unshown >= FRAMES_AHEAD or not self._inbox.empty():
                message = self._next_message()
                match message["kind"]:
                    case "stop":
                        self.stopped = True
                        return False
                    case "play":
                        return True
                    case "pause":
                        paused = True
                    case "shown":
                        self._unshown -= message["count"]
                    case "key" if _is_known(message["key"]):
                        self._keys.append((message["key"], message["down"]))
                    case "mouse":
                        self._keys.append((message["x"], message["y"]))
            now = time.monotonic()
            self._step(worker, min(now - last, LONGEST_STEP))
            last = now
            time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))

    def _next_message(self) -> Message:
        with contextlib.suppress(queue.Empty):
            return self._inbox.get(timeout=IDLE_SECONDS)
        return {"kind": "stop"}

    def _step(self, worker: Worker, seconds: float) -> None:
        keys, self._keys = self._keys, []
        reply = worker.ask("frame", self._timeout, delta_time=seconds, keys=keys)
        self._unshown += 1
        self._show(base64.b64decode(reply["jpeg"]), reply["printed"])
