"""Chapter 7: the game as it is played, and its pictures wherever its source is run."""

import ast
import math
import runpy
import shutil
import sys

import pytest
from PIL import Image

from arcade_dojo.checking.program import Program
from arcade_dojo.course.editing.splicing import function_text, splice
from arcade_dojo.course.starters import reference, starter, untouched_tasks
from arcade_dojo.course.work import Work, from_file, gather
from arcade_dojo.stage.game import Game
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.checker import Checker
from tests.kit import COURSE, solution

CHAPTER = COURSE.chapter("goldfish")
BUTTON = "MOUSE_BUTTON_LEFT"


def test_the_starter_needs_only_arcade_and_its_own_folder():
    nodes = list(ast.walk(ast.parse(starter(CHAPTER))))
    names = {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert names - sys.stdlib_module_names == {"arcade"}
    assert "solutions" not in starter(CHAPTER)


def test_the_reference_finds_its_pictures_under_plain_python():
    assert runpy.run_path(str(CHAPTER.solution))["HERE"] == CHAPTER.folder


def test_an_exercise_parted_from_all_its_pictures_is_lent_the_courses(tmp_path):
    program = Program(starter(CHAPTER), path=tmp_path / "exercise.py")
    assert CHAPTER.folder == program.load().HERE
    shutil.copy(CHAPTER.folder / "tub.png", tmp_path)
    assert tmp_path == program.load().HERE
    other = Program('HERE = __file__, "cat.png"', path=tmp_path / "other/game.py")
    assert other.load().HERE[0] == str(other.path)


def test_a_class_is_lifted_and_saved_whole():
    task, begun = CHAPTER.task("fish"), starter(CHAPTER)
    draft = function_text(reference(CHAPTER), task)
    saved = splice(begun.encode(), task, f"{draft}\nprint(Fish(1, 2, 3).x)", begun).decode()
    assert function_text(saved, task) == draft
    assert "print(" not in saved
    assert untouched_tasks(CHAPTER, ast.parse(saved)) == {t.id for t in CHAPTER.tasks} - {"fish"}


def ambush(run, ahead):
    """Dip ahead of a fish, and lift once the fish over the paper stop growing in number."""
    pond = run.view.pond
    fish = pond.swimmers[0].fish
    run.move_mouse(fish.x + ahead * math.cos(fish.angle), fish.y + ahead * math.sin(fish.angle))
    run.press(BUTTON)
    run.run(max(0.5, ahead / 60))
    run.release(BUTTON)
    run.run(1)


def whole_game(ahead):
    run, turns = Game(solution(7), fps=20), 0
    while run.view.pond.scoop.paper > 0:
        ambush(run, ahead)
        turns += 1
    return run, turns


@pytest.mark.slow
def test_patience_beats_jabbing_and_a_game_ends_and_begins_again(opengl):
    run, turns = whole_game(ahead=0)
    jabbing = run.view.pond.scoop.score / turns
    run, turns = whole_game(ahead=130)
    assert run.view.pond.scoop.score / turns > 3 * jabbing
    assert 45 < turns * (130 / 60 + 1) < 100  # seconds
    run.tap("ENTER")
    assert (run.view.pond.scoop.score, run.view.pond.scoop.paper) == (0, 100)


def test_the_demo_catches_fish_with_the_mouse(opengl):
    run = Game(solution(7))
    script = CHAPTER.task("cheer").picture
    assert len(list(run.film(script))) == 1
    assert run.view.pond.scoop.score == 25


@pytest.mark.slow
def test_a_students_own_picture_and_sound_earn_full_marks_in_the_sandbox(opengl, workspace):
    folder = workspace.exercise(CHAPTER).parent
    Image.new("RGB", (300, 200), "red").save(folder / "mine.png")
    shutil.copy(COURSE.root / "assets/beep.wav", folder / "mine.wav")
    source = reference(CHAPTER).replace('/ "cat.png', '/ "mine.png')
    workspace.exercise(CHAPTER).write_text(source.replace('/ "chime.wav', '/ "mine.wav'), "utf-8")
    work = gather(workspace, CHAPTER)
    assert {name.rpartition("/")[2] for name in work.files} == {
        "exercise.py",
        "mine.png",
        "mine.wav",
    }
    lone = Work.of(CHAPTER, reference(CHAPTER).encode())
    with Checker(COURSE, [CHAPTER], timeout=60, sandbox=sandbox.for_course(COURSE, [])) as checker:
        assert [checker.check(CHAPTER, each).score for each in (work, lone)] == [100, 100]


@pytest.mark.slow
def test_a_file_from_elsewhere_earns_full_marks(checker, tmp_path):
    (tmp_path / "download.py").write_text(reference(CHAPTER), "utf-8")
    assert checker.check(CHAPTER, from_file(tmp_path / "download.py", CHAPTER, None)).score == 100
