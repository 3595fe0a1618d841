"""A workspace and a release of chapter 1, exactly as 886071e wrote them.

The zips leave out the assets, the notebooks, the figures and the other chapters.
"""

import io
import shutil
import zipfile

import pytest
from PIL import Image

from arcade_dojo.course.editing.saves import undone_saves
from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.edition import open_course
from arcade_dojo.course.formats import Format
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.releases import release_times
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.workspace import find_workspace
from tests.kit import COURSE, FIRST, ROOT

RELEASED = ROOT / "tests/released/886071e"


def unzipped(name, folder):
    with zipfile.ZipFile(RELEASED / name) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def old(tmp_path):
    """Tasks 1 and 3 were saved from a notebook and checked, and one hint was read."""
    return find_workspace(unzipped("workspace.zip", tmp_path / "old"))


def test_progress_opens_whole(old):
    progress = Progress(old)
    assert progress.passed(FIRST) == {"frame_rect", "walk"}
    assert progress.is_current(FIRST)
    assert progress.take_hint(FIRST, FIRST.task(2)) == 2


def test_an_undone_save_is_noticed_and_its_copy_is_there(old):
    began_as = (old.private / f"starters/{FIRST.name}.txt").read_bytes()
    assert not undone_saves(old, FIRST, old.read_exercise(FIRST))
    notes = undone_saves(old, FIRST, began_as)
    assert len(notes) == 2
    assert all((old.root / note.split()[-1]).is_file() for note in notes)


def test_an_update_keeps_the_answers_and_the_progress(old):
    def answer(name):
        return function_text(old.read_exercise(FIRST).decode(), FIRST.task(name)).split('"""')[2]

    before = [answer("frame_rect"), answer("walk")]
    fill_workspace(old.root, COURSE, update=True)
    assert [answer("frame_rect"), answer("walk")] == before
    assert Progress(old).passed(FIRST) == {"frame_rect", "walk"}


def test_a_release_opens_with_every_target(old, tmp_path):
    release = unzipped("release.zip", tmp_path / "release")
    fill_workspace(old.root, open_course(release), update=True)
    assert release_times(old.root) == release_times(release) != {}
    shutil.rmtree(release)
    course = find_workspace(old.root).course
    (chapter,) = course.chapters
    checks = Format().read(course.targets.root / chapter.name / "checks.json")["checks"]
    pngs = [course.targets.film(chapter, task) for task in chapter.tasks]
    pngs += [course.targets.picture(chapter, check, 1) for check in checks if checks[check]]
    assert len(pngs) > len(chapter.tasks) == 8
    assert {Image.open(io.BytesIO(png)).format for png in pngs} == {"PNG"}
