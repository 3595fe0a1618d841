"""An open project, from `dojo new` to the gradebook. It is the one that chapter 6 works through."""

import csv
import json
import re
import zipfile

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work, unpack
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.downloads.intake import take_one
from arcade_dojo.projects.hand_in import as_a_project, read_folder
from arcade_dojo.projects.packing import own_game
from arcade_dojo.projects.portable import portable
from tests.cli.test_new import run_alone
from tests.kit import COURSE, ROOT, dojo

SHOOTER = COURSE.chapter(6)
EXPORT = (
    "Student,ID,SIS Login ID,Section,Project (7)\nPoints Possible,,,,20\nOne,1,a,S,\nTwo,2,b,S,\n"
)


def follow_the_lesson(folder):
    text = (ROOT / "notebooks/text/06_shooter.md").read_text(encoding="utf-8")
    for name, lines in re.findall(r"```diff\n--- (\S+)\n(.*?)```", text, re.DOTALL):
        old, new = (
            "".join(line[1:] for line in lines.splitlines(keepends=True) if line[0] != sign)
            for sign in "+-"
        )
        source = (folder / name).read_text(encoding="utf-8")
        assert source.count(old) == 1, old
        (folder / name).write_text(source.replace(old, new), encoding="utf-8")


def fill_in(folder, project, paragraph="I tried <b>slow motion</b>."):
    form = (folder / "project.txt").read_text(encoding="utf-8")
    typed = form.replace("Project:", f"Project: {project}") + paragraph
    (folder / "project.txt").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))


def read(folder):
    return read_folder(folder, COURSE, own_game(folder).files)


@pytest.fixture(scope="module")
def project_files():
    work = Work.of(SHOOTER, reference(SHOOTER).encode())
    return as_a_project(portable(work, COURSE), SHOOTER)


@pytest.fixture
def folder(project_files, tmp_path):
    unpack(project_files, tmp_path / "mine")
    follow_the_lesson(tmp_path / "mine")
    return tmp_path / "mine"


@pytest.mark.parametrize("typed", ["hall_of_fame", "A Hall of Fame", "hall of fame."])
def test_the_changes_are_told_from_the_start(folder, typed):
    fill_in(folder, typed)
    unpack({"assets/mine.png": b"", ".venv/x.py": b"", "main.py.bak": b""}, folder)
    hand_in = read(folder)
    assert (hand_in.project.id, hand_in.paragraph) == (
        "hall_of_fame",
        "I tried <b>slow motion</b>.",
    )
    world = f"chapters/{SHOOTER.name}/world.py"
    assert hand_in.changes == {"assets/mine.png": "new", world: "changed", "main.py": "changed"}


@pytest.mark.parametrize(
    ("typed", "text", "why"), [("", "x", "which one"), ("bomb", "", "paragraph")]
)
def test_an_unfilled_form_says_what_is_missing(folder, typed, text, why):
    fill_in(folder, typed, text)
    with pytest.raises(DojoError, match=why):
        read(folder)


@pytest.mark.parametrize("manifest", [None, b"{", b'{"format": 1, "chapter": [], "project": 1}'])
def test_a_projects_copies_of_the_chapters_are_no_answers_to_them(folder, tmp_path, manifest):
    fill_in(folder, "bomb")
    files = read(folder).files(b"") | ({"dojo-project.json": manifest} if manifest else {})
    (tmp_path / "a.zip").write_bytes(zipped(files.items()))
    submission = take_one(tmp_path / "a.zip", COURSE)
    assert list(submission.answers) == ([] if manifest else ["ch06_project"])
    assert bool(submission.flags) == bool(manifest)


@pytest.mark.slow
def test_the_lessons_slow_motion_works(opengl, folder):
    holds = (
        "import arcade\nview.on_key_press(arcade.key.S, 0)\n"
        "for _ in range(30): view.on_fixed_update(1 / 60)\n"
        "print(view.world.ship.focus, view.world.bullets.speed)"
    )
    assert run_alone(folder, holds).splitlines()[-1] == "150 1.0"


@pytest.mark.slow
def test_a_rubric_reaches_the_gradebook_once_it_is_filled_in(opengl, folder, tmp_path):
    fill_in(folder, "railgun")
    (folder / "assets/mine.png").write_bytes((ROOT / "assets/mark.png").read_bytes())
    path = tmp_path / "class/one_1_100_project.zip"
    packed = dojo("submit", "--project", folder, "--out", path, cwd=tmp_path)
    assert (packed.returncode, "Note" in packed.stdout) == (0, False)
    with zipfile.ZipFile(path) as archive:
        assert {"clip.png", "project.txt", "game/assets/mine.png"} <= set(archive.namelist())
    path.with_name("two_2_101_project.zip").write_bytes(path.read_bytes())
    (tmp_path / "export.csv").write_text(EXPORT)
    marks = tmp_path / "marks"
    graded = dojo("grade", "class", "--out", marks, "--gradebook", "export.csv", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    assert (marks / "gradebook.csv").read_text().splitlines() == EXPORT.splitlines()[:2]
    page = (marks / "index.html").read_text(encoding="utf-8")
    for text in ("railgun.cured", "&lt;b&gt;slow", "+SLOW_PACE = 0.4", "Filmed from the code<"):
        assert text in page

    with (marks / "overrides.csv").open(encoding="utf-8-sig", newline="") as file:
        one, two = csv.DictReader(file)
    one |= {"railgun.measured": 3, "railgun.cured": 2.5, "railgun.tested": 1}
    two |= {"railgun.measured": 3, "bomb.spent": 4}
    with (marks / "overrides.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([one.keys(), one.values(), two.values()])
    assert dojo("grade", "--out", marks, cwd=tmp_path).returncode == 0
    assert (marks / "gradebook.csv").read_text().splitlines()[2:] == [
        "One,1,a,S,13.00",
    ]
    one, two = json.loads((marks / "results.json").read_bytes())["students"]
    assert (one["score"], one["max_score"], one["flags"], two["marked"]) == (6.5, 10, [], False)
    assert "another project" in two["flags"][0]
