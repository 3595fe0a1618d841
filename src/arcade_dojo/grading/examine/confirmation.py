"""Confirm a task outside the student's process: their results on unseen cases, and the reference's.

Whatever a student's process says of its checks can be made up. The right results cannot.
"""

import math
from collections.abc import Collection
from typing import Any

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, definition, parse
from arcade_dojo.workers.sitting import Sitting

TOLERANCE = 1e-6
PATIENCE = 3  # times a check's time, because a slow answer is not a wrong one

Results = dict[str, Any]  # by task: what its probe returned, or the Explanation of why it did not


class Probes:
    def __init__(self, chapter: Chapter, seed: str) -> None:
        self._chapter, self._seed = chapter, seed
        try:
            self._source = decode(chapter.probes.read_bytes()) if chapter.probes.exists() else ""
            tree = parse(self._source)
        except SyntaxError as error:
            raise DojoError(f"Python cannot read {chapter.probes}: {error}") from error
        self.tasks = [task.id for task in chapter.tasks if definition(tree, task.id)]

    def run(self, sitting: Sitting, tasks: Collection[str]) -> Results:
        results: Results = {}
        for task in (task for task in self.tasks if task in tasks):
            reply = sitting.ask("probe", PATIENCE, task=task, source=self._source, seed=self._seed)
            results[task] = reply if isinstance(reply, Explanation) else reply.get("results")
        return results


def agree(got: Any, expected: Any) -> bool:
    """`got` is not trusted, so the walk follows the shape of `expected`."""
    if isinstance(expected, Explanation):
        return False
    if isinstance(expected, list):
        return (
            isinstance(got, list) and len(got) == len(expected) and all(map(agree, got, expected))
        )
    if isinstance(expected, dict):
        same_keys = isinstance(got, dict) and got.keys() == expected.keys()
        return same_keys and all(agree(got[key], value) for key, value in expected.items())
    if isinstance(expected, bool | float):
        is_number = isinstance(got, bool | float)
        return is_number and math.isclose(got, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return bool(got == expected)
