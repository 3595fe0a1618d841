"""Run an instructor's hidden checks so that a student's process cannot fake them.

Each is recorded once, beside the solution. A student's process is then sent only its calls, and
what comes back is compared here. A check that does more than that has to run in that process too.
"""

import ast
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.hidden.packing import unpack
from arcade_dojo.checking.hidden.source import definition_of, without
from arcade_dojo.checking.values import same, show
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode
from arcade_dojo.workers.sitting import Sitting

LOADING = 6  # times a check's time, for pytest to collect the file


@dataclass(frozen=True)
class HiddenCheck:
    name: str
    task: str
    steps: list[list[str]] = field(default_factory=list)  # all that a student's process is sent
    comparisons: list[dict[str, Any]] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)  # the solution's, which it read
    is_whole: bool = False  # whether those comparisons are all that it does


@dataclass(frozen=True)
class Failure:
    check: str
    why: Explanation
    changed_constants: tuple[str, ...] = ()  # which the check reads


class HiddenChecks:
    def __init__(self, chapter: Chapter, model: Sitting) -> None:
        """`model` runs the solution, or the starter in a course that has none."""
        self._chapter = chapter
        try:
            source = decode(chapter.hidden_checks.read_bytes())
            ast.parse(source)
        except SyntaxError as error:
            raise DojoError(f"Python cannot read {chapter.hidden_checks}: {error}") from error
        self._checks = self._listed(source, model)
        if chapter.has_solution:
            self._checks = [self._recorded(check, source, model) for check in self._checks]
        self.unbound = sorted({definition_of(c.name) for c in self._checks if not c.is_whole})
        bound = {definition_of(check.name) for check in self._checks}.difference(self.unbound)
        self._unbound_source = without(source, bound)
        if chapter.has_solution and bound:  # they must still work with the others taken out
            for id, failure in self.failures(model, [task.id for task in chapter.tasks]).items():
                raise self._fails_the_solution(failure.check, id, failure.why)

    def failures(self, sitting: Sitting, tasks: Collection[str]) -> dict[str, Failure]:
        """The first failure of each of these tasks. Nothing of it may be shown to the student."""
        found: dict[str, Failure] = {}
        # Every call is answered before the process is given any check's code.
        for run in (_replay, self._run_inside):
            for check in self._checks:
                if check.task in tasks and check.task not in found:
                    found |= {check.task: failed} if (failed := run(sitting, check)) else {}
        return found

    def _run_inside(self, sitting: Sitting, check: HiddenCheck) -> Failure | None:
        if check.is_whole:
            return None
        reply = sitting.ask("run_hidden", 2, source=self._unbound_source, name=check.name)
        return Failure(check.name, reply) if isinstance(reply, Explanation) else None

    def _listed(self, source: str, model: Sitting) -> list[HiddenCheck]:
        file, reply = self._chapter.hidden_checks, model.ask("list_hidden", LOADING, source=source)
        if isinstance(reply, Explanation):
            said = "\n".join([*reply.messages, reply.printed])
            raise DojoError(f"Nothing was graded, because of a fault in {file}:\n{said}")
        checks = [HiddenCheck(name, task) for name, task in reply["checks"]]
        if not checks:
            raise DojoError(f"{file} has no function whose name starts `test`.")
        ids = [task.id for task in self._chapter.tasks]
        if stray := [check.name for check in checks if check.task not in ids]:
            raise DojoError(f"The check {stray[0]} in {file} is not marked with its task.")
        return checks

    def _recorded(self, check: HiddenCheck, source: str, model: Sitting) -> HiddenCheck:
        reply = model.ask("run_hidden", 2, source=source, name=check.name)
        if isinstance(reply, Explanation):
            raise self._fails_the_solution(check.name, check.task, reply)
        reply = model.ask("record_hidden", 2, source=source, name=check.name)
        if isinstance(reply, Explanation):
            return check
        recorded = HiddenCheck(check.name, check.task, **reply)
        # A recording that the solution fails has missed something that the check does.
        return check if _replay(model, recorded) else recorded

    def _fails_the_solution(self, name: str, task: str, why: Explanation) -> DojoError:
        chapter = self._chapter
        return DojoError(
            f"Nothing was graded, because chapter {chapter.number}'s own solution fails task "
            f"{chapter.task(task).number} in the hidden check {name}:\n"
            + "\n".join(why.sentences())
            + "\nFix the check or the solution."
        )


def _replay(sitting: Sitting, check: HiddenCheck) -> Failure | None:
    if not check.comparisons:
        return None
    reply = sitting.ask("replay", 1, steps=check.steps, constants=list(check.constants))
    if isinstance(reply, Explanation):
        return Failure(check.name, reply)
    values, own = reply.get("values"), reply.get("constants")
    remaining = iter(values if isinstance(values, list) else ())
    own = own if isinstance(own, dict) else {}
    for each in check.comparisons:
        got, expected = unpack(next(remaining, None)), unpack(each["expected"])
        is_exact = each["tolerance"] is None
        if got == expected if is_exact else same(got, expected, each["tolerance"], each["modulo"]):
            continue
        changed = (n for n, value in check.constants.items() if unpack(own.get(n)) != unpack(value))
        found = show(got).encode(errors="replace").decode()[:500]
        lines = f"{each['text']}\n  gave      {found}\n  expected  {show(expected)}"
        return Failure(check.name, Explanation((lines,)), tuple(changed))
    return None
