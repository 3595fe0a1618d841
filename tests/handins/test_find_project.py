"""Any game is a project, however it was packed, and an exercise never is."""

import contextlib
import io
import json
from functools import partial

import pytest

from arcade_dojo.course.starters import reference
from arcade_dojo.course.zips.archives import Entry, student_allowance
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.reports.project_view import Project
from arcade_dojo.handins.downloads.find_project import find_project
from arcade_dojo.handins.downloads.uploads import unpack
from arcade_dojo.handins.lms import Claim
from arcade_dojo.handins.projects import chapter_named, record_of, result_of, rubric_of
from arcade_dojo.handins.store import FileStore
from tests.kit import COURSE, FIRST

GAME = b"import arcade\narcade.Window()\narcade.run()\n"
EXERCISE, SHOOTER = reference(FIRST).encode(), reference(COURSE.chapter(6)).encode()
PROJECTS = chapter_named(COURSE, "ch06_project")


def found_in(*uploads):
    """Each is a dict of files, later than the one before. A dict among the files is a zip."""

    def content(value):
        return zipped((n, content(c)) for n, c in value.items()) if type(value) is dict else value

    owned = [
        (Claim("1", "1", upload=n), Entry(tuple(name.split("/")), partial(io.BytesIO, c), len(c)))
        for n, files in enumerate(uploads)
        for name, c in zip(files, map(content, files.values()), strict=True)
    ]
    with contextlib.ExitStack() as stack:
        return find_project(unpack(owned, student_allowance(), stack).files, COURSE, FileStore())


def names(found, prefix="chapters/ch06_project/"):
    kept = {name.removeprefix(prefix) for name in found.answer.keys if name.startswith(prefix)}
    return kept - {"exercise.py"}


@pytest.mark.parametrize(
    ("files", "entry", "game"),
    [
        ({"main.py": GAME}, "main.py", {"main.py"}),
        ({"My Game.py": GAME}, "My Game.py", {"My Game.py"}),
        ({"main.py": GAME + b"def keep_on_screen(): ..."}, "main.py", {"main.py"}),
        ({"main.py": GAME, "e/pyvenv.cfg": b"", "e/lib/six.py": GAME}, "main.py", {"main.py"}),
        ({"a.zip": {"g/main.py": b"import w", "g/w.py": GAME}}, "main.py", {"main.py", "w.py"}),
        (
            {"a.zip": {"src/main.py": GAME, "art/a.png": b"", "__MACOSX/._a": b"", ".git/x": b""}},
            "src/main.py",
            {"src/main.py", "art/a.png"},
        ),
    ],
)
def test_a_game_with_no_manifest_is_one_of_the_students_own(files, entry, game):
    found = found_in(files)
    record = record_of(found.answer)
    assert (record["project"], record["entry"], names(found)) == ("own", entry, game)
    assert (found.answer.attempted, found.flags, found.refused) == (1, [], [])
    assert not [each for each in found.rest if each.name.endswith(".py")]


@pytest.mark.parametrize(
    "files",
    [
        {"exercise.py": EXERCISE},
        {"homework 1.py": EXERCISE},
        {"exercise.py": EXERCISE, "trying.py": GAME},
        {"main.py": b"print('no game')"},
        {"a.zip": {f"chapters/{FIRST.name}/exercise.py": EXERCISE, "src/x/main.py": GAME}},
    ],
)
def test_an_exercise_is_no_project(files):
    found = found_in(files)
    assert found.answer is None
    assert len(found.rest) == len(files.get("a.zip", files))


def test_an_exercise_called_main_is_both_and_the_command_decides():
    found = found_in({"main.py": SHOOTER})
    assert (found.answer.attempted, len(found.rest), found.uses) == (0, 1, {})


def test_a_copy_of_the_shooter_zipped_by_hand_keeps_its_project_and_its_changes():
    start = {"main.py": SHOOTER, f"chapters/{FIRST.name}/exercise.py": EXERCISE}
    mine = {"main.py": SHOOTER + b"# mine", "project.txt": b"Project: bomb\r\nIt booms."}
    found = found_in({"a.zip": start | mine | {".dojo-start.zip": start}})
    record = record_of(found.answer)
    assert (record["project"], record["changes"], found.rest) == (
        "bomb",
        {"main.py": "changed"},
        [],
    )


def test_what_comes_beside_a_game_is_attached_and_a_chapters_zip_is_left_alone():
    chapter = {f"chapters/{FIRST.name}/exercise.py": EXERCISE, "assets/a.png": b""}
    found = found_in({"a.zip": {"main.py": GAME}, "diagram.pdf": b"%PDF", "b.zip": chapter})
    assert names(found, "project/attached/") == {"diagram.pdf"}
    assert sorted(each.name for each in found.rest) == ["a.png", "exercise.py"]


def test_the_later_game_counts_and_two_at_once_are_flagged():
    first, second = {"b.zip": {"main.py": GAME}}, {"a.zip": {"main.py": GAME + b"#"}}
    later = found_in(first, second)
    assert (later.answer.path, later.flags) == ("a.zip/main.py", [])
    assert "more than one game" in found_in(first | second).flags[0]


@pytest.mark.parametrize("manifest", [b"{", b"[]", b'{"format": 1, "chapter": [], "project": 1}'])
def test_a_damaged_manifest_is_refused_and_its_files_answer_no_chapter(manifest):
    found = found_in({"a.zip": {"dojo-project.json": manifest, "game/main.py": SHOOTER}})
    assert (found.answer, found.rest, len(found.refused)) == (None, [], 1)


def test_the_manifest_says_whose_it_is():
    manifest = json.dumps({"format": 1, "project": "own", "student": "見本 一"}).encode()
    assert found_in({"dojo-project.json": manifest, "game/main.py": GAME}).student == "見本 一"


def test_the_instructor_chooses_the_rubric_of_a_game_that_names_none():
    answer, typed = found_in({"main.py": GAME}).answer, [("ch06_project", "bomb.paid")]
    assert [rubric_of(PROJECTS, answer, each).id for each in ([], typed)] == ["own", "bomb"]
    nothing = result_of(PROJECTS, None)
    assert (nothing.max_score, len(nothing.ids("not_checked"))) == (10, len(nothing.tasks))


@pytest.mark.parametrize("name", ["exercise.py", "Exercise.py"])
def test_a_game_keeps_a_module_that_is_named_as_an_exercise_is(name):
    game = {"main.py": GAME, name: b"SPEED = 3"}
    project = Project(found_in({"a.zip": game | {"project.txt": b"Mine."}}).answer)
    assert (project.game_files(), project.work.content) == (game, GAME)
