"""What Gradescope is told. test_grade.py runs the bundle itself."""

import sys
from dataclasses import replace

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading import gradescope
from arcade_dojo.grading.examine.examiner import HIDDEN, Examined
from tests.grading.test_report import verdict
from tests.kit import COURSE, FIRST, first_with


@pytest.fixture
def told(tmp_path, monkeypatch):
    """The results for a made-up verdict, in a chapter that has hidden checks."""
    (tmp_path / "exercise.py").write_bytes(first_with())
    (tmp_path / "chapter").mkdir()
    chapter = replace(FIRST, folder=tmp_path / "chapter" / FIRST.name)
    chapter.folder.mkdir()
    chapter.hidden_checks.touch()

    def results(examined, **options):
        monkeypatch.setattr(gradescope, "_examine", lambda *_: ({FIRST.name: examined}, []))
        return gradescope.results(tmp_path, COURSE, [chapter], **options)

    return results


def test_a_flag_goes_to_staff_and_leaves_every_test_visible(told):
    record = told(Examined(verdict(), ("Look at this.",)))
    assert "Look at this." in record["extra_data"]["flags"]
    assert {test["visibility"] for test in record["tests"]} == {"visible"}
    assert "Look at this." not in str([record["tests"], record["output"]])


def test_a_delayed_hidden_failure_cannot_be_told_from_a_pass(told):
    passed, failed = (
        told(Examined(result), delay_hidden=True)["tests"]
        for result in (verdict(), verdict(walk={"mistake": HIDDEN}))
    )
    now = [[t for t in tests if t["visibility"] == "visible"] for tests in (passed, failed)]
    assert now[0] == now[1]
    assert [sum(test["score"] for test in tests) for tests in (passed, failed)] == [100, 85]


def test_there_must_be_something_to_delay():
    with pytest.raises(DojoError, match="nothing to delay"):
        gradescope.bundle(COURSE, [FIRST], delay_hidden=True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_a_submission_has_less_memory_than_usual(tmp_path, opengl):
    (tmp_path / "exercise.py").write_bytes(first_with(walk="bytearray(300 * 2**20)"))
    tests = gradescope.results(tmp_path, COURSE, [FIRST])["tests"]
    assert sum(test["score"] for test in tests) == 85
    assert "ran out of memory" in tests[2]["output"]
