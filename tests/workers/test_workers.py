"""Unruly code costs one task, whether workers are forked (Linux) or spawned (everywhere else)."""

import sys

import pytest

from arcade_dojo.checking.transcript import Transcript
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.worker import Worker, WorkerStopped
from tests.kit import COURSE, FIRST, first_with, statuses

SPAWN = pytest.param("spawn", marks=[pytest.mark.slow, pytest.mark.platform])


@pytest.fixture(scope="module", params=["fork", SPAWN])
def each_checker(request, opengl):
    """A checker for each way of getting a worker."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOJO_WORKERS", request.param)
        with Checker(COURSE, [FIRST], timeout=60) as checker:
            yield checker


@pytest.fixture
def hurried(each_checker, monkeypatch):
    """Only the checks of `walk` get a short time, so a busy machine fails no other task."""
    walks = {check.index for check in each_checker.checks(FIRST) if check.task == "walk"}
    ask = Worker.ask

    def hurry(worker, do, timeout, **arguments):
        return ask(worker, do, 1 if arguments.get("index") in walks else timeout, **arguments)

    monkeypatch.setattr(Worker, "ask", hurry)
    return each_checker


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("while True: pass", "while True: pass\nYour code was still running after 1 s"),
        ("10**10**10", "still running"),
        ("input()", "`input()` waits"),
        ("exit()", "`exit()` ends the whole program"),
        ("import os; os._exit(0)", "Python itself stopped"),
        # Not `os.abort()`, which raises a crash dialog on Windows and macOS.
        ("import os; os.kill(os.getpid(), 9)", "Python itself stopped"),
        ("arcade.run()", "only `main` needs `arcade.run()`"),
        ("while True: print('ha' * 999)", "more characters"),
    ],
)
def test_unruly_code_costs_its_own_task_and_is_explained(hurried, code, why):
    result = hurried.check(FIRST, first_with(walk=code))
    assert {id for id, status in statuses(result).items() if status != "passed"} == {"walk"}
    assert why in "\n".join(result.tasks[2].messages)


def test_writing_to_any_stream_costs_nothing(each_checker):
    noise = (
        "import os, sys\nprint('道', file=sys.stderr)\nos.write(1, b'{}\\n')\nos.write(2, b'x')\n"
    )
    assert each_checker.check(FIRST, (noise + reference(FIRST)).encode()).score == 100


def test_a_long_film_stops_at_the_frame_that_never_ends(checker, monkeypatch):
    monkeypatch.setattr(checker, "timeout", 1)
    stuck = first_with(advance_frame="while True: pass")
    with pytest.raises(
        WorkerStopped, match="while True: pass\nYour code was still running after 2 s"
    ):
        checker.record(FIRST, stuck, Script(start=600))


def test_one_file_cannot_spoil_the_next(each_checker):
    each_checker.check(FIRST, (reference(FIRST) + "del arcade.Texture\n").encode())
    assert each_checker.check(FIRST, reference(FIRST).encode()).score == 100


def test_a_file_that_fails_on_import_is_explained_once(each_checker):
    result = each_checker.check(FIRST, (reference(FIRST) + "1 / 0\n").encode())
    assert "1 / 0\nZeroDivisionError" in result.error[0]
    assert result.score == 0


def test_a_task_that_needs_a_broken_one_is_blocked(checker):
    chapter, task = next((c, t) for c in COURSE.chapters for t in c.tasks if t.needs)
    solved = [each.id for each in chapter.tasks if each.id not in task.needs]
    result = checker.check(chapter, starter(chapter, solved).encode())
    assert statuses(result)[task.id] == "blocked"


def test_without_opengl_everything_but_pixels_is_checked(monkeypatch):
    monkeypatch.setenv("DOJO_GRAPHICS", "none")
    with Checker(COURSE, timeout=60) as blind:
        assert "OpenGL is not available" in blind.no_opengl
        for chapter in COURSE.chapters:
            result = blind.check(chapter, reference(chapter).encode())
            drawing = {check.task for check in blind.checks(chapter) if check.draws}
            expected = {t.id: "not_checked" if t.id in drawing else "passed" for t in chapter.tasks}
            assert statuses(result) == expected
            assert (result.complete, result.passed) == (not drawing, not drawing)
            assert drawing or chapter != FIRST


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_a_missing_display_is_called_that(opengl, monkeypatch):
    monkeypatch.setenv("DOJO_GRAPHICS", "window")
    monkeypatch.delenv("DISPLAY", raising=False)
    with Checker(COURSE, [FIRST]) as blind:
        assert "(there is no display to draw on)" in blind.no_opengl


def test_long_output_keeps_its_start_and_its_end():
    transcript = Transcript()
    for number in range(10_000):
        print(number, file=transcript)
    assert transcript.text.startswith("0\n1\n")
    assert transcript.text.endswith("9998\n9999")
    assert len(transcript.text) < 900
