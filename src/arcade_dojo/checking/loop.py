"""The one check loop, behind the terminal, the notebook, the page and the grader.

It only asks questions, which are the methods of `session.Session`. Whoever calls it owns the
worker, keeps the time, and replaces a worker that has stopped.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from arcade_dojo.checking.advice.explain import Explanation, explain_syntax
from arcade_dojo.checking.advice.general_mistakes import (
    NEVER_FINISHED,
    OUT_OF_MEMORY,
    PYTHON_STOPPED,
)
from arcade_dojo.checking.advice.silent_slips import notes_on
from arcade_dojo.checking.program import MAX_SKIPPED
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.checking.verdict import Check, Findings, verdict
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import untouched_tasks
from arcade_dojo.course.work import Work

# As in ask("check", index=3). It returns the reply, or why the student's code gave none.
# It may call `meanwhile` as it waits, which only gets something ready for the verdict.
Ask = Callable[..., dict[str, Any] | Explanation]
SPOILS_THE_WORKER = (NEVER_FINISHED, OUT_OF_MEMORY, PYTHON_STOPPED)


def run_checks(
    chapter: Chapter,
    work: Work,
    checks: Sequence[Check],
    ask: Ask,
    can_draw: bool,
    on_wrong_picture: Callable[[Check], object],
) -> ChapterResult:
    """A task's checks run in order, and stop at the first failure."""
    findings = Findings(checks, can_draw)
    try:
        tree = parse(decode(work.content), thorough=False)  # the worker will compile it
    except SyntaxError as error:
        findings.cannot_run = explain_syntax(error, file_name(work))
        return verdict(chapter, findings, None)
    if isinstance(loaded := ask("load"), Explanation):
        findings.cannot_run = loaded
    else:
        findings.skipped_lines = _lines(loaded.get("skipped_lines"))
    untouched = untouched_tasks(chapter, tree)
    notes = cache(lambda: notes_on(tree))
    for check in () if findings.cannot_run else checks:
        if check.task in findings.failures or (check.draws and not can_draw):
            continue
        chore = notes if check.draws else None  # drawing takes long enough
        if isinstance(reply := ask("check", meanwhile=chore, index=check.index), Explanation):
            findings.failures[check.task] = reply
            if check.draws and check.task not in untouched:
                on_wrong_picture(check)
        else:
            findings.passed.add(check)
    return verdict(chapter, findings, tree, untouched, notes)


def file_name(work: Work) -> str:
    return work.in_place.name if work.in_place else "exercise.py"


def _lines(untrusted: object) -> tuple[int, ...]:
    listed = untrusted[:MAX_SKIPPED] if isinstance(untrusted, list) else []
    return tuple(line for line in listed if type(line) is int and 0 < line < 10**6)
