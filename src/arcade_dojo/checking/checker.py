"""The one checker behind the terminal, the notebook and the gradebook."""

import ast
import base64
import contextlib
import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from PIL import Image

from arcade_dojo.checking import borrowing
from arcade_dojo.checking.explain import Problem, explain_crash, explain_syntax
from arcade_dojo.checking.notes import notes_on
from arcade_dojo.checking.report import ChapterResult, Status, TaskResult
from arcade_dojo.checking.workers import Fault, Sandbox, Worker, Workers
from arcade_dojo.course.chapter import Chapter, Script, Task
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import decode, definition, parse
from arcade_dojo.course.starters import reference, untouched_tasks
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.stage import clips, host

TIMEOUT = 5.0  # seconds for one check
MEMORY = 512 * 2**20  # bytes by which a worker may grow
FRAME_BYTES = 2 * 2**20  # what one filmed frame needs until the clip is encoded
NOT_CHECKED = "This task is checked by its pixels, and this machine has no OpenGL to draw them."


class Checker:
    """Use it in a `with` block. Pass `warm` when it will check many files."""

    def __init__(
        self,
        course: Course,
        chapters: Sequence[Chapter] = (),
        *,
        timeout: float = TIMEOUT,
        warm: bool = False,
        sandbox: Sandbox | None = None,
    ) -> None:
        self.course, self.timeout = course, timeout
        self._workers = Workers(course, chapters or course.chapters, warm, sandbox)
        self._targets: dict[tuple[int, int], bytes] = {}

    def __enter__(self) -> "Checker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._workers.close()

    @property
    def no_opengl(self) -> str:
        """Why nothing can be drawn here and what to do about it, or "" if all is well."""
        reason = self._workers.no_opengl
        return reason and f"OpenGL is not available ({reason}). {host.graphics_advice()}"

    def check_workspace(self, workspace: Workspace, chapter: Chapter) -> ChapterResult:
        """Check the student's own file, and remember how far they have come."""
        content = workspace.read_exercise(chapter)
        result = self.check(chapter, content, workspace.private / "pictures")
        Progress(workspace).record(
            chapter, content, result.ids("passed"), result.ids("not_checked")
        )
        return replace(result, notes=(*workspace.strays(chapter), *result.notes))

    def check(
        self, chapter: Chapter, content: bytes, pictures: Path | None = None
    ) -> ChapterResult:
        """Run every task's checks. A failed picture is saved in `pictures`, beside the target."""
        plan = self._plan(chapter)
        try:
            source = decode(content)
            tree = parse(source)
            worker = self.start(chapter, source)
            skipped = worker.ask("load", self.timeout).get("notes")
            notes = [str(note)[:300] for note in skipped[:9]] if isinstance(skipped, list) else []
        except SyntaxError as error:
            return self._unrunnable(chapter, plan, explain_syntax(error))
        except Fault as fault:
            worker.close()
            return self._unrunnable(chapter, plan, fault.problem)
        untouched = untouched_tasks(chapter, tree)
        results: dict[str, TaskResult] = {}
        for task in chapter.tasks:
            problem = failed_at = None
            for index, draws in plan[task.id]:
                if draws and self._workers.no_opengl:
                    continue
                worker = worker if worker.alive else self.start(chapter, source)
                try:
                    worker.ask("check", self.timeout, index=index)
                except Fault as fault:
                    problem, failed_at = fault.problem, index if draws else None
                    break
            unseen = self._unseen(plan[task.id])
            result = _verdict(task, problem, unseen, task.id in untouched, results)
            if result.falls_short and result.line is None:
                result = replace(result, line=_line_of(tree, task))
            if pictures and result.status == "failed" and failed_at is not None and worker.alive:
                path = pictures / f"{chapter.name}-{task.id}.png"
                if self._compare(chapter, worker, failed_at, path):
                    saved = f"Your picture is beside the target in {path}"
                    result = replace(result, messages=(*result.messages, saved))
            results[task.id] = result
        worker.close()
        return ChapterResult(chapter.name, tuple(results.values()), (*notes, *notes_on(tree)))

    def record(
        self, chapter: Chapter, content: bytes, script: Script, workspace: Workspace | None = None
    ) -> bytes:
        """Film a scripted run as a PNG. Raises Fault if the game does not get to its end."""
        frames = round(script.seconds * script.fps) + 1
        seconds = self.timeout * 2 + (script.start + script.seconds) * 3
        with self.running(chapter, content, workspace, MEMORY + frames * FRAME_BYTES) as worker:
            reply = worker.ask("record", seconds, script=asdict(script), patience=self.timeout * 2)
        try:
            return base64.b64decode(reply["png"])
        except (KeyError, TypeError, ValueError) as error:
            raise Fault(explain_crash()) from error

    @contextlib.contextmanager
    def running(
        self,
        chapter: Chapter,
        content: bytes,
        workspace: Workspace | None = None,
        memory: int = MEMORY,
    ) -> Iterator[Worker]:
        """Yield a worker ready to draw this file. With a workspace, it uses that one's work too."""
        if self.no_opengl:
            raise DojoError(self.no_opengl)
        try:
            source = decode(content)
            parse(source)
        except SyntaxError as error:
            raise Fault(explain_syntax(error)) from error
        with contextlib.closing(self.start(chapter, source, workspace, memory)) as worker:
            yield worker

    def start(
        self,
        chapter: Chapter,
        source: str,
        workspace: Workspace | None = None,
        memory: int = MEMORY,
    ) -> Worker:
        roots, loans = [self.course.root], borrowing.references(self.course, chapter)
        if workspace:
            roots, loans = [workspace.root, *roots], borrowing.earned(workspace, chapter)
        worker = self._workers.take()
        job = {"source": source, "scratch": str(worker.scratch), "loans": loans, "memory": memory}
        try:
            worker.ask("prepare", 60, path=os.pathsep.join(map(str, roots)), **job)
        except Fault as fault:  # no line of the student's has run yet, so it is not their loss
            raise DojoError("A worker process could not be set up on this machine.") from fault
        return worker

    def _plan(self, chapter: Chapter) -> dict[str, list[tuple[int, bool]]]:
        """For each task: the index of each of its checks, and whether that one draws."""
        plan: dict[str, list[tuple[int, bool]]] = {task.id: [] for task in chapter.tasks}
        for index, check in enumerate(self._workers.checks):
            if check.chapter == chapter.name:
                if check.task not in plan:
                    raise DojoError(f"{check.name} in {chapter.checks} is not marked with a task.")
                plan[check.task].append((index, check.draws))
        if bare := [id for id, checks in plan.items() if not checks]:
            raise DojoError(f"{chapter.checks} has no check for the task {bare[0]}.")
        return plan

    def _unseen(self, checks: list[tuple[int, bool]]) -> bool:
        return bool(self._workers.no_opengl) and any(draws for _, draws in checks)

    def _unrunnable(
        self, chapter: Chapter, plan: dict[str, list[tuple[int, bool]]], problem: Problem
    ) -> ChapterResult:
        tasks = (_verdict(t, problem, self._unseen(plan[t.id]), False, {}) for t in chapter.tasks)
        return ChapterResult(chapter.name, tuple(tasks), error=problem.told())

    def _compare(self, chapter: Chapter, worker: Worker, index: int, path: Path) -> bool:
        try:
            yours = worker.ask("picture", self.timeout)
            if not yours["png"]:
                return False
            key = (index, yours["count"])
            if key not in self._targets:
                with contextlib.closing(self.start(chapter, reference(chapter))) as model:
                    model.ask("check", self.timeout, index=index, stop_at=yours["count"])
                    self._targets[key] = base64.b64decode(model.ask("picture", self.timeout)["png"])
        except Fault:
            return False
        pair = {"Yours": base64.b64decode(yours["png"]), "Target": self._targets[key]}
        sheet = clips.side_by_side(
            {name: Image.open(io.BytesIO(png)) for name, png in pair.items()}
        )
        write_whole(path, clips.exact_png(sheet))
        return True


def _line_of(tree: ast.Module, task: Task) -> int | None:
    function = definition(tree, task.function)
    return function.lineno if function else None


def _verdict(
    task: Task,
    problem: Problem | None,
    unseen: bool,
    untouched: bool,
    earlier: dict[str, TaskResult],
) -> TaskResult:
    def result(status: Status, *messages: str) -> TaskResult:
        score = task.points if status == "passed" else 0
        return TaskResult(
            task.id, task.number, task.title, task.optional, status, score, task.points, messages
        )

    if unseen:
        return result(
            "not_checked", NOT_CHECKED, *problem.told(task) if problem and not untouched else ()
        )
    if problem is None:
        return result("passed")
    if untouched:
        return result("todo", f"`{task.function}` still holds the stand-in.")
    if waits := [
        str(earlier[id].number) for id in task.needs if id in earlier and earlier[id].falls_short
    ]:
        return result("blocked", f"Waits for task {' and task '.join(waits)}.")
    return replace(
        result("failed", *problem.told(task)), line=problem.line, mistake=problem.mistake
    )
