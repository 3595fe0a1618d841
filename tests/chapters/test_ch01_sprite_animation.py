import pytest

from arcade_dojo.stage.game import Game
from tests.kit import solution, trace


@pytest.fixture(scope="module")
def ch1():
    return solution(1)


def test_frames_are_where_the_original_cut_them(ch1):
    for row in trace("sheet_rects.csv"):
        numbers = [int(value) for value in row.values()]
        assert ch1.frame_rect(*numbers[:6]) == tuple(numbers[6:])


def flips_in_a_minute(advance):
    frame, elapsed, flips = 0, 0, []
    for now in range(17, 60_017, 17):
        before = frame
        frame, elapsed = advance(frame, elapsed, 17, 2, 500)
        if frame != before:
            flips.append((now, frame))
    return flips


def test_dropping_the_remainder_is_the_originals_flaw_and_keeping_it_mends_it(ch1):
    def dropping(*arguments):
        frame, elapsed = ch1.advance_frame(*arguments)
        return frame, elapsed if frame == arguments[0] else 0

    original = [(int(row["time_ms"]), int(row["frame"])) for row in trace("animation_17ms.csv")]
    assert flips_in_a_minute(dropping) == original
    assert len(original) == 117
    assert len(flips_in_a_minute(ch1.advance_frame)) == 120


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_game_keeps_its_speed_at_any_frame_rate(opengl, ch1, fps):
    game = Game(ch1, fps=fps)
    game.tap("SPACE")
    hero, roach = game.view.hero, game.view.roach
    assert (hero.x, hero.y, roach.x, roach.y) == (310, 250, 400, 180)
    game.hold("LEFT", 5 / 3)
    assert (hero.x, hero.direction, hero.frame, roach.frame) == (pytest.approx(210), ch1.LEFT, 1, 1)


def test_a_touched_cockroach_is_counted_once_and_runs_away(opengl, ch1):
    game = Game(ch1)
    game.hold("DOWN", 1)
    game.hold("RIGHT", 1.3)
    game.run(2)
    assert game.view.catches == 1
    assert not game.view.hero.touches(game.view.roach)


def test_f1_returns_to_the_title_and_the_frame_rate_is_shown(opengl, ch1):
    game = Game(ch1, fps=30)
    game.tap("SPACE")
    game.run(1)
    assert game.view.rate.text == "30 fps"
    game.tap("F1")
    assert isinstance(game.view, ch1.StartView)
