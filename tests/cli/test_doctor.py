"""`dojo doctor` never says that all is well where `dojo check` cannot run."""

import shutil

import pytest
import typer

from arcade_dojo.cli import doctor
from arcade_dojo.course.edition import Course
from arcade_dojo.course.scaffold import fill_workspace
from tests.kit import COURSE, FIRST


@pytest.fixture
def edition(opengl, tmp_path, monkeypatch):
    """A course of one chapter, for a test to damage. The working directory is its workspace."""
    root = tmp_path / "edition"
    shutil.copytree(FIRST.checks.parent, root / "chapters" / FIRST.name)
    shutil.copytree(COURSE.root / "assets", root / "assets")
    (root / "solutions").mkdir()
    shutil.copy(FIRST.solution, root / "solutions")
    course = Course(root)
    fill_workspace(tmp_path / "mine", course, update=False)
    monkeypatch.chdir(tmp_path / "mine")
    return course


@pytest.fixture
def visit(capsys):
    def visit():
        with pytest.raises(typer.Exit) as end:
            doctor.doctor()
        said = " ".join(capsys.readouterr().out.split())
        assert ("All is well" in said) == (end.value.exit_code == 0)
        return end.value.exit_code, said

    return visit


def test_a_sound_workspace_is_well_and_still_counts_as_not_begun(edition, visit, tmp_path):
    status, said = visit()
    assert (status, "Chapter 1's checks work" in said) == (0, True)
    assert FIRST.name not in (tmp_path / "mine/.dojo/progress.json").read_text()


def test_each_thing_that_is_wrong_is_named(edition, visit, tmp_path, monkeypatch):
    monkeypatch.setattr("arcade_dojo.workers.doctor.version", lambda name: "2.6.17")
    (tmp_path / "mine/.dojo/progress.json").write_text('{"format": 99}')
    (tmp_path / "mine/chapters" / FIRST.name / "exercise.py").unlink()
    with edition.chapters[0].checks.open("a") as checks:
        checks.write('\n@pytest.mark.task("walk")\ndef test_x(exercise):\n    require(0, "Odd.")\n')
    status, said = visit()
    assert status == 1
    for part in ("is 2.6.17", "cannot save your progress", "exercise.py", "not yours", "Odd."):
        assert part in said


@pytest.mark.slow
def test_checks_that_cannot_start_are_not_blamed_on_opengl(edition, visit):
    edition.chapters[0].checks.write_text("import a_library_that_is_missing")
    status, said = visit()
    assert (status, "a_library_that_is_missing" in said) == (1, True)
    assert "OpenGL is not available" not in said
