"""Fresh workers in a browser that know some chapters' checks. It stands in for `pool.Pool`."""

import asyncio
import base64
import concurrent.futures
import contextlib
import json
import re
import tempfile
import threading
import zlib
from collections.abc import Coroutine, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image
from playwright.async_api import Error, async_playwright

from arcade_dojo.checking.advice.explain import explain_crash
from arcade_dojo.checking.job import lay_out
from arcade_dojo.checking.verdict import Check
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work, travels
from arcade_dojo.stage import clips
from arcade_dojo.web.build.grader import site_for_grader
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.sharing.contents import LIBRARIES
from arcade_dojo.workers.browser.launch import launch
from arcade_dojo.workers.browser.server import Server
from arcade_dojo.workers.browser.tab import Tab
from arcade_dojo.workers.worker import STOPPED, Chore, Message, Worker, WorkerStopped

Result = TypeVar("Result")

START_SECONDS = 600  # Python's first start on a slow laptop, with nothing compiled in advance
PREPARE_SECONDS = 120
END_SECONDS = 10
MAX_FILM_PIXELS = 50_000_000


class BrowserPool:
    """It starts at once, and is waited for when first needed. Safe between threads."""

    def __init__(self, course: Course, chapters: Sequence[Chapter], on_step: OnStep) -> None:
        self._course, self._for_page = course, _course_for_page(course, chapters)
        self._server = Server(site_for_grader(on_step))
        self._tabs: set[Tab] = set()
        self._idle: list[Tab] = []
        self._jobs: list[concurrent.futures.Future[Any]] = []
        self._closed, self._lock = False, threading.Lock()
        # Playwright belongs to one thread, so every call is sent to this one.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._driver = self._soon(async_playwright().start())
        self._first = self._soon(self._open_tab())

    @property
    def checks(self) -> list[Check]:
        return [Check(**entry) for entry in self._wait(self._first)["checks"]]

    @property
    def no_opengl(self) -> str:
        """Always "", because a browser that cannot draw is refused."""
        self._wait(self._first)
        return ""

    def start(self, work: Work, for_marks: bool, memory: int) -> Worker:
        """Raises WorkerStopped if the worker was lost before it had run any code."""
        self._wait(self._first)
        job, files = _laid_out(work, self._course, for_marks)
        libraries = [f"{name}.pack" for name in _libraries_of(work)]
        for name in libraries:
            self._server.site[f"static/{name}"]()  # fetched now, where a failure is not the code's
        tab = self._wait(self._soon(self._take_tab(memory)))
        worker = _PageWorker(self, tab, {"files": files, "libraries": libraries, "memory": memory})
        worker.ask("prepare", PREPARE_SECONDS, job=job, content=_text(work.content))
        return worker

    def rehearse_film(self, chapter: str, script: Script) -> None:
        """A snapshot cannot hold shaders, and the browser keeps them anyway."""

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
        with contextlib.suppress(Exception):
            asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result(60)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._server.close()

    def send(self, tab: Tab, request: Message) -> "concurrent.futures.Future[str]":
        return self._soon(tab.ask(request))

    def give_back(self, tab: Tab, is_stuck: bool) -> None:
        with contextlib.suppress(DojoError):
            self._wait(self._soon(self._give_back(tab, is_stuck)))

    def _soon(self, job: Coroutine[Any, Any, Result]) -> "concurrent.futures.Future[Result]":
        with self._lock:
            if self._closed:
                job.close()
                raise DojoError(STOPPED)
            future = asyncio.run_coroutine_threadsafe(job, self._loop)
            self._jobs = [each for each in self._jobs if not each.done()] + [future]
            return future

    def _wait(self, future: "concurrent.futures.Future[Result]") -> Result:
        try:
            return future.result()
        except concurrent.futures.CancelledError as error:
            raise DojoError(STOPPED) from error
        except (Error, asyncio.TimeoutError) as error:
            said = str(error).partition("\n    at ")[0][-2000:] or "it did not answer"
            raise DojoError(f"Python could not be started in the browser: {said}") from error

    async def _open_tab(self) -> Message:
        playwright = await asyncio.shield(asyncio.wrap_future(self._driver))
        tab = Tab(await launch(playwright, self._server.address))
        self._tabs.add(tab)
        said = await asyncio.wait_for(tab.set_up(self._server.url, self._for_page), START_SECONDS)
        collected: Message = json.loads(said["collected"])
        if "refusal" in collected:
            raise DojoError(collected["refusal"])
        if said["noWebGL"]:
            raise DojoError(f"The browser cannot draw ({said['noWebGL']}). Try a newer one.")
        self._idle.append(tab)
        return collected

    async def _take_tab(self, memory: int) -> Tab:
        for is_last_try in (False, True):  # a browser may have been killed while it waited
            while not self._idle:
                await self._open_tab()
            tab = self._idle.pop()
            try:
                await asyncio.wait_for(tab.begin(memory), PREPARE_SECONDS)
                break
            except (Error, asyncio.TimeoutError):
                await self._give_back(tab, is_stuck=True)
                if is_last_try:
                    raise
        return tab

    async def _give_back(self, tab: Tab, is_stuck: bool) -> None:
        with contextlib.suppress(Error, asyncio.TimeoutError):
            if not is_stuck and await asyncio.wait_for(tab.end(), END_SECONDS):
                self._idle.append(tab)
                return
        await tab.close()
        self._tabs.discard(tab)

    async def _shut_down(self) -> None:
        playwright = await asyncio.wrap_future(self._driver)
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*(tab.close() for tab in self._tabs))
        await playwright.stop()


class _PageWorker(Worker):
    def __init__(self, pool: BrowserPool, tab: Tab, at_first: Message) -> None:
        super().__init__(lambda: pool.give_back(tab, is_stuck=not self._reply.done()))
        self._pool, self._tab, self._extra = pool, tab, at_first

    def ask(self, do: str, timeout: float, meanwhile: Chore = None, **arguments: Any) -> Message:
        reply = super().ask(do, timeout, meanwhile, **arguments)
        return {"png": _text(_clip(reply, arguments["fps"]))} if do == "clip" else reply

    def tell(self, message: Message) -> None:
        self._reply = self._pool.send(self._tab, {"line": json.dumps(message), **self._extra})
        self._extra = {}

    def _next_line(self, seconds: float) -> bytes | None:
        try:
            return self._reply.result(seconds).encode(errors="replace")
        except concurrent.futures.TimeoutError:
            return None
        except concurrent.futures.CancelledError as error:
            raise DojoError(STOPPED) from error


def _course_for_page(course: Course, chapters: Sequence[Chapter]) -> Message:
    """The visible checks, and what a game runs on. No hint is there, nor its own solution."""
    paths = [path for name, path in course.game_files.items() if travels(name)]
    paths += [chapter.checks for chapter in chapters]
    paths += [course.chapter(name).solution for name in chapters[0].builds_on]
    names = {path: path.relative_to(course.root).as_posix() for path in paths if path.exists()}
    files = {f"/course/{name}": _text(path.read_bytes()) for path, name in names.items()}
    folders = dict.fromkeys(f"/course/chapters/{each.name}" for each in course.chapters)
    return {"files": folders | files, "checks": [names[chapter.checks] for chapter in chapters]}


def _laid_out(work: Work, course: Course, for_marks: bool) -> tuple[Message, Message]:
    """The job and the files that a worker process would get, at their places in the page."""
    with tempfile.TemporaryDirectory(prefix="dojo-") as scratch:

        def in_page(path: str | Path) -> str:
            return f"/work/{Path(path).relative_to(scratch).as_posix()}"

        job = lay_out(work, course, Path(scratch), for_marks=for_marks)
        files = {
            in_page(path): _text(path.read_bytes()) if path.is_file() else None
            for path in Path(scratch).rglob("*")
        }
    places = {"file": in_page(job.file), "edited_root": in_page(job.edited_root)}
    return asdict(job) | places | {"roots": [in_page(job.roots[0]), "/course"]}, files


def _libraries_of(work: Work) -> list[str]:
    code = b"\n".join(text for name, text in work.files.items() if name.endswith(".py"))
    return [name for name, line in LIBRARIES.items() if re.search(line.encode(), code, re.M)]


def _clip(reply: Message, fps: float) -> bytes:
    """The frames come from the student's worker, so their shape and size are not trusted."""
    frames, pixels = [], 0
    try:
        for width, height, text in reply["frames"]:
            if min(width, height) < 1 or (pixels := pixels + width * height) > MAX_FILM_PIXELS:
                raise ValueError("too large")
            data = zlib.decompressobj().decompress(base64.b64decode(text), 3 * width * height)
            frames.append(Image.frombytes("RGB", (width, height), data))
        return clips.encode(frames, fps) if frames else b""
    except (KeyError, TypeError, ValueError, zlib.error) as error:
        raise WorkerStopped(explain_crash()) from error


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
