"""A game that has left the course: it runs from any folder, where the course cannot be imported."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

from arcade_dojo.course.edition import Course
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.starters import reference, with_answers
from arcade_dojo.course.work import Work, gather, unpack
from arcade_dojo.projects.new import first_game
from arcade_dojo.projects.portable import portable
from arcade_dojo.workers.checker import playable
from tests.kit import COURSE, FIRST, ROOT, dojo, environment

SHOOTER = COURSE.chapter(6)
ALONE = """
import runpy, sys
from arcade_dojo.stage.host import prepare_offscreen
prepare_offscreen()
for name in [name for name in sys.modules if name.startswith("arcade_dojo")]:
    del sys.modules[name]
sys.modules["arcade_dojo"] = None
sys.path.insert(0, sys.argv[1])
import arcade
def play():
    window = arcade.get_window()
    window._enable_event_queue = False
    window.dispatch_event("on_key_press", arcade.key.ENTER, 0)
    for _ in range(20):
        window._dispatch_updates(1 / 30)
        window.dispatch_event("on_draw")
    exec(sys.argv[2], {"view": window.current_view})
arcade.run, open_window = play, arcade.Window.__init__
arcade.Window.__init__ = lambda *args, **options: open_window(*args, **options, visible=False)
runpy.run_path(sys.argv[1] + "/main.py", run_name="__main__")
"""


def run_alone(folder, then="pass"):
    arguments = [sys.executable, "-c", ALONE, str(folder), then]
    done = subprocess.run(arguments, cwd=ROOT, env=environment(), capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def finish_chapter_1_with_a_helper(workspace):
    exercise = workspace.exercise(FIRST)
    exercise.with_name("helpers.py").write_text("def clamp(*three): return sorted(three)[1]")
    mine = (
        "import helpers\n"
        "return helpers.clamp(0, x, screen_width - width), helpers.clamp(height, y, screen_height)"
    )
    source = with_answers(FIRST, {"keep_on_screen": mine}) + "main()\n"
    exercise.write_text(source, encoding="utf-8")
    ids = [task.id for task in FIRST.tasks]
    Progress(workspace).record(FIRST, gather(workspace, FIRST), ids, [], [source.count("\n")])


def test_a_technique_is_the_tasks_without_their_game():
    project = first_game(Work("", {}), COURSE)
    assert tuple(project.techniques) == SHOOTER.builds_on
    code = b"".join(content for name, content in project.files.items() if name.endswith(".py"))
    for absent in (b"arcade_dojo", b"SOLUTION", b"def new_game", b'"""Task '):
        assert absent not in code


def test_a_portable_game_keeps_its_lines_and_takes_only_its_own_assets():
    files = portable(Work.of(FIRST, reference(FIRST).encode()), COURSE)
    assert files["main.py"].count(b"\n") == reference(FIRST).count("\n")
    assert set(files) == {
        "main.py",
        *(f"assets/{n}" for n in ("__init__.py", "kitchen.png", "characters.png")),
    }


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
def test_a_copys_docstring_names_only_what_the_copy_has(chapter):
    files = portable(Work.of(chapter, reference(chapter).encode()), COURSE)
    docstring = ast.get_docstring(ast.parse(files["main.py"]))
    assert ("dojo " in docstring, "`python main.py`" in docstring) == (False, True)
    assert set(re.findall(r"[\w/]+/\w+\.py", docstring)) <= files.keys()


def test_a_game_leaves_a_book_that_withholds_a_chapter_under_it(tmp_path):
    for name in ("chapters", "solutions", "assets"):
        shutil.copytree(ROOT / name, tmp_path / name)
    book = Course(tmp_path)
    book.chapter(1).solution.unlink()
    unpack({f"lent/{FIRST.name}.py": b"LENT = True"}, tmp_path)
    files = portable(Work.of(SHOOTER, reference(SHOOTER).encode()), book)
    assert files[f"chapters/{FIRST.name}/exercise.py"] == b"LENT = True"


@pytest.mark.slow
def test_a_new_game_plays_with_the_students_techniques(opengl, workspace, tmp_path):
    finish_chapter_1_with_a_helper(workspace)
    made = dojo("new", tmp_path / "my game", cwd=workspace.root)
    assert (made.returncode, made.stdout.count(", your own"), made.stdout.count("course's")) == (
        0,
        1,
        4,
    )
    uses = (
        "from techniques import sprite_animation, texture_atlas, starfield, homing_orbs\n"
        "from techniques import flicker_free_text as text\n"
        "text.Lcd().draw()\n"
        "print(sprite_animation.keep_on_screen(-5, 10, 40, 40, 640, 480), view.label.text)"
    )
    assert run_alone(tmp_path / "my game", uses).splitlines()[-1].startswith("(0, 40) Score")
    assert (
        "Recorded"
        in dojo("play", "my game", "--record", "a.png", "--seconds", "0.2", cwd=tmp_path).stdout
    )
    (tmp_path / "my game/main.py").write_text("mine")
    assert dojo("new", tmp_path / "my game", cwd=workspace.root).returncode == 2
    assert (tmp_path / "my game/main.py").read_text() == "mine"


@pytest.mark.slow
def test_the_students_shooter_plays_alone(opengl, workspace, tmp_path):
    finish_chapter_1_with_a_helper(workspace)
    workspace.exercise(SHOOTER).write_text(reference(SHOOTER), encoding="utf-8")
    unpack(portable(playable(workspace, SHOOTER), COURSE), tmp_path / "game")
    said = run_alone(
        tmp_path / "game", "print(view.state, view.toolbox.yours, len(view.speaker._sounds))"
    )
    assert said.splitlines()[-1].startswith("playing [True, False, False, False, False]")


@pytest.mark.slow
@pytest.mark.parametrize("chapter", COURSE.chapters[1:], ids=lambda chapter: chapter.name)
def test_every_chapter_plays_alone(opengl, tmp_path, chapter):
    unpack(portable(Work.of(chapter, reference(chapter).encode()), COURSE), tmp_path)
    assert "alive" in run_alone(tmp_path, "print('alive')")
