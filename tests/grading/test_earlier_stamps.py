"""A hand-in from an earlier release of the stock course, whose checks have changed since."""

import json
from dataclasses import replace

from arcade_dojo.course.starters import reference
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.submission_zip import MANIFEST
from tests.grading.office import LenientExaminer
from tests.kit import COURSE


def test_it_is_flagged_only_if_it_fails_a_task_that_has_become_stricter(office, monkeypatch):
    chapter, lenient = COURSE.chapter(7), LenientExaminer.examine

    def examine(self, chapter, work):
        examined = lenient(self, chapter, work)
        tasks = tuple(
            replace(task, status="failed")
            if f"# fails {task.id}".encode() in work.content
            else task
            for task in examined.result.tasks
        )
        return replace(examined, result=replace(examined.result, tasks=tasks))

    def packed(task):
        stamp = {"format": 1, "version": "", "edition": {chapter.name: "c66662fde115"}}
        answer = f"{reference(chapter)}# fails {task}\n".encode()
        path = f"chapters/{chapter.name}/exercise.py"
        return zipped([(MANIFEST, json.dumps(stamp).encode()), (path, answer)])

    monkeypatch.setattr(LenientExaminer, "examine", examine)
    office.grade({"a_1_1_w.zip": packed("fish"), "b_2_2_w.zip": packed("cheer")})
    assert list(office.flags) == ["2"]
    assert "the checks of cheer have become stricter" in office.flags["2"]
