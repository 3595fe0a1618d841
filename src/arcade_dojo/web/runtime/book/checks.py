"""Run a chapter's checks in this worker, in such a way that another can finish if it is ended."""

import contextlib
import functools
import io
import json
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import dojo_host
import pytest

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import Explanation, explain_crash, explain_timeout
from arcade_dojo.checking.collection import collect, describe
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.job import lay_out
from arcade_dojo.checking.loop import SPOILS_THE_WORKER, run_checks
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.runner import Runner
from arcade_dojo.checking.session import Session, as_reply
from arcade_dojo.checking.verdict import Check, checks_of
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import first_to_do
from arcade_dojo.course.source import parse
from arcade_dojo.course.starters import starter, untouched_tasks
from arcade_dojo.course.work import Work
from arcade_dojo.stage import clips
from arcade_dojo.stage.screen import why_no_screen
from arcade_dojo.web.runtime.book.student import COURSE, SCRATCH, work_on
from arcade_dojo.web.runtime.player import bridge

Result = TypeVar("Result")
Reply = dict[str, Any]

_items: dict[str, list[pytest.Item]] = {}


def prepare(chapter: str) -> None:
    """Collect a chapter's checks. This runs none of the student's code, so its state is kept."""
    chosen = COURSE.chapter(chapter)
    _items[chosen.name] = collected([chosen.checks])
    # What every check would otherwise do again: read the starter, and import the given modules.
    untouched_tasks(chosen, parse(starter(chosen)))
    with guarded(), contextlib.suppress(Exception):
        Program(starter(chosen)).load()


def collected(files: Sequence[Path]) -> list[pytest.Item]:
    search_path.use(search_path.SearchPath((COURSE.root,)))
    with contextlib.redirect_stdout(io.StringIO()) as said:
        found = collect(COURSE.root, files, SCRATCH)
    if not found:
        raise DojoError(f"The checks cannot be loaded in a web page.\n{said.getvalue()}")
    return found


def can_draw() -> bool:
    """Open the hidden window, ahead of the check that will need it."""
    return dojo_host.hasWebGL() and not why_no_screen()


def checks_for(chapter: Chapter) -> list[Check]:
    return checks_of(chapter, describe(_items[chapter.name]))


def runner_for(chapter: Chapter, work: Work, *, for_marks: bool = True) -> Runner:
    random.seed()  # or every run would begin from the state that was bookmarked
    job = lay_out(work, COURSE, SCRATCH, for_marks=for_marks)
    return Runner(_items[chapter.name], job, work.content)


def attempt(
    runner: Runner,
    action: Callable[[], Result],
    seconds: float,
    on_timeout: Callable[[Explanation], object] = lambda why: None,
) -> Result | Explanation:
    """Run the student's code against the clock."""
    late: list[Explanation] = []

    def time_is_up(stack: bridge.Stack) -> None:
        late.append(explain_timeout(seconds, runner.program.places(stack)))
        on_timeout(late[0])

    def timed() -> Result:
        with bridge.deadline(seconds, time_is_up):
            return action()

    outcome = runner.attempt(timed)
    if dojo_host.graphicsWereLost():  # a black picture would not be the student's fault
        raise DojoError(bridge.GRAPHICS_LOST)
    return late[0] if late else outcome


class _MustRestart(Exception):
    """This Python is not fit to run another check."""


def check(chapter: str, patience: float, so_far: str | None, only: str | None) -> Reply:
    """Return the `verdict`, or the replies `so_far` if Python must start afresh to go on.

    The next worker runs the loop from its start, and takes those replies in place of asking again.
    """
    chosen = COURSE.chapter(chapter)
    work, replies = work_on(chosen), json.loads(so_far or "{}")
    checks = [each for each in checks_for(chosen) if only in (None, each.task)]
    runner = functools.cache(lambda: runner_for(chosen, work))

    def ask(do: str, meanwhile: object = None, **arguments: object) -> Reply | Explanation:
        key = json.dumps([do, arguments])

        def warn(hung: Explanation) -> None:
            ends = {"hung": hung, "crashed": explain_crash()}
            bridge.tell({end: json.dumps({**replies, key: as_reply(ends[end])}) for end in ends})

        if key not in replies:
            warn(explain_timeout(patience))
            action = getattr(Session(runner(), dojo_host.setAlarm), do)
            outcome = attempt(runner(), functools.partial(action, **arguments), patience, warn)
            replies[key] = as_reply(outcome)
            if isinstance(outcome, Explanation) and outcome.mistake in SPOILS_THE_WORKER:
                raise _MustRestart
            return outcome
        stopped = replies[key].get("stopped")
        return Explanation.from_json(stopped) if stopped else replies[key]

    def show(check: Check) -> None:
        if (screen := runner().screen).last:
            seen = {"task": check.task, "check": check.name, "count": screen.count}
            bridge.tell({"picture": seen | {"png": clips.exact_png(screen.last)}})

    try:
        draws = any(each.draws for each in checks) and can_draw()
        result = run_checks(chosen, work, checks, ask, draws, on_wrong_picture=show)
    except _MustRestart:
        return {"so_far": json.dumps(replies)}
    tasks = tuple(task for task in result.tasks if only in (None, task.id))
    result = replace(result, tasks=tasks, notes=(*work.left_out, *result.notes))
    to_do = first_to_do(chosen, result.ids("passed"), result.ids("not_checked"))
    standing: Reply = {"passed": result.ids("passed"), "skipped": result.skipped_lines}
    standing |= {"finished": not to_do, "unfinished": to_do and to_do.number}
    return {"verdict": result.to_json(), "digest": work.digest, "standing": standing}
