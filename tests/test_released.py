"""A workspace, its hand-in and an edition, exactly as version 1.0 wrote them.

The zips in `released` leave out only the assets and the notebooks.
"""

import json
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from arcade_dojo.course.chapter import GIVEN, Script, flat_modules
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.migration import migrate
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.work import gather
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.handins.downloads.intake import take_one
from arcade_dojo.workers.checker import playable
from tests.kit import COURSE, FIRST, ROOT, dojo

SHOOTER = COURSE.chapter(6)
BOTH = "--chapter", "1", "--chapter", "4"


def unzipped(name, folder):
    with zipfile.ZipFile(ROOT / "tests/released" / name) as archive:
        archive.extractall(folder)
    shutil.copytree(ROOT / "assets", folder / "assets")
    return folder


@pytest.fixture
def old(tmp_path):
    """Chapters 1 and 4 are solved, and the shooter's best score is 4200."""
    return find_workspace(unzipped("workspace.zip", tmp_path / "old"))


def edit_the_panel(folder):
    panel = folder / "panel.py"
    panel.write_bytes(panel.read_bytes().replace(b"478, GLASS)", b"478, (255, 0, 0))"))


def test_its_progress_opens_whole(old):
    progress = Progress(old)
    assert progress.next_task(COURSE.chapter(4)) is None
    assert set(progress.finished()) == {COURSE.chapter(4).name}
    assert progress.take_hint(COURSE.chapter(2), COURSE.chapter(2).tasks[0]) == 2


def test_the_first_command_migrates_it_once_with_a_backup(old):
    folder = old.exercise(SHOOTER).parent
    (folder / "mine.py").write_text("MINE = 1")
    before = {path: path.read_bytes() for path in old.root.glob("chapters/*/*.py")}
    assert "older Arcade Dojo" in dojo(cwd=folder).stderr
    assert migrate(old.root) is None
    (backup,) = old.private.glob("backups/*.zip")
    with zipfile.ZipFile(backup) as archive:
        assert all(archive.read(p.relative_to(old.root).as_posix()) == before[p] for p in before)
    tidy = {"__init__.py", "chapter.toml", "exercise.py", "test_exercise.py", "given", "mine.py"}
    assert {path.name for path in folder.iterdir()} == tidy
    assert old.read_exercise(FIRST) == before[old.exercise(FIRST)]
    assert not any(GIVEN in name for name in gather(old, SHOOTER).files)
    assert json.loads((old.private / "orb_runner.json").read_bytes())["best"] == 4200


def test_an_edited_module_still_plays_and_survives_an_update(old, checker):
    edit_the_panel(old.exercise(SHOOTER).parent)
    migrate(old.root)
    assert checker.check_workspace(old, FIRST).score == 100
    result = checker.check_workspace(old, SHOOTER)
    assert (result.ids("failed"), result.notes) == ([], ())
    work = playable(old, SHOOTER)
    assert set(work.finished) == {FIRST.name, COURSE.chapter(4).name}
    panel = f"chapters/{SHOOTER.name}/given/panel.py"
    unedited = replace(work, files={**work.files, panel: (ROOT / panel).read_bytes()})
    assert checker.record(SHOOTER, work, Script()) != checker.record(SHOOTER, unedited, Script())
    changes = fill_workspace(old.root, COURSE, update=True)
    assert any(b"(255, 0, 0)" in path.read_bytes() for path in (old.root / panel, *changes.backups))


def test_a_zip_of_it_brings_no_module_that_no_longer_runs(old):
    shutil.copy(SHOOTER.solution, old.exercise(SHOOTER))
    (old.root / "dojo-submission.zip").unlink()
    files = take_one(old.root, COURSE).answers[SHOOTER.name].work.files
    assert {"panel.py", "toolbox.py", "best.py"} & {Path(name).name for name in files} == {
        "panel.py"
    }


def upgraded(edition):
    """The steps in CHANGELOG.md."""
    names = [path.relative_to(edition).as_posix() for path in edition.glob("chapters/*/*.py")]
    for path in (edition / name for name in flat_modules(names)):
        (path.parent / GIVEN).mkdir(exist_ok=True)
        path.rename(path.parent / GIVEN / path.name)
    for name in ("toolbox.py", "best.py"):
        shutil.copy(SHOOTER.folder / GIVEN / name, edition / "chapters" / SHOOTER.name / GIVEN)
    return edition


def test_its_edition_gets_the_upgrade_step(tmp_path):
    edition = unzipped("edition.zip", tmp_path)
    with pytest.raises(DojoError, match="make a folder given/ and move those modules"):
        open_course(edition)
    assert len(open_course(upgraded(edition)).chapters) == 6


@pytest.mark.slow
def test_its_hand_in_gets_the_same_marks(old, opengl, tmp_path):
    (tmp_path / "class/sample").mkdir(parents=True)
    shutil.copy(old.root / "dojo-submission.zip", tmp_path / "class/sample")
    assert (
        dojo("grade", "class", "--out", "marks", "--no-clips", *BOTH, cwd=tmp_path).returncode == 0
    )
    (mark,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (mark["score"], mark["max_score"], mark["flags"]) == (200, 200, [])


@pytest.mark.slow
def test_every_released_solution_still_earns_full_marks(checker, tmp_path):
    for chapter in Course(unzipped("edition.zip", tmp_path)).chapters:
        assert checker.check(COURSE.chapter(chapter.name), chapter.solution.read_bytes()).passed


@pytest.mark.slow
def test_an_upgraded_edition_is_given_out_played_and_graded(opengl, tmp_path):
    edition, student = (
        upgraded(unzipped("edition.zip", tmp_path / "edition")),
        tmp_path / "class/sample",
    )
    assert dojo("init", student, "--course", edition, cwd=tmp_path).returncode == 0
    for number in (4, 6):
        chapter = Course(edition).chapter(number)
        shutil.copy(chapter.solution, student / "chapters" / chapter.name / "exercise.py")
    assert dojo("check", "--all", "--solution", cwd=student).returncode == 0
    assert dojo("play", "6", "--seconds", "1", cwd=student).returncode == 0
    assert dojo("update", cwd=student).returncode == 0
    options = "--out", "marks", "--course", edition, "--chapter", "6"
    assert dojo("grade", "class", *options, cwd=tmp_path).returncode == 0
    (mark,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert mark["score"] == 100
    page = (tmp_path / "marks/index.html").read_text(encoding="utf-8")
    (clip,) = set(re.findall(r'src="(clips/[^"]+)" alt="The game', page))
    with Image.open(tmp_path / "marks" / clip) as film:
        assert film.n_frames > 1
