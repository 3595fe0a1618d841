"""Run a chapter's checks in this worker, in such a way that another can finish if it is ended."""

import ast
import contextlib
import functools
import io
import json
import random
from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from typing import Any, TypeVar

import dojo_host
import pytest

from arcade_dojo import search_path
from arcade_dojo.checking.advice.explain import (
    Explanation,
    explain_crash,
    explain_syntax,
    explain_timeout,
)
from arcade_dojo.checking.advice.general_mistakes import NEVER_FINISHED, OUT_OF_MEMORY
from arcade_dojo.checking.collection import collect, describe
from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.job import lay_out
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.runner import Runner
from arcade_dojo.checking.verdict import Check, Findings, checks_of, next_check, verdict
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import starter, untouched_tasks
from arcade_dojo.course.work import Work
from arcade_dojo.stage import clips
from arcade_dojo.stage.screen import NoOpenGLError, open_screen
from arcade_dojo.web.runtime.book.student import COURSE, SCRATCH, work_on
from arcade_dojo.web.runtime.player import bridge

Result = TypeVar("Result")
Reply = dict[str, Any]

_items: dict[str, list[pytest.Item]] = {}


def prepare(chapter: str) -> None:
    """Collect a chapter's checks. This runs none of the student's code, so its state is kept."""
    chosen = COURSE.chapter(chapter)
    search_path.use(search_path.SearchPath((COURSE.root,)))

    def keep(items: list[pytest.Item]) -> None:
        _items[chosen.name] = items
        for item in items[:1]:  # the session must stay open, and a worker cannot wait inside it
            vars(item.config)["_ensure_unconfigure"] = lambda: None

    with contextlib.redirect_stdout(io.StringIO()) as said:
        collect(COURSE.root, [chosen.checks], SCRATCH, keep)
    if chosen.name not in _items:
        raise DojoError(f"The checks of {chosen.title} cannot be loaded here.\n{said.getvalue()}")
    # What every check would otherwise do again: read the starter, and import the given modules.
    untouched_tasks(chosen, parse(starter(chosen)))
    with guarded(), contextlib.suppress(Exception):
        Program(starter(chosen)).load()


def can_draw() -> bool:
    """Open the hidden window, ahead of the check that will need it."""
    try:
        return dojo_host.hasWebGL() and bool(open_screen())
    except NoOpenGLError:
        return False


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


def check(chapter: str, patience: float, so_far: str | None, only: str | None) -> Reply:
    """Return the `verdict`, or what was found `so_far` if Python must start afresh to go on."""
    chosen = COURSE.chapter(chapter)
    work = work_on(chosen)
    findings = Findings(checks_for(chosen), can_draw=False)
    if only:
        findings.checks = [each for each in findings.checks if each.task == only]
    findings.can_draw = any(each.draws for each in findings.checks) and can_draw()
    try:
        tree = parse(decode(work.content))
        runner = runner_for(chosen, work)
    except SyntaxError as error:
        findings.cannot_run = explain_syntax(error)
        return _reply(chosen, work, findings, None, only)

    def run(action: Callable[[], Result], noted: Callable[[Explanation], Findings]) -> Any:
        def warn(hung: Explanation) -> None:
            crashed = noted(explain_crash())
            bridge.tell({"hung": _to_json(noted(hung)), "crashed": _to_json(crashed)})

        warn(explain_timeout(patience))
        return attempt(runner, action, patience, warn)

    if so_far:
        _restore(findings, so_far)
    elif isinstance(
        loaded := run(runner.load, lambda why: replace(findings, cannot_run=why)), list
    ):
        findings.skipped_lines = tuple(loaded)
    else:
        findings.cannot_run = loaded
    untouched = untouched_tasks(chosen, tree)
    while each := next_check(findings):
        noted = functools.partial(_with_outcome, findings, each)
        why = findings.outcomes[each.index] = run(
            functools.partial(runner.check, each.index), noted
        )
        if why and why.mistake in (NEVER_FINISHED, OUT_OF_MEMORY):
            return {"so_far": _to_json(findings)}
        if why and each.draws and runner.screen.last and each.task not in untouched:
            png = clips.exact_png(runner.screen.last)
            seen = {"task": each.task, "check": each.name, "count": runner.screen.count, "png": png}
            bridge.tell({"picture": seen})
    return _reply(chosen, work, findings, tree, only, untouched)


def _reply(
    chapter: Chapter,
    work: Work,
    findings: Findings,
    tree: ast.Module | None,
    only: str | None,
    untouched: Collection[str] = (),
) -> Reply:
    result = verdict(chapter, findings, tree, untouched)
    tasks = tuple(task for task in result.tasks if only in (None, task.id))
    result = replace(result, tasks=tasks, notes=(*work.left_out, *result.notes))
    return {"verdict": result.to_json(), "digest": work.digest}


def _with_outcome(findings: Findings, check: Check, why: Explanation) -> Findings:
    return replace(findings, outcomes={**findings.outcomes, check.index: why})


def _to_json(findings: Findings) -> str:
    return json.dumps(
        [findings.cannot_run, findings.skipped_lines, findings.outcomes], default=asdict
    )


def _restore(findings: Findings, text: str) -> None:
    cannot_run, skipped_lines, outcomes = json.loads(text)
    findings.cannot_run = cannot_run and Explanation.from_json(cannot_run)
    findings.skipped_lines = tuple(skipped_lines)
    findings.outcomes = {int(n): why and Explanation.from_json(why) for n, why in outcomes.items()}
