import io
import random

import pytest
from PIL import Image, ImageChops

from arcade_dojo import search_path
from arcade_dojo.chapters.ch06_shooter import sound
from arcade_dojo.chapters.ch06_shooter.art import LIME
from arcade_dojo.chapters.ch06_shooter.best import FILE_NAME, BestScore
from arcade_dojo.chapters.ch06_shooter.enemies import QUEEN
from arcade_dojo.checking.program import Program
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.formats import Format
from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.course.work import Work
from arcade_dojo.stage.game import Game
from arcade_dojo.workers.checker import playable
from tests.kit import COURSE, answers, solution

SHOOTER, ORBS = COURSE.chapter(6), COURSE.chapter(4)
# Right in every way that chapter 4 checks, but it paints a green square each time that it draws.
TWIST = """
for shot, sprite in zip(shots, sprites):
    sprite.visible, sprite.position, sprite.angle = shot.life > 0, (shot.x, shot.y), -shot.heading
sprites.draw()
if len(shots) > 50:
    arcade.draw_lbwh_rectangle_filled(0, 0, 8, 8, (0, 255, 0))
"""


@pytest.fixture
def shooter():
    return solution(6)


@pytest.fixture
def game(shooter, opengl):
    return Game(shooter)


def flight(shooter, seconds, pilot=None, seed=0):
    """Yield the world after each tick, until the time or the lives run out."""
    world = shooter.World(shooter.Toolbox(), random.Random(seed))
    while world.tick < seconds * 60 and world.ship.lives > 0:
        shooter.play_tick(world, pilot.keys(world) if pilot else {"fire"})
        yield world


def lose(game, score):
    game.tap("ENTER")
    game.view.world.score, game.view.world.ship.lives = score, 0
    game.run(0.1)


@pytest.mark.parametrize("seed", range(3))
def test_decent_play_earns_the_orbs_and_beats_the_queen(shooter, seed):
    firsts = {}
    for world in flight(shooter, 90, shooter.Autopilot(reaction=12), seed):
        for name in [enemy.kind.name for enemy in world.enemies] + ["orbs"] * len(world.orbs()):
            firsts.setdefault(name, world.tick / 60)
    assert list(firsts) == ["drone", "moth", "beetle", "orbs", "queen"]
    assert 20 < firsts["orbs"] < 40
    assert world.wave > 5


def test_a_ship_that_sits_still_does_not_last_a_minute(shooter):
    *_, world = flight(shooter, 60)
    assert world.ship.lives == 0


def test_the_demo_shows_the_orbs_bringing_down_the_queen(shooter, game):
    game.tap("A")
    game.run(SHOOTER.demo.start)
    world = game.view.world
    assert world.homing.flying()
    assert QUEEN in [enemy.kind for enemy in world.enemies]
    game.run(SHOOTER.demo.seconds - 1)
    assert QUEEN not in [enemy.kind for enemy in world.enemies]


def test_the_game_runs_at_one_speed_at_any_frame_rate(shooter, opengl):
    ends = []
    for fps in (30, 60, 144):
        game = Game(shooter, fps=fps)
        game.tap("ENTER")
        game.hold("LEFT", 0.5)
        game.run(2.5)
        world = game.view.world
        ends.append((world.tick, world.ship.x, world.enemies[0].y))
    for end in ends:
        assert end == pytest.approx(ends[1], abs=4)  # what the ship covers in one tick
    assert ends[1][1] == pytest.approx(200, abs=4)


def test_the_keys_lead_through_every_screen(game):
    view = game.view
    game.tap("P")
    assert view.state == "title"
    game.tap("ENTER")
    game.press("Z")
    game.hold("SPACE", 0.1)
    game.run(2)  # letting go of one fire key leaves the other held
    assert view.world.bolts.flying()
    game.tap("P")
    game.run(1)
    paused, tick = game.picture(), view.world.tick
    game.run(1)
    assert (view.state, view.world.tick) == ("paused", tick)
    assert ImageChops.difference(paused, game.picture()).getbbox() is None
    game.tap("P")
    game.tap("H")
    lose(game, 500)
    game.draw()
    assert (view.state, view.best.score, view.new_record) == ("over", 500, True)
    game.tap("ENTER")
    game.run(0.5)
    assert (view.state, view.world.score, view.world.ship.lives) == ("title", 0, 3)
    assert "BEST 000500" in view.panel.lcd.showing()[0]
    with pytest.raises(SystemExit):
        game.tap("ESCAPE")


def test_losing_the_keyboard_pauses_the_game(game):
    game.tap("ENTER")
    game.press("LEFT")
    game.view.on_deactivate()
    assert (game.view.state, game.view.held) == ("paused", set())


def test_the_autopilot_sets_no_records(game):
    game.tap("A")
    game.tap("A")
    lose(game, 500)
    assert (game.view.state, game.view.best.score) == ("over", 0)


def test_only_main_touches_the_best_score_file(shooter, opengl, workspace):
    search_path.use(search_path.SearchPath((COURSE.root,), saves=workspace.private))
    BestScore.in_workspace().offer(70)
    game = Game(shooter)
    assert game.view.best.score == 0
    lose(game, 500)
    assert Format().read(workspace.private / FILE_NAME) == {"best": 70}
    assert BestScore.in_workspace().score == 70


def test_a_lower_score_from_another_window_keeps_the_record(tmp_path):
    one, other = BestScore(tmp_path / FILE_NAME), BestScore(tmp_path / FILE_NAME)
    assert (one.offer(900), other.offer(300)) == (True, False)
    assert BestScore(tmp_path / FILE_NAME).score == 900


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe{", b"[1]", b"[" * 10**5, b'{"format": 1, "best": "9"}'],
    ids=range(5),
)
def test_a_damaged_best_score_counts_as_none(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    best = BestScore(tmp_path / FILE_NAME)
    assert (best.score, best.offer(10)) == (0, True)
    assert BestScore(tmp_path / FILE_NAME).score == 10


def test_a_best_score_that_cannot_be_written_is_still_shown(tmp_path):
    (tmp_path / "a file").touch()
    best = BestScore(tmp_path / "a file" / FILE_NAME)
    assert (best.offer(10), best.score) == (True, 10)


@pytest.mark.parametrize("failing", ["__init__", "play"])
def test_sound_falls_silent_without_a_device(monkeypatch, failing):
    tries = []

    def fail(*arguments, **options):
        tries.append(failing)
        raise RuntimeError("no device")

    monkeypatch.setattr(sound.arcade.Sound, failing, fail)
    speaker = sound.Speaker()
    speaker.switch_on()
    for what in sound.SOUNDS:
        speaker.play(what)
    assert tries == [failing]


def whose_code(checker, workspace):
    """From the pixels: which chapters the title calls yours, and whether the twist shows."""

    work = playable(workspace, SHOOTER, Work.of(SHOOTER, reference(SHOOTER).encode()))

    def picture(script):
        png = checker.record(SHOOTER, work, script)
        return Image.open(io.BytesIO(png)).convert("RGB")

    title, play = picture(Script()), picture(Script(keys=(("ENTER", 0),), start=0.1))
    lines = [title.crop((160, 302 + 20 * n, 480, 318 + 20 * n)) for n in range(5)]
    yours = [n for n, line in enumerate(lines, 1) if LIME in {c for _, c in line.getcolors(9999)}]
    return yours, play.getpixel((3, 476)) == (0, 255, 0)


@pytest.mark.slow
def test_a_passing_chapter_is_used_and_shown_and_a_failing_one_is_not(checker, workspace):
    assert whose_code(checker, workspace) == ([], False)
    passing = {"draw_shots": TWIST, "lead": "return target"}  # an optional task need not pass
    workspace.exercise(ORBS).write_text(with_answers(ORBS, passing), encoding="utf-8")
    assert whose_code(checker, workspace) == ([4], True)
    failing = passing | {"aim": "return 0"}
    workspace.exercise(ORBS).write_text(with_answers(ORBS, failing), encoding="utf-8")
    assert whose_code(checker, workspace) == ([], False)


def test_a_finished_chapter_that_calls_main_does_not_start_its_own_game(checker, workspace):
    workspace.exercise(ORBS).write_text(reference(ORBS) + "\nmain()\n", encoding="utf-8")
    checker.check_workspace(workspace, ORBS)
    assert whose_code(checker, workspace) == ([4], False)


@pytest.mark.parametrize("variant", range(3))
@pytest.mark.slow
def test_the_game_runs_on_other_right_answers_to_every_chapter(workspace, opengl, variant):
    for chapter in map(COURSE.chapter, SHOOTER.builds_on):
        chosen = {task.id: task.placeholder for task in chapter.tasks}
        for task in (task for task in chapter.tasks if not task.optional):
            right = [each["code"] for each in answers(chapter, "right") if each["task"] == task.id]
            chosen[task.id] = right[variant % len(right)]
        workspace.exercise(chapter).write_text(with_answers(chapter, chosen), encoding="utf-8")
    search_path.use(search_path.of_workspace(workspace, dict.fromkeys(SHOOTER.builds_on, ()), None))
    game = Game(Program(reference(SHOOTER)).load())
    game.tap("A")
    for _ in range(8):
        game.run(5)
        game.draw()
    assert game.view.world.homing.fired > 0
    assert game.view.panel.lcd.showing()[1].endswith("12345")


def test_an_earlier_mistake_is_not_charged_again(checker, workspace):
    workspace.exercise(ORBS).write_text(starter(ORBS) + "\n1 / 0\n", encoding="utf-8")
    workspace.exercise(SHOOTER).write_text(reference(SHOOTER), encoding="utf-8")
    assert checker.check_workspace(workspace, SHOOTER).score == 100


def test_a_best_score_in_a_newer_format_is_left_alone(tmp_path):
    (path := tmp_path / "best.json").write_text('{"format": 99}')
    assert BestScore(path).offer(10)
    assert path.read_text() == '{"format": 99}'
