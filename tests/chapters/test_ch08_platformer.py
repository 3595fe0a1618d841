"""Chapter 8: every level can be finished, and the game is the same each time that it is played."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from arcade_dojo.book.notebooks import from_text
from arcade_dojo.checking.program import Program
from arcade_dojo.course.edition import Course
from arcade_dojo.course.starters import reference
from arcade_dojo.stage.game import Game
from tests.chapters.platformer_routes import FRAMES, find_route
from tests.kit import COURSE, dojo, environment, solution

CHAPTER = COURSE.chapter("platformer")


@pytest.fixture
def game():
    return solution(8)


def world_of(game, text):
    world = game.World(text, game.Progress(2))
    world.update(1 / 60, 0, False)  # it finds the ground
    return world


def run(world, seconds, way=0, held=False, fps=60):
    path = []
    for _ in range(round(seconds * fps)):
        world.update(1 / fps, way, held)
        path.append(world.hero.y)
    return path


def play(screen, route):
    down = set()
    for way, held in route:
        wanted = {key for key, on in (("LEFT", way < 0), ("RIGHT", way > 0), ("SPACE", held)) if on}
        for key in down - wanted:
            screen.release(key)
        for key in wanted - down:
            screen.press(key)
        down = wanted
        screen.run(FRAMES / 60)
    for key in down:
        screen.release(key)


@pytest.mark.slow
def test_the_keys_alone_finish_every_level_without_a_fall_and_enter_begins_again(opengl, game):
    screen = Game(game)
    for number in range(len(game.LEVELS)):
        while screen.view.world.number < number:
            screen.step(1 / 60)
        route = find_route(game, screen.view.world)
        assert route, number
        play(screen, route)
        assert screen.view.world.state == "finished", number
        screen.draw()
    progress = screen.view.world.progress
    assert (progress.won, progress.falls) == (True, 0)
    screen.tap("ENTER")
    assert screen.view.world.progress == game.Progress(len(game.LEVELS))


@pytest.mark.parametrize(
    ("level", "is_possible"),
    [
        ("....G\n...##\n...##\nP..##\n#####", True),
        ("....G\n...##\n...##\n...##\nP..##\n#####", False),
        ("P......G\n###....#", True),
        ("P..........G\n###........#", False),
        ("....G\n" + "...##\n" * 6 + "P.S##\n#####", True),
    ],
    ids=["up 3", "up 4", "across 4", "across 8", "a spring, up 7"],
)
def test_the_hero_reaches_as_far_as_the_lesson_says(game, level, is_possible):
    assert bool(find_route(game, world_of(game, level))) == is_possible


@pytest.mark.parametrize("fps", [16, 24, 64, 144])
def test_a_jump_is_as_high_at_any_frame_rate(game, fps):
    world = world_of(game, "P\n#")
    world.wish = game.EARLY_TIME
    assert max(run(world, 1, held=True, fps=fps)) - 32 == pytest.approx(112.5)


def test_a_long_fall_on_a_slow_computer_stops_at_a_thin_floor(game):
    for height in range(20, 26):
        assert run(world_of(game, "P\n" + ".\n" * height + "=\n.\n."), 3, fps=10)[-1] == 96


def test_after_a_fall_the_hero_is_back_at_the_lantern_and_keeps_the_coins(game):
    world = world_of(game, "PoL.^...\n########")
    run(world, 0.8, way=1)
    assert world.state == "hurt"
    run(world, 1)
    assert (world.state, world.hero.x, world.progress.coins) == ("playing", 70, 1)


def test_a_beetle_hurts_from_the_side_and_is_beaten_from_above(game):
    side, above = world_of(game, "P.b\n###"), world_of(game, ".P.\n" + "...\n" * 9 + "#b#\n###")
    run(side, 1)
    run(above, 1)
    assert (side.progress.falls, len(side.enemies)) == (1, 1)
    assert (above.progress.falls, above.enemies) == (0, [])


@pytest.mark.parametrize(("level", "words"), [("P.f\n###", "'f'"), ("...\n###", "needs a P")])
def test_a_level_that_cannot_be_played_says_why(game, level, words):
    with pytest.raises(ValueError, match=words):
        world_of(game, level)


def test_the_same_seed_and_keys_give_the_same_picture(opengl):
    script = replace(CHAPTER.demo, start=4.9, seconds=0)
    runs = [next(Game(solution(8), seed=3).film(script)).tobytes() for _ in range(2)]
    assert runs[0] == runs[1]


def test_the_demo_stomps_two_beetles_and_is_never_hurt(opengl, game):
    screen = Game(game)
    enemies = len(screen.view.world.enemies)
    list(screen.film(replace(CHAPTER.demo, start=CHAPTER.demo.seconds, seconds=0)))
    world = screen.view.world
    assert (enemies - len(world.enemies), world.progress.falls) == (2, 0)


def test_the_lessons_three_steps_add_a_level_and_an_enemy_and_cost_no_marks(checker):
    cells = from_text(COURSE.root / "notebooks/text/08_platformer.md").cells
    (cell,) = (each.source for each in cells if "class Frog" in each.source)
    frog = cell[cell.index("class Frog") : cell.index("POND =")]
    pond = cell[cell.index("POND =") : cell.index("figures.")]
    source = (
        reference(CHAPTER)
        .replace("\nENEMIES", f"\n{frog}ENEMIES")
        .replace('"c": Crow}', '"c": Crow, "f": Frog}')
        .replace("\nLEVELS = [", f"\n{pond}LEVELS = [POND, ")
        .replace("JUMP_SPEED = 600", "JUMP_SPEED = 650")
    )
    solution(8)  # which chooses where the given modules are found
    mine = Program(source).load()
    world = world_of(mine, mine.LEVELS[0])
    assert find_route(mine, world)
    run(world, 1.3)
    assert [(type(each), each.y > 128) for each in world.enemies] == [(mine.Frog, True)] * 2
    assert checker.check(CHAPTER, source.encode()).score == 100


def test_an_editions_own_chapter_8_takes_its_place(tmp_path):
    shutil.copytree(CHAPTER.folder, tmp_path / "chapters" / CHAPTER.name)
    shutil.copytree(
        COURSE.root / "tests/seventh/chapters/ch07_gravity", tmp_path / "chapters/ch08_own"
    )
    edition = Course(tmp_path)
    (tmp_path / "solutions").mkdir()
    for name in (CHAPTER.name, "ch08_own"):
        (tmp_path / f"solutions/{name}.py").touch()
    assert [each.name for each in edition.chapters] == ["ch08_own"]
    assert edition.replaced == {"08_platformer.ipynb"}


@pytest.mark.slow
def test_a_copy_plays_every_season_with_sound_and_without_the_course(opengl, tmp_path):
    assert dojo("new", "road", "--from", "platformer", cwd=tmp_path).returncode == 0
    script = """
import random, sys
from arcade_dojo.stage import host
host.prepare_offscreen()
import arcade, main
window = arcade.Window(640, 480, visible=False)
view = main.new_game(random.Random(0))
view.speaker.switch_on()
assert view.speaker._music
for level in range(4):
    view.load(main.Progress(4, level))
    view.on_draw()
assert not [name for name in sys.modules if name.startswith("arcade_dojo.chapters")]
"""
    command = [sys.executable, "-c", script]
    subprocess.run(command, cwd=tmp_path / "road", env=environment(), check=True)
