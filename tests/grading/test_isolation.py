"""Nobody is graded outside a sandbox unless that is typed. A browser costs no silent 0."""

import json
import shutil

import pytest

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine import page_lacks
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.browser.launch import FETCH_ONE
from arcade_dojo.workers.isolation import Isolation, choose
from tests.grading.office import FULL, Office
from tests.kit import COURSE, FIRST, dojo, first_with, lacking

HIDDEN = """
import pytest
from arcade_dojo.checking import call

@pytest.mark.task("keep_on_screen")
def test_far_away(exercise):
    call(exercise.keep_on_screen, 12345, 99, 640, 40, 640, 480).returns((0, 99))
"""


@pytest.mark.parametrize(
    ("files", "calls", "variable", "expected"),
    [
        (True, True, "spawn", Isolation.LINUX),
        (True, True, "browser", Isolation.BROWSER),
        (False, True, "", Isolation.BROWSER),
        (True, False, "", Isolation.BROWSER),
    ],
)
def test_the_browser_is_used_wherever_linuxs_sandbox_is_not_whole(
    monkeypatch, files, calls, variable, expected
):
    monkeypatch.setattr(sandbox, "protection", lambda: sandbox.Protection(files, calls))
    monkeypatch.setenv("DOJO_WORKERS", variable)
    assert (choose(), choose(no_sandbox=True)) == (expected, Isolation.NONE)


@pytest.mark.parametrize("is_root", [True, False])
def test_the_results_say_when_the_browser_has_no_process_sandbox(monkeypatch, is_root):
    monkeypatch.setattr("arcade_dojo.stage.host.is_root", lambda: is_root)
    assert ("as root" in str(Isolation.BROWSER)) == is_root


def test_no_sandbox_is_not_remembered_and_nor_are_its_verdicts(tmp_path, monkeypatch):
    office = Office(tmp_path, monkeypatch)
    office.grade({"ann/exercise.py": FULL}, no_sandbox=True)
    assert office.results["isolation"].startswith("NOT sandboxed")
    office.grade()
    assert office.results["isolation"].startswith("Sandboxed")
    assert len(office.examiner.examined) == 2


@pytest.mark.parametrize(
    ("code", "status", "mistake", "flagged"),
    [
        ("try:\n    import pymunk\nexcept ImportError:\n    pass", "failed", None, "`pymunk`"),
        ("__import__('tk' + 'inter')", "failed", page_lacks.NOT_IN_A_PAGE, "lacks."),
        ("arcade.get_window().set_mouse_platform_visible()", "failed", None, "platform_visible`"),
        ("import pymunk", "passed", None, ""),
        ("input()", "failed", None, ""),
    ],
)
def test_only_lost_points_that_a_page_may_have_cost_are_flagged(code, status, mistake, flagged):
    result = ChapterResult(
        FIRST.name, (TaskResult("a", 1, "", False, status, 0, 1, (), 1, mistake),)
    )
    said = "".join(
        page_lacks.flags(FIRST, Work.of(FIRST, first_with(walk=code)), result, [mistake])
    )
    assert flagged in said if flagged else not said


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
def test_nothing_that_the_course_gives_is_flagged(chapter):
    result = ChapterResult(chapter.name, (TaskResult("a", 1, "", False, "failed", 0, 1),))
    work = Work.of(chapter, chapter.solution.read_bytes())
    assert page_lacks.flags(chapter, work, result, []) == ()


def write_class(folder, **answers):
    for name, content in answers.items():
        (folder / "class" / name).mkdir(parents=True)
        (folder / "class" / name / "exercise.py").write_bytes(content)


@pytest.mark.slow
def test_with_no_sandbox_of_either_kind_nobody_is_graded_unless_that_is_typed(opengl, tmp_path):
    write_class(tmp_path, ann=first_with())
    nothing = {"DOJO_WORKERS": "browser", "DOJO_BROWSER": str(tmp_path / "no browser")}
    words = "grade", "class", "--out", "marks", "--no-clips", "--timeout", "60"
    refused = dojo(*words, cwd=tmp_path, **nothing)
    said = " ".join(refused.stderr.split())
    assert (refused.returncode, "--no-sandbox" in said, FETCH_ONE in said) == (2, True, True)
    assert not (tmp_path / "marks/grades.csv").exists()
    assert dojo(*words, "--no-sandbox", cwd=tmp_path, **nothing).returncode == 0
    assert json.loads((tmp_path / "marks/results.json").read_bytes())["students"][0]["score"] == 100


@pytest.mark.slow
def test_a_class_is_graded_in_a_browser_with_no_opengl(tmp_path):
    edition = tmp_path / "edition"
    shutil.copytree(FIRST.folder, edition / "chapters" / FIRST.name)
    for name in ("assets", "solutions"):
        shutil.copytree(COURSE.root / name, edition / name)
    (edition / "chapters" / FIRST.name / "test_hidden.py").write_text(HIDDEN)
    ahead = "\n_right = keep_on_screen\ndef keep_on_screen(x, *more):\n    return {}\n"
    write_class(
        tmp_path,
        right=first_with(),
        hidden=first_with() + ahead.format("(1, 1) if x == 12345 else _right(x, *more)").encode(),
        lacks=first_with(walk="import tkinter"),
    )
    words = "grade", "class", "--out", "marks", "--course", "edition", "--timeout", "60"
    done = dojo(*words, cwd=tmp_path, DOJO_WORKERS="browser", DOJO_GRAPHICS="none")
    if FETCH_ONE in done.stderr:
        lacking("browser")
    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "marks/results.json").read_bytes())
    scores = {each["id"]: each["score"] for each in results["students"]}
    lost = {id: 100 - FIRST.task(id).points for id in ("keep_on_screen", "walk")}
    assert scores == {"right": 100, "hidden": lost["keep_on_screen"], "lacks": lost["walk"]}
    flags = {each["id"]: " ".join(each["flags"]) for each in results["students"]}
    assert ("tkinter" in flags["lacks"], flags["right"]) == (True, "")
    assert "browser" in results["isolation"]
    assert len(list(tmp_path.glob("marks/clips/*.png"))) >= 3
