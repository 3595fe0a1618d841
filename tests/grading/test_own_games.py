"""A game of one's own, from `dojo new` or from nowhere, through to the gradebook."""

import csv
import json
import re
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import pytest
from PIL import Image

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.rubrics import OWN_GAME, Row, with_own_game
from arcade_dojo.course.signature import signature
from arcade_dojo.course.starters import starter
from arcade_dojo.course.work import unpack
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.projects.hand_in import as_a_project, read_folder
from arcade_dojo.projects.new import new_folder
from tests.kit import COURSE, FIRST, ROOT, dojo

GAME = b"""import arcade
class Game(arcade.Window):
    time = 0
    def on_update(self, delta_time):
        self.time += delta_time
        assert self.time < 3, "too late"
    def on_draw(self):
        self.clear()
        arcade.draw_circle_filled(self.time * 50, 50, 20, arcade.color.RED)
Game(200, 100)
arcade.run()
"""
EXPORT = "Student,ID,SIS Login ID,Section,Project (7)\nPoints Possible,,,,20\n" + "".join(
    f"Sample {n},{n},s{n},S,\n" for n in (1, 2, 3)
)


def type_in(marks, **rows):
    with (marks / "overrides.csv").open(encoding="utf-8-sig", newline="") as file:
        sheet = [row | rows.get(f"s{row['id']}", {}) for row in csv.DictReader(file)]
    with (marks / "overrides.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([sheet[0].keys(), *(row.values() for row in sheet)])


def grade(tmp_path, *arguments):
    graded = dojo("grade", *arguments, "--out", "marks", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    with (tmp_path / "marks/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {row["ID"]: row["Project (7)"] for row in csv.DictReader(file)}
    return [cells.get(id, "") for id in "123"]


@pytest.mark.slow
def test_games_packed_by_hand_have_empty_cells_and_then_the_points_typed(tmp_path):
    uploads = {
        "one_1_10_main.py": GAME,
        "two_2_11_game.zip": zipped([("game/main.py", GAME + b"# <b>")]),
        "two_2_12_my diagram.pdf": b"%PDF",
        "two_2_13_page.html": b"<script></script>",
        "three_3_14_notes.docx": b"the wrong file",
    }
    unpack(uploads, tmp_path / "class")
    (tmp_path / "export.csv").write_text(EXPORT)
    marks = tmp_path / "marks"
    assert grade(tmp_path, "class", "--gradebook", "export.csv", "--no-clips") == ["", "", ""]
    page = (marks / "index.html").read_text(encoding="utf-8")
    links = dict(map(reversed, re.findall(r'href="(handed-in/[^"]+)">([^<]+)<', page)))
    assert (marks / unquote(links["my diagram.pdf"])).read_bytes() == b"%PDF"
    assert "page.html" in page
    assert "page.html" not in links
    assert "# &lt;b&gt;" in page

    own = {"own.plays": 3, "own.techniques": 2, "own.clear": 1, "own.code": 1}
    hunter = {"hunter.steers": 4, "hunter.dodged": 3, "hunter.introduced": 2}
    type_in(marks, s1=own, s2={"hunter.steers": 4}, s3={"score (out of 10)": 5})
    assert grade(tmp_path, "--no-clips") == ["14.00", "", "10.00"]
    type_in(marks, s2=hunter)
    assert grade(tmp_path, "--no-clips") == ["14.00", "18.00", "10.00"]
    students = json.loads((marks / "results.json").read_bytes())["students"]
    assert [each["bonus"] for each in students] == [0, 0, 0]
    for each in students:
        told = (marks / each["feedback"]).read_text(encoding="utf-8").partition("<main>")[2]
        assert not re.search(r"checks|Chapter 6", told + " ".join(each["notes"]))


@pytest.mark.slow
def test_a_new_game_is_handed_in_and_filmed_and_a_crash_names_main_py(opengl, tmp_path):
    assert dojo("new", "own", cwd=tmp_path).returncode == 0
    private = {"secrets.json": b"{}", "id_rsa": b"key", "build/a.py": b""}
    unpack({**private, "assets/env/tree.png": b"", "plan.pdf": b"%PDF"}, tmp_path / "own")
    out = "class/one_1_10_project.zip"
    (tmp_path / "own/exercise.py").write_text("SPEED = 3")
    main = tmp_path / "own/main.py"
    main.write_bytes(b"from exercise import SPEED\n" + main.read_bytes())
    arguments = "submit", "--project", "own", "--out", out, "--with", "own/plan.pdf"
    assert dojo(*arguments, "--id", "s1", cwd=tmp_path).returncode == 0
    said = dojo(*arguments, cwd=tmp_path).stdout
    assert all(name in said for name in ("secrets.json", "id_rsa", "build/", "from s1"))
    with zipfile.ZipFile(tmp_path / out) as archive:
        assert json.loads(archive.read("dojo-project.json"))["student"] == "s1"
        game = {name.removeprefix("game/") for name in archive.namelist()}
    assert {"assets/env/tree.png", "plan.pdf", "clip.png"} <= game
    assert game.isdisjoint(private)

    (tmp_path / "class/two_2_11_main.py").write_bytes(GAME)
    (tmp_path / "export.csv").write_text(EXPORT)
    assert grade(tmp_path, "class", "--gradebook", "export.csv") == ["", "", ""]
    page = (tmp_path / "marks/index.html").read_text(encoding="utf-8")
    assert "main.py, line 6" in page
    assert "exercise.py, line" not in page
    assert "SPEED" in page
    films = re.findall(r'src="(clips/[^"]+)" alt="The game', page)
    assert [Image.open(tmp_path / "marks" / film).n_frames > 10 for film in films] == [True, True]


def test_a_folder_with_only_a_main_py_is_a_game_of_ones_own(tmp_path):
    hand_in = read_folder(tmp_path, COURSE, {"main.py": GAME})
    assert (hand_in.project, hand_in.paragraph, list(tmp_path.iterdir())) == (OWN_GAME, "", [])


def test_the_form_is_no_part_of_the_paragraph(tmp_path):
    files = as_a_project({"main.py": GAME})
    unpack(files | {"project.txt": files["project.txt"] + b"Fly left."}, tmp_path)
    hand_in = read_folder(tmp_path, COURSE, {"main.py": GAME})
    assert (hand_in.project, hand_in.paragraph, hand_in.changes) == (OWN_GAME, "Fly left.", {})


def test_an_edition_can_reword_the_rubric_or_have_it_scaled():
    theirs = replace(OWN_GAME, id="maze", rubric=(Row("all", 25, "It is a maze"),))
    assert [each.points for each in with_own_game([theirs])] == [25, 25]
    reworded = replace(theirs, id="own")
    assert with_own_game([theirs, reworded]) == (reworded, theirs)


def test_the_manual_gives_the_rubric_as_it_is():
    manual = (ROOT / "docs/projects.md").read_text(encoding="utf-8")
    for row in OWN_GAME.rubric:
        assert f"| `{OWN_GAME.column(row)}` | {row.points} | {row.text} |" in manual


def test_an_id_is_typed_once_and_a_project_takes_its_workspaces(tmp_path):
    workspace, project = tmp_path, tmp_path / "game"
    assert signature([project, workspace], None) == ""
    assert signature([workspace], " 見本  一 ") == "見本 一"
    assert signature([project, workspace], None) == "見本 一"
    assert signature([project, workspace], "") == signature([project, workspace], None) == ""
    assert signature([workspace], None) == "見本 一"


def test_a_killed_new_harms_nothing_and_a_game_that_was_touched_is_kept(tmp_path):
    def new(files, then=lambda: None):
        with new_folder(tmp_path / "game") as folder:
            folder.replace_all(files)
            then()

    with pytest.raises(ZeroDivisionError):
        new({"half.py": b"1"}, lambda: 1 / 0)
    new({"main.py": b"1"})
    assert [path.name for path in (tmp_path / "game").glob("*.py")] == ["main.py"]
    (tmp_path / "game/mine.png").write_bytes(b"")
    with pytest.raises(DojoError, match="already has a game"):
        new({"main.py": b"2"})
    assert (tmp_path / "game/main.py").read_bytes() == b"1"


@pytest.mark.one_python
def test_submit_signs_its_zip_and_replaces_no_zip_but_its_own(workspace):
    path = workspace.root / "dojo-submission.zip"
    path.write_bytes(zipped([("dojo-submission.json", b"{}"), ("essay.pdf", b"mine")]))
    assert dojo("submit", cwd=workspace.root).returncode == 2
    path.write_bytes(zipped([("dojo-submission.json", b"{}"), ("chapters/a.py", b"")]))
    assert dojo("submit", "--name", "Sample One", "--id", "7", cwd=workspace.root).returncode == 0
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("dojo-submission.json"))["student"] == "7"


@pytest.mark.slow
def test_a_game_handed_in_for_a_chapter_is_flagged_and_gets_no_zero(opengl, tmp_path):
    exercise = starter(FIRST, ["frame_rect"]).encode()
    unpack({"one_1_10_main.py": GAME, "two_2_11_exercise.py": exercise}, tmp_path / "class")
    (tmp_path / "export.csv").write_text(EXPORT)
    arguments = "class", "--chapter", "1", "--gradebook", "export.csv", "--no-clips"
    assert grade(tmp_path, *arguments) == ["", "3.00", ""]
    student = json.loads((tmp_path / "marks/results.json").read_bytes())["students"][0]
    assert (student["marked"], bool(student["flags"])) == (False, True)
