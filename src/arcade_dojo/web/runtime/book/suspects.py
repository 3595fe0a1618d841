"""After a verdict, look for the line on which a failed task can be mended."""

import functools
from typing import Any

import dojo_host

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.report import Suspect
from arcade_dojo.checking.session import Session
from arcade_dojo.web.runtime.book.checks import attempt, checks_for, runner_for
from arcade_dojo.web.runtime.book.student import COURSE, work_on


def suspect(chapter: str, task: str, seconds: float, skip: int, patience: float) -> dict[str, Any]:
    """Search for a short while, so that the page can ask for something else in between."""
    chosen = COURSE.chapter(chapter)
    runner = runner_for(chosen, work_on(chosen))
    checks = [check.index for check in checks_for(chosen) if check.task == task]
    search = Session(runner, dojo_host.setAlarm).suspect
    function = chosen.task(task).function
    reply = attempt(
        runner, functools.partial(search, function, checks, seconds, skip=skip), patience
    )
    if isinstance(reply, Explanation):
        return {"line": None, "finished": True}
    words = reply["line"] and str(Suspect(reply["line"], reply["adds_a_line"]).sentence)
    return {**reply, "sentence": words}
