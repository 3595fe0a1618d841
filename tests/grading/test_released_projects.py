"""A project's folder, its hand-in and a marks folder, as the release 886071e wrote them."""

import json
import shutil

import pytest

from arcade_dojo.grading.reports.project_view import Project
from arcade_dojo.handins.downloads.intake import take_one
from arcade_dojo.handins.projects import chapter_named, rubric_of
from arcade_dojo.projects.hand_in import read_folder
from arcade_dojo.projects.packing import own_game
from tests.kit import COURSE, ROOT, dojo

RELEASED = ROOT / "tests/released/886071e/projects"
CHANGES = {"hunter.py": "new", "old.py": "removed", "rules.py": "changed"}
PARAGRAPH = "It turns at 90 degrees a second."


def test_a_projects_folder_opens_whole(tmp_path):
    shutil.unpack_archive(RELEASED / "folder.zip", tmp_path)
    hand_in = read_folder(tmp_path, COURSE, own_game(tmp_path).files)
    assert (hand_in.project.id, hand_in.paragraph) == ("hunter", PARAGRAPH)
    assert hand_in.changes == CHANGES


def test_a_hand_in_opens_whole():
    (answer,) = take_one(RELEASED / "hand-in.zip", COURSE).answers.values()
    project, rubric = Project(answer), rubric_of(chapter_named(COURSE, answer.chapter), answer)
    assert (rubric.id, project.paragraph) == ("hunter", PARAGRAPH)
    changes = {change.file: change for change in project.changes()}
    assert {name: change.kind for name, change in changes.items()} == CHANGES
    assert changes["rules.py"].diff[1:] == ("-SPEED = 10", "+SPEED = 25")


@pytest.mark.slow  # the report fetches Python for the browser
def test_a_marks_folder_gives_the_same_marks_and_shows_the_same_work(tmp_path):
    shutil.unpack_archive(RELEASED / "marks.zip", tmp_path / "marks")
    graded = dojo("grade", "--out", "marks", "--no-clips", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    one, two = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (one["score"], one["marked"], one["comment"]) == (9, True, "Well steered.")
    assert (two["marked"], two["chapters"][0]["tasks"][0]["score"]) == (False, 3)
    page = (tmp_path / "marks/index.html").read_text(encoding="utf-8")
    assert (page.count(PARAGRAPH), page.count("+SPEED = 25")) == (2, 2)
