import json
import sys

import pytest

from tests.grading import classroom
from tests.grading.classroom import Student
from tests.kit import dojo, first_with

pytestmark = [pytest.mark.slow, pytest.mark.platform, pytest.mark.usefixtures("opengl")]
EXPORT = "Student,ID,Section,Lab (5)\nPoints Possible,,,10\nA,1,S,{}\nB,2,S,{}\n"


@pytest.fixture(scope="module")
def folder(opengl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "授業 [A]"
    folder.mkdir()
    students = [
        Student("1", "Sample A", {"exercise.py": first_with()}, 100),
        Student("2", "Sample B", {"演習.py": first_with(walk="return x, y")}, 85),
    ]
    classroom.download(folder / "class.zip", "canvas", students)
    (folder / "export.csv").write_text(EXPORT.format("", ""))
    done = grade(folder)
    assert done.returncode == 0, done.stderr
    return folder


def grade(folder):
    options = "--gradebook", "export.csv", "--timeout", "60"  # a busy machine must not matter
    if sys.platform != "linux":  # Wine has no browser, and test_isolation.py tests that way
        options += ("--no-sandbox",)
    return dojo("grade", "class.zip", "--out", "marks", *options, cwd=folder)


def test_a_small_class_is_graded_and_filmed(folder):
    results = json.loads((folder / "marks/results.json").read_bytes())
    assert {each["id"]: each["score"] for each in results["students"]} == {"1": 100, "2": 85}
    assert (folder / "marks/gradebook.csv").read_text() == EXPORT.format("10.00", "8.50")
    assert "<img" in (folder / "marks/feedback/1.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows cannot replace an open file")
@pytest.mark.parametrize("name", ["grades.csv", "gradebook.csv"])
def test_a_file_held_open_is_named_and_no_mark_changes(folder, name):
    def marks():
        names = "grades.csv", "gradebook.csv", "results.json", "index.html", "feedback/2.html"
        return [(folder / "marks" / each).read_bytes() for each in names]

    overrides = folder / "marks/overrides.csv"
    as_it_was, before = overrides.read_bytes(), marks()
    overrides.write_text("id,score\n2,95\n")
    with (folder / "marks" / name).open():
        done = grade(folder)
    overrides.write_bytes(as_it_was)
    assert (done.returncode, name in done.stderr, "Excel" in done.stderr) == (2, True, True)
    assert marks() == before
