"""A workspace, its hand-in and an edition, exactly as version 1.0 wrote them.

The zips in `released` leave out only the assets and the notebooks.
"""

import json
import re
import shutil
import zipfile

import pytest
from PIL import Image

from arcade_dojo.course.chapter import Script
from arcade_dojo.course.edition import Course
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.work import gather
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.workers.checker import playable
from tests.kit import COURSE, FIRST, ROOT, dojo

SHOOTER = COURSE.chapter(6)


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


def test_it_is_checked_and_played_without_an_update(old, checker):
    assert checker.check_workspace(old, FIRST).score == 100
    result = checker.check_workspace(old, SHOOTER)
    assert (result.ids("failed"), result.notes) == ([], ())
    work = playable(old, SHOOTER)
    assert set(work.finished) == {FIRST.name, COURSE.chapter(4).name}
    stock = checker.record(SHOOTER, work, Script())
    edit_the_panel(old.exercise(SHOOTER).parent)
    assert checker.record(SHOOTER, playable(old, SHOOTER), Script()) != stock


def test_an_update_tidies_the_folders_and_loses_nothing(old):
    folder = old.exercise(SHOOTER).parent
    edit_the_panel(folder)
    (folder / "mine.py").write_text("MINE = 1")
    solved = old.read_exercise(FIRST)
    changes = fill_workspace(old.root, COURSE, update=True)
    tidy = {"__init__.py", "chapter.toml", "exercise.py", "test_exercise.py", "given", "figures"}
    assert {path.name for path in folder.iterdir()} == tidy | {"mine.py"}
    assert old.read_exercise(FIRST) == solved
    kept = [path.read_bytes() for path in (folder / "given/panel.py", *changes.backups)]
    assert any(b"(255, 0, 0)" in content for content in kept)
    assert f"chapters/{SHOOTER.name}/mine.py" in gather(old, SHOOTER).files
    assert json.loads((old.private / "orb_runner.json").read_bytes())["best"] == 4200


@pytest.mark.slow
def test_its_hand_in_gets_the_same_marks(old, opengl, tmp_path):
    (tmp_path / "class/sample").mkdir(parents=True)
    shutil.copy(old.root / "dojo-submission.zip", tmp_path / "class/sample")
    assert dojo("grade", "class", "--out", "marks", "--no-clips", cwd=tmp_path).returncode == 0
    (mark,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (mark["score"], mark["max_score"], mark["flags"]) == (200, 200, [])


@pytest.mark.slow
def test_every_released_solution_still_earns_full_marks(checker, tmp_path):
    for chapter in Course(unzipped("edition.zip", tmp_path)).chapters:
        assert checker.check(COURSE.chapter(chapter.name), chapter.solution.read_bytes()).passed


@pytest.mark.slow
def test_an_edition_is_still_given_out_played_and_graded(opengl, tmp_path):
    edition, student = unzipped("edition.zip", tmp_path / "edition"), tmp_path / "class/sample"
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
