"""Fresh workers that know some chapters' checks, none of which outlives its use."""

import base64
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from arcade_dojo.checking.job import lay_out
from arcade_dojo.checking.verdict import Check
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work
from arcade_dojo.stage import host
from arcade_dojo.workers.launch import Server, Setup, StartError, first_server
from arcade_dojo.workers.spare_workers import ForkedWorkers, SpawnedWorkers, Supply
from arcade_dojo.workers.worker import STOPPED, ProcessWorker, remove_folder

DRIVER_CRASHED = "the graphics driver stopped Python as it opened a window"


class Pool:
    """Its server starts at once, and is waited for when first needed. Safe between threads."""

    def __init__(
        self,
        course: Course,
        checks: Sequence[Path],
        rehearsals: dict[str, list[str]],
        sandbox: dict[str, Any] | None,
    ) -> None:
        self._server = first_server()
        self._folder = self._server.folder
        self._course, root = course, str(course.root)
        self._setup = Setup(root, [*map(str, checks)], str(self._folder), rehearsals, sandbox)
        self._lock = threading.RLock()
        self._given: list[ProcessWorker] = []
        self._supply: Supply | None = None
        self._closed = False
        self._rehearsed: set[str] = set()
        self._graphics = host.graphics_choices()
        self._server.set_up(self._setup)

    @property
    def checks(self) -> list[Check]:
        self._ready()
        return self._checks

    @property
    def no_opengl(self) -> str:
        """Why nothing can be drawn here, or "" if all is well."""
        self._ready()
        return self._no_opengl

    def start(self, work: Work, for_marks: bool, memory: int) -> ProcessWorker:
        """Raises WorkerStopped if the worker was lost before it had run any code."""
        worker, content = self._take(), base64.b64encode(work.content).decode()
        assert worker.scratch
        job = asdict(lay_out(work, self._course, worker.scratch, for_marks=for_marks))
        scratch = str(worker.scratch)
        worker.ask("prepare", 60, job=job, content=content, scratch=scratch, memory=memory)
        return worker

    def _take(self) -> ProcessWorker:
        supply = self._ready()
        try:
            worker = self._take_from(supply)
        except DojoError:  # its server may have been killed
            worker = self._take_from(self._replace(supply))
        with self._lock:
            if self._closed:
                worker.close()
                raise DojoError(STOPPED)
            self._given = [each for each in self._given if each.alive] + [worker]
            worker.scratch = Path(tempfile.mkdtemp(dir=self._folder))
        return worker

    def rehearse_film(self, chapter: str, script: Script) -> None:
        with self._lock:
            if chapter not in self._rehearsed:
                self._rehearsed.add(chapter)
                self._ready().rehearse({"chapter": chapter, "script": asdict(script)})

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                for worker in self._given:
                    worker.close()
                (self._supply or self._server).close()
                remove_folder(self._folder)

    def _take_from(self, supply: Supply) -> ProcessWorker:
        with self._lock:
            if supply is not self._ready():
                raise DojoError(STOPPED)
            wait_for_worker = supply.take()
        return wait_for_worker()

    def _replace(self, broken: Supply) -> Supply:
        with self._lock:
            if broken is self._ready():  # or another thread has already done it
                broken.close()
                self._supply = None
                self._restart(self._graphics[0])
            return self._ready()

    def _ready(self) -> Supply:
        with self._lock:
            if self._closed:
                raise DojoError(STOPPED)
            if self._supply is None:
                self._no_opengl = self._find_graphics()
                greeting = self._server.greeting()
                self._checks = [Check(**entry) for entry in greeting["checks"]]
                self._supply = (ForkedWorkers if greeting["forks"] else SpawnedWorkers)(
                    self._server
                )
            return self._supply

    def _find_graphics(self) -> str:
        """Leave the best server running, and return why it cannot draw, if it cannot."""
        reason = ""
        for number, graphics in enumerate(self._graphics):
            if number:
                self._restart(graphics)
            reason = self._try_graphics(graphics)
            if not reason:
                return ""
        if reason == DRIVER_CRASHED:
            self._restart("none")
        return reason

    def _try_graphics(self, graphics: str) -> str:
        for is_second_try in (False, True):  # one death may be the machine's doing
            try:
                if is_second_try:
                    self._restart(graphics)
                return str(self._server.greeting()["no_opengl"])
            except StartError as error:
                if is_second_try and not error.while_opening_graphics:
                    raise
        return DRIVER_CRASHED

    def _restart(self, graphics: str) -> None:
        self._server.close()
        self._server = Server(self._folder, graphics, host.can_fork()).set_up(self._setup)
