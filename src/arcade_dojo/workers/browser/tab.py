"""One browser with the grader's page open. It runs one submission at a time.

So whatever memory the browser takes is that submission's doing, and ending it harms nobody else.
"""

import asyncio
import contextlib
from typing import Any

import psutil
from playwright.async_api import Browser, Error

CALL = "async ([name, value]) => (await import(`${location.href}grader/page.js`))[name](value)"
LOOK_SECONDS = 0.1
HEADROOM = 768 * 2**20  # bytes for the spare worker, graphics and replies, beyond Python's limit
MOST_LEFT_OVER = 512 * 2**20  # bytes by which a browser may grow before it is replaced
MOST_WORKERS = 100  # and it is replaced after this many anyway, since each leaves a little behind


class Tab:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._processes: list[psutil.Process] = []
        self._guard: asyncio.Task[None] | None = None
        self._closed, self._workers = False, 0

    async def set_up(self, url: str, course: dict[str, Any]) -> Any:
        self._page = await self._browser.new_page(accept_downloads=False)
        await self._page.goto(url, timeout=0)
        greeting = await self._page.evaluate(CALL, ["setUp", course])
        self._devtools = await self._browser.new_browser_cdp_session()
        await self._find_processes()
        self._at_first = self._memory()
        return greeting

    async def begin(self, memory: int) -> None:
        """Take a fresh worker, and end the browser if it grows by much more than `memory`."""
        if no_webgl := await self._page.evaluate(CALL, ["begin", None]):
            raise Error(no_webgl)
        await self._find_processes()
        self._guard = asyncio.create_task(self._keep_below(self._memory() + memory + HEADROOM))

    async def ask(self, request: dict[str, Any]) -> str:
        """Return a line of JSON, or "" if Python or the browser has stopped."""
        try:
            return str(await self._page.evaluate(CALL, ["ask", request]))
        except Error:
            self._closed = True
            return ""

    async def end(self) -> bool:
        """End the worker, and return whether this browser is fit for another."""
        await self._page.evaluate(CALL, ["end", None])
        if self._guard:
            self._guard.cancel()
        self._workers += 1
        is_worn = self._workers >= MOST_WORKERS or self._memory() > self._at_first + MOST_LEFT_OVER
        return not (self._closed or is_worn)

    async def close(self) -> None:
        if self._guard:
            self._guard.cancel()
        self._kill()
        with contextlib.suppress(Error):
            await self._browser.close()  # which also deletes the profile

    async def _find_processes(self) -> None:
        found = await self._devtools.send("SystemInfo.getProcessInfo")
        self._processes = []
        for each in found["processInfo"]:
            with contextlib.suppress(psutil.Error):
                self._processes.append(psutil.Process(each["id"]))

    def _memory(self) -> int:
        total = 0
        for process in self._processes:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    async def _keep_below(self, limit: int) -> None:
        """Python's own limit does not count its files, its textures or JavaScript's arrays."""
        while self._memory() < limit:
            await asyncio.sleep(LOOK_SECONDS)
        self._kill()

    def _kill(self) -> None:
        self._closed = True
        for process in self._processes:
            with contextlib.suppress(psutil.Error):
                process.kill()
