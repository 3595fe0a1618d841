import shutil
import time

import pytest

from arcade_dojo.course.edition import Course
from arcade_dojo.workers.checker import Checker
from tests.kit import COURSE, FIRST, first_with

# The last check of all, which leaves a file to say that it has run.
SIGNAL = '\n@pytest.mark.task("walk")\ndef test_last(exercise):\n    open({!r}, "w").close()\n'


@pytest.mark.slow
@pytest.mark.platform
def test_a_spawned_worker_rehearses_while_it_waits_and_gives_the_same_verdict(
    checker, tmp_path, monkeypatch
):
    shutil.copytree(FIRST.checks.parent, tmp_path / "chapters" / FIRST.name)
    for folder in ("assets", "solutions"):
        shutil.copytree(COURSE.root / folder, tmp_path / folder)
    course, rehearsed = Course(tmp_path), tmp_path / "rehearsed"
    (chapter,) = course.chapters
    with chapter.checks.open("a", encoding="utf-8") as checks:
        checks.write(SIGNAL.format(str(rehearsed)))
    monkeypatch.setenv("DOJO_WORKERS", "spawn")
    answer = first_with(walk="return x, y", draw_cast="pass")
    with Checker(course, warm=True, timeout=60) as spawning:
        deadline = time.monotonic() + 240
        while not rehearsed.exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert spawning.check(chapter, answer).tasks == checker.check(FIRST, answer).tasks
