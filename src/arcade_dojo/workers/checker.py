"""The one checker behind the terminal, the notebook and the gradebook."""

import base64
import binascii
import contextlib
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from arcade_dojo.checking.advice.explain import explain_crash, explain_syntax
from arcade_dojo.checking.loop import file_name, run_checks
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.checking.verdict import Check, checks_of
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.editing.saves import undone_saves
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.work import Work, gather
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.stage import clips, host
from arcade_dojo.workers.isolation import InBrowser
from arcade_dojo.workers.pool import Pool
from arcade_dojo.workers.sandbox import Sandbox
from arcade_dojo.workers.sitting import Sitting
from arcade_dojo.workers.worker import Message, Worker, WorkerStopped

if TYPE_CHECKING:
    from arcade_dojo.workers.browser.pool import BrowserPool

TIMEOUT = 5.0  # seconds for one check
MEMORY = 512 * 2**20  # bytes by which a worker may grow
FRAME_BYTES = 2 * 2**20  # what one filmed frame of 640 × 480 needs until the clip is encoded
LARGEST_WINDOW = 8  # times that area, which covers 1920 × 1080
EDITED = (
    "You have changed {}. Your game uses that, but the checks use the course's own copy, "
    "with only the names that you added."
)


class Checker:
    """Use it in a `with` block. Pass `warm` when it will check many files."""

    def __init__(
        self,
        course: Course,
        chapters: Sequence[Chapter] = (),
        *,
        timeout: float = TIMEOUT,
        tries: int = 1,
        warm: bool = False,
        sandbox: Sandbox | InBrowser | None = None,
    ) -> None:
        """A check that times out or crashes is run up to `tries` times before that counts."""
        self.course, self.timeout, self.tries = course, timeout, tries
        if isinstance(sandbox, InBrowser):
            self.timeout *= sandbox.SLOWER
        self._targets: dict[tuple[str, int, int], bytes] = {}
        # A chapter that imports earlier ones gets processes of its own, so no other can read them.
        groups: dict[tuple[str, ...], list[Chapter]] = {}
        for chapter in chapters or course.chapters:
            groups.setdefault(chapter.builds_on, []).append(chapter)

        def pool_for(group: list[Chapter]) -> "Pool | BrowserPool":
            if isinstance(sandbox, InBrowser):
                from arcade_dojo.workers.browser.pool import BrowserPool  # slow to import

                return BrowserPool(course, group, sandbox.on_step)
            return Pool(
                course,
                [each.checks for each in group],
                {each.name: _rehearsals(each, sandbox) for each in group if warm},
                sandbox.rules(group[0].builds_on) if sandbox else None,
            )

        self._pools = {builds_on: pool_for(group) for builds_on, group in groups.items()}

    def __enter__(self) -> "Checker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    @property
    def no_opengl(self) -> str:
        """Why nothing can be drawn here and what to do about it, or "" if all is well."""
        reason = next(iter(self._pools.values())).no_opengl
        return reason and f"OpenGL is not available ({reason}). {host.graphics_advice()}"

    def checks(self, chapter: Chapter) -> list[Check]:
        collected = self._pools[chapter.builds_on].checks
        return checks_of(chapter, collected)

    def check_workspace(
        self, workspace: Workspace, chapter: Chapter, work: Work | None = None
    ) -> ChapterResult:
        """Check the student's own files, and remember how far they have come."""
        work = work or gather(workspace, chapter)
        result = self.check(chapter, work, workspace.private / "pictures")
        record_progress(workspace, work, result)
        notes = [*workspace.strays(chapter), *work.left_out]
        notes += undone_saves(workspace, chapter, work.content)
        edited = [name for name in work.split(self.course)[1] if name.endswith(".py")]
        if result.ids("failed") and (changed := workspace.changed_since_given(edited)):
            notes.append(EDITED.format(", ".join(name.split("/", 2)[2] for name in changed)))
        return replace(result, notes=(*notes, *result.notes))

    def check(
        self, chapter: Chapter, answer: Work | bytes, pictures: Path | None = None
    ) -> ChapterResult:
        """Run every task's checks. A failed picture is saved in `pictures`, beside the target."""
        with self.checking(chapter, answer, pictures) as (result, _):
            return result

    @contextlib.contextmanager
    def checking(
        self, chapter: Chapter, answer: Work | bytes, pictures: Path | None = None
    ) -> Iterator[tuple[ChapterResult, Sitting]]:
        """Yield the verdict, and the sitting that gave it, in case there is more to ask."""
        work = Work.of(chapter, answer)
        saved: dict[str | None, tuple[str, ...]] = {}

        def save(check: Check) -> None:
            if pictures and (worker := sitting.worker) and worker.alive:
                saved[check.task] = self._save_picture(chapter, worker, check, pictures)

        with self.sitting(chapter, work) as sitting:
            checks, can_draw = self.checks(chapter), not self._pools[chapter.builds_on].no_opengl
            result = run_checks(chapter, work, checks, sitting.ask, can_draw, on_wrong_picture=save)
            tasks = (
                replace(task, messages=(*task.messages, *saved.get(task.id, ())))
                if task.status == "failed"
                else task
                for task in result.tasks
            )
            yield replace(result, tasks=tuple(tasks)), sitting

    def sitting(self, chapter: Chapter, work: Work) -> Sitting:
        return Sitting(lambda: self.start(chapter, work), self.timeout, self.tries)

    def record(
        self,
        chapter: Chapter,
        answer: Work | bytes,
        script: Script,
        *,
        whole_program: bool = False,
        on_print: Callable[[str], object] = lambda text: None,
    ) -> bytes:
        """Film a scripted run as a PNG. Raises WorkerStopped if the game does not get to its end.

        A chapter's game begins at `new_game`. A `whole_program` is run as Python would run it.
        """
        frames = round(script.seconds * script.fps) + 1
        memory = MEMORY + frames * FRAME_BYTES * (LARGEST_WINDOW if whole_program else 1)
        patience = self.timeout * 2
        seconds = patience + (script.start + script.seconds) * (30 if whole_program else 3)
        options = {"script": asdict(script), "patience": patience, "whole_program": whole_program}
        with self.running(chapter, answer, memory) as worker:
            try:
                on_print(str(worker.ask("film", seconds, None, **options).get("printed", "")))
            except WorkerStopped as stop:
                if worker.alive:
                    with contextlib.suppress(WorkerStopped):
                        stop.clip = _png(worker.ask("clip", patience + frames, fps=script.fps))
                raise
            return _png(worker.ask("clip", patience + frames, fps=script.fps))

    def rehearse_film(self, chapter: Chapter, script: Script) -> None:
        """Make each later `record` of this script quicker, in a checker that is `warm`."""
        self._pools[chapter.builds_on].rehearse_film(chapter.name, replace(script, fps=1))

    @contextlib.contextmanager
    def running(
        self, chapter: Chapter, answer: Work | bytes, memory: int = MEMORY
    ) -> Iterator[Worker]:
        """Yield a worker ready to draw this game, on all of its student's files."""
        if self.no_opengl:
            raise DojoError(self.no_opengl)
        work = Work.of(chapter, answer)
        try:
            parse(decode(work.content), thorough=False)  # the worker will compile it
        except SyntaxError as error:
            raise WorkerStopped(explain_syntax(error, file_name(work))) from error
        with contextlib.closing(self.start(chapter, work, False, memory)) as worker:
            yield worker

    def start(
        self, chapter: Chapter, work: Work, for_marks: bool = True, memory: int = MEMORY
    ) -> Worker:
        for _ in range(2):  # a worker may have been killed while it waited
            with contextlib.suppress(WorkerStopped):
                return self._pools[chapter.builds_on].start(work, for_marks, memory)
        # No line of the student's has run, so it is not their loss.
        raise DojoError("A worker could not be set up on this machine.")

    def target(self, chapter: Chapter, check: Check, count: int) -> bytes | None:
        """The picture that a right answer draws, the `count`th time that this check looks."""
        key = (chapter.name, check.index, count)
        if key not in self._targets and chapter.has_solution:
            model = Work.of(chapter, reference(chapter).encode())
            with contextlib.closing(self.start(chapter, model)) as worker:
                worker.ask("check", self.timeout, index=check.index, stop_at=count)
                self._targets[key] = _png(worker.ask("picture", self.timeout))
        return self._targets.get(key) or self.course.targets.picture(chapter, check.name, count)

    def _save_picture(
        self, chapter: Chapter, worker: Worker, check: Check, folder: Path
    ) -> tuple[str, ...]:
        """Save what a failed check saw, and return the sentence that says where."""
        try:
            reply = worker.ask("picture", self.timeout)
            if not reply.get("png"):
                return ()
            pair = {"Yours": _png(reply), "Target": self.target(chapter, check, reply["count"])}
        except WorkerStopped:
            return ()
        images = {name: Image.open(io.BytesIO(png)).copy() for name, png in pair.items() if png}
        path = folder / f"{chapter.name}-{check.task}.png"
        write_whole(path, clips.exact_png(clips.side_by_side(images)))
        if pair["Target"]:
            return (f"Your picture is beside the target in {path}",)
        return (f"Your picture is in {path}",)


def record_progress(workspace: Workspace, work: Work, result: ChapterResult) -> None:
    outcome = result.ids("passed"), result.ids("not_checked"), result.skipped_lines
    Progress(workspace).record(workspace.course.chapter(result.chapter), work, *outcome)


def playable(workspace: Workspace, chapter: Chapter, work: Work | None = None) -> Work:
    """The student's game, running on each earlier chapter of theirs that passes."""
    earlier = [each for each in workspace.course.chapters if each.name in chapter.builds_on]
    return with_finished(workspace, earlier, work or gather(workspace, chapter))


def with_finished(workspace: Workspace, earlier: Sequence[Chapter], work: Work) -> Work:
    """Add those of these chapters that pass, checking any that has changed since its last check."""
    course, progress = workspace.course, Progress(workspace)
    earlier = [each for each in earlier if workspace.exercise(each).exists()]
    begun = [each for each in earlier if not _is_starter(workspace, each)]
    if changed := [each for each in begun if not progress.is_ready_to_lend(each)]:
        with Checker(course, changed) as checker:
            for each in changed:
                checker.check_workspace(workspace, each)
    finished = progress.finished() if earlier else {}
    for each in earlier:
        if each.name in finished:
            work = work.building_on(gather(workspace, each), finished[each.name])
    return work


def _is_starter(workspace: Workspace, chapter: Chapter) -> bool:
    with contextlib.suppress(DojoError):
        return workspace.read_exercise(chapter) == starter(chapter).encode()
    return False


def _rehearsals(chapter: Chapter, sandbox: Sandbox | None) -> list[str]:
    """A file in progress has both stand-ins and answers, which may draw in different ways."""
    with contextlib.suppress(DojoError):
        solution = [reference(chapter)] if chapter.has_solution and not sandbox else []
        return [*solution, starter(chapter)]
    return []


def _png(reply: Message) -> bytes:
    try:
        return base64.b64decode(reply["png"])
    except (KeyError, TypeError, binascii.Error, ValueError) as error:
        raise WorkerStopped(explain_crash()) from error
