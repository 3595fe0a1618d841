"""Pictures to set beside each other: what the student's game draws, and what it should."""

import io
import random
import tarfile
from collections.abc import Iterator

from PIL import Image

from arcade_dojo.checking.advice.explain import Explanation, explain_syntax
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.runner import Runner
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.targets import Targets
from arcade_dojo.course.work import Finished, Work
from arcade_dojo.stage import clips
from arcade_dojo.stage.game import Game
from arcade_dojo.web.runtime.book.checks import Reply, attempt, checks_for, runner_for
from arcade_dojo.web.runtime.book.student import COURSE, SCRATCH, work_on

_filming: list[tuple[Runner, Iterator[Image.Image], float]] = []


def target_picture(
    chapter: str, check: str, count: int, stored: bytes | None, patience: float
) -> bytes | None:
    """What a right answer draws, the `count`th time that this check looks."""
    chosen = COURSE.chapter(chapter)
    if not chosen.has_solution:
        return _unpacked(stored).picture(chosen, check, count) if stored else None
    runner = runner_for(chosen, Work.of(chosen, reference(chosen).encode()))
    index = next(each.index for each in checks_for(chosen) if each.name == check)
    attempt(runner, lambda: runner.check(index, stop_at=count), patience)
    return clips.exact_png(runner.screen.last) if runner.screen.last else None


def stored_film(chapter: str, task: str, stored: bytes) -> bytes | None:
    chosen = COURSE.chapter(chapter)
    return _unpacked(stored).film(chosen, chosen.task(task))


def start_film(chapter: str, task: str, solved: list[str] | None, finished: Finished) -> Reply:
    """Film the student's game or, given the other tasks that they have `solved`, its target."""
    chosen = COURSE.chapter(chapter)
    filmed = chosen.task(task)
    if solved is None:
        work = work_on(chosen)
        for name, skipped_lines in finished.items():
            work = work.building_on(work_on(COURSE.chapter(name)), skipped_lines)
    else:
        work = Work.of(chosen, starter(chosen, {filmed.id, *filmed.needs, *solved}).encode())
    script = filmed.picture
    try:
        parse(decode(work.content))
        runner = runner_for(chosen, work, for_marks=False)
    except SyntaxError as error:
        return {"fps": script.fps, "error": explain_syntax(error).sentences()}
    _filming[:] = [(runner, _frames(runner, script), script.start)]
    return {"fps": script.fps}


def next_frame(patience: float) -> Reply:
    """One at a time, so that the page can give the film up when there is a file to check."""
    runner, frames, lead_in = _filming[0]
    _filming[0] = runner, frames, 0
    frame = attempt(runner, lambda: next(frames, None), 2 * patience + lead_in / 2)
    if isinstance(frame, Explanation):
        return {"error": frame.sentences(), "file": frame.file, "line": frame.line}
    return {"png": frame and clips.exact_png(frame)}


def _frames(runner: Runner, script: Script) -> Iterator[Image.Image]:
    random.seed(0)
    with guarded():
        yield from Game(runner.program.load()).film(script)


def _unpacked(pack: bytes) -> Targets:
    with tarfile.open(fileobj=io.BytesIO(pack)) as tar:
        tar.extractall(SCRATCH, filter="data")
    return Targets(SCRATCH)
