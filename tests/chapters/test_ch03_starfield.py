import random

import arcade
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.stage.game import Game
from tests.kit import solution, trace


@pytest.fixture(scope="module")
def ch3():
    return solution(3)


def history(field, ticks):
    found = []
    for _ in range(ticks):
        field.step()
        found.append([x for x, _ in field.positions()])
    return found


def test_the_field_follows_the_original_slot_for_slot(ch3):
    original = [[int(x) for x in row["x_of_live_stars"].split()] for row in trace("stars.csv")]
    assert history(ch3.Starfield(random.Random(0)), len(original)) == original


def test_only_11_of_the_50_slots_are_ever_used(ch3):
    field = ch3.Starfield(random.Random(0))
    assert max(map(len, history(field, 3600))) == 11 == ch3.pool_size(4, 15)
    assert field.slots[11:] == [ch3.Star()] * 39


@given(quarters=st.integers(4, 60), spawn_every=st.integers(3, 40))
def test_pool_size_is_enough_and_one_fewer_is_not(ch3, quarters, spawn_every):
    def stars(capacity):
        return history(ch3.Starfield(random.Random(0), capacity, spawn_every, quarters / 4), 800)

    size = ch3.pool_size(quarters / 4, spawn_every)
    assert stars(size + 1) == stars(size) != stars(size - 1)


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize(("key", "ticks"), [("SPACE", 120), ("RIGHT", 480), ("LEFT", 30)])
def test_the_game_keeps_its_speed_at_any_frame_rate(opengl, ch3, fps, key, ticks):
    game = Game(ch3, fps=fps)
    game.tap("KEY_2")
    game.hold(key, 2)
    assert game.view.field.ticks == pytest.approx(ticks, abs=1)


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_ship_steers_at_one_speed_and_stays_on_the_screen(opengl, ch3, fps):
    game = Game(ch3, fps=fps)
    game.hold("UP", 0.5)
    assert game.view.ship.y == pytest.approx(330)
    game.hold("DOWN", 3)
    assert game.view.ship.y == 32


def test_the_game_opens_on_a_sky_that_is_already_full(opengl, ch3):
    for layer in Game(ch3).view.layers:
        assert len(layer.positions()) >= len(layer.slots) - 1


def test_the_number_keys_reach_all_three_of_the_originals_exercises(opengl, ch3):
    game = Game(ch3)
    game.tap("KEY_3")
    game.run(5)
    assert {star.speed for star in game.view.field.slots} >= {4, 8, 12}

    game.tap("KEY_4")
    star = max(game.view.stars, key=lambda each: each.center_y)
    x, y = star.position
    game.run(0.5)
    assert star.center_x == x and star.center_y <= y - 29

    game.tap("KEY_2")
    game.tap("H")
    game.run(3)
    colors = {color for _, color in game.picture().getcolors()}
    assert colors == {arcade.color.BLACK.rgb, arcade.color.WHITE.rgb}

    game.tap("KEY_1")
    assert isinstance(game.view, ch3.VoyageView)
    with pytest.raises(SystemExit):
        game.tap("ESCAPE")
