"""Work goes out of a page as the zip that the grader takes, and comes back in."""

import io
import zipfile

import pytest
from playwright.sync_api import Error

from arcade_dojo.course.starters import reference, starter
from arcade_dojo.handins import submission_zip
from arcade_dojo.handins.downloads.intake import take_one
from tests.kit import COURSE, FIRST, ROOT
from tests.web.pages import files_of

pytestmark = pytest.mark.slow
MINE = files_of(FIRST, f"{reference(FIRST)}# 道場\n".encode(), helpers=b"SPEED = 3\n")
MINE["assets/mine.png"] = (ROOT / "assets" / "mark.png").read_bytes()


def test_the_grader_reads_the_pages_zip_and_so_does_the_page(dojo, tmp_path):
    path = tmp_path / "work.zip"
    path.write_bytes(dojo.pack(MINE | {".dojo/orb_runner.json": "{}"}))
    submission = take_one(path, COURSE)
    assert dict(submission.answers[FIRST.name].work.files) == MINE
    assert submission.flags == []
    assert dojo.open("work (1).zip", path.read_bytes()) == MINE


def test_a_zip_from_the_desktop_opens(dojo, workspace):
    workspace.exercise(FIRST).write_text(reference(FIRST), encoding="utf-8")
    opened = dojo.open("dojo.zip", submission_zip.pack(workspace))
    assert opened.items() >= files_of(FIRST, workspace.exercise(FIRST).read_bytes()).items()


def test_a_lone_exercise_goes_to_its_own_chapter_whatever_its_name(dojo):
    third = COURSE.chapters[2]
    content = reference(third).encode()
    assert dojo.open("my stars (2).py", content) == files_of(third, content)


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("notes.py", b"print(1)", "holds no exercise of this course"),
        ("essay.txt", b"Dear reader", "holds no exercise of this course"),
        ("work.zip", b"PK\3\4 cut", "is [^.]*zip[^.]*"),
        ("work.rar", b"Rar!", "is not a zip or a tar, and cannot be opened"),
        ("..", b"", "holds no exercise of this course"),
    ],
)
def test_anything_else_is_refused_by_name(dojo, name, content, why):
    with pytest.raises(Error, match=rf"DojoError: {name} {why}\. Choose the zip from Download"):
        dojo.open(name, content)


def test_a_shared_page_is_not_taken_for_the_work(dojo):
    page = dojo.share(FIRST.name, MINE)
    with zipfile.ZipFile(io.BytesIO(page["content"])) as whole:  # Python's packs are slow to send
        kept = [name for name in whole.namelist() if not name.endswith(".pack")]
        page["content"] = submission_zip.zipped((name, whole.read(name)) for name in kept)
    assert (page["headline"].startswith("Your page is ready"), page["messages"]) == (True, [])
    with pytest.raises(Error, match="is a page for playing a game, and not your work"):
        dojo.open(page["name"], page["content"])
    both = submission_zip.zipped([*MINE.items(), (page["name"], page["content"])])
    assert dojo.open("all.zip", both) == MINE


def test_a_game_that_crashes_is_not_shared_and_a_starter_is_not_called_ready(dojo):
    crash = reference(FIRST).replace("self.clear()", "self.clear(); 1 / 0")
    shared = dojo.share(FIRST.name, files_of(FIRST, crash))
    assert (shared["headline"], shared.get("content")) == ("This game cannot be shared yet.", None)
    assert "ZeroDivisionError" in shared["messages"][0]
    shared = dojo.share(FIRST.name, files_of(FIRST, starter(FIRST)))
    assert shared["messages"] == ["Task 1 does not pass yet, so the game lacks it too."]
    assert "ready" not in shared["headline"]


def test_a_path_outside_the_workspace_is_refused(dojo):
    with pytest.raises(Error, match=r"DojoError: .* is not a path inside a workspace"):
        dojo.pack({"../course/x.py": ""})


def test_a_game_that_builds_on_other_chapters_is_tried_and_shared(dojo):
    shooter = next(chapter for chapter in COURSE.chapters if chapter.builds_on)
    shared = dojo.share(shooter.name, files_of(shooter, starter(shooter)))
    assert shared["messages"] == ["Task 1 does not pass yet, so the game lacks it too."]
    assert shared["content"].startswith(b"PK")
