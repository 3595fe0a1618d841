import math

import pytest

from arcade_dojo.stage.game import Game
from tests.kit import solution, trace


@pytest.fixture(scope="module")
def ch4():
    return solution(4)


def angles_that_turn_round(step, ticks):
    angle = 0
    for _ in range(ticks):
        angle += step
        if angle in (90, -90):
            step = -step
        yield angle


def test_a_plain_sine_follows_the_original_that_turns_round(ch4):
    rows = trace("orb.csv")
    assert [int(row["angle"]) for row in rows] == list(angles_that_turn_round(2, len(rows)))
    for row in rows:
        assert ch4.bob_offset(int(row["tick"])) == pytest.approx(float(row["offset"]), abs=0.005)


def test_a_step_of_four_never_lands_on_ninety():
    assert max(angles_that_turn_round(2, 360)) == 90
    assert max(angles_that_turn_round(4, 360)) == 1440


def closest_approach(ch4, heading, target_at, max_turn):
    x, y, gaps = 0, 0, []
    for tick in range(ch4.SHOT_LIFE):
        x, y, heading = ch4.steer(x, y, heading, [target_at(tick)], ch4.SHOT_SPEED, max_turn)
        gaps.append(math.dist((x, y), target_at(tick + 1)))
    return min(gaps)


def test_an_aimed_shot_misses_a_moving_enemy_that_homing_and_leading_shots_hit(ch4):
    def drone(tick):
        return 3 * tick, 250

    ahead = ch4.aim((0, 0), ch4.lead((0, 0), drone(0), (3, 0), ch4.SHOT_SPEED))
    assert closest_approach(ch4, 90, drone, max_turn=0) > 100
    assert closest_approach(ch4, 90, drone, ch4.TURN_RATE) < 6
    assert closest_approach(ch4, ahead, drone, max_turn=0) < 6


def test_a_shot_orbits_an_enemy_inside_its_turn_unless_it_brakes(ch4):
    radius = ch4.SHOT_SPEED / math.radians(ch4.TURN_RATE)

    def gaps(pool):
        shot = pool.shoot([(0, 0)], [])
        while shot.life:
            pool.step([(radius, 0)])
            yield math.dist((shot.x, shot.y), (radius, 0))

    assert min(gaps(ch4.ShotPool())) > 50
    assert min(gaps(ch4.BrakingPool())) < 18


def hold_trigger(pool, ticks, orbs, targets):
    for tick in range(ticks):
        pool.step(targets)
        if shot := pool.shoot(orbs, targets):
            yield tick, shot.x, shot.heading


def test_the_orbs_fire_in_turn_every_six_ticks_at_the_enemy_nearest_to_each(ch4):
    orbs = [(0, 0), (100, 0)]
    assert list(hold_trigger(ch4.ShotPool(), 13, orbs, [(200, 100), (-100, 100)])) == [
        (0, 0, 135),
        (6, 100, 45),
        (12, 0, 135),
    ]
    assert list(hold_trigger(ch4.ShotPool(), 1, orbs, [])) == [(0, 0, 90)]
    assert list(hold_trigger(ch4.ShotPool(), 60, [], [(0, 100)])) == []


def test_the_pool_is_just_big_enough_and_makes_no_new_shots(ch4):
    pool = ch4.ShotPool()
    slots = [id(shot) for shot in pool.shots]
    assert len(list(hold_trigger(pool, 600, [(0, 0)], []))) == 100
    assert [id(shot) for shot in pool.shots] == slots
    assert len(list(hold_trigger(ch4.ShotPool(len(slots) - 1), 600, [(0, 0)], []))) < 100


def test_a_shot_whose_target_dies_takes_the_next_and_then_flies_on(ch4):
    pool = ch4.ShotPool()
    shot = pool.shoot([(0, 0)], [(0, 200), (300, 0)])
    pool.step([(300, 0)])
    assert shot.heading == 84
    pool.step([])
    assert shot.heading == 84


def test_the_game_is_the_same_at_any_frame_rate(opengl, ch4):
    def after_three_seconds(fps):
        game = Game(ch4, fps=fps)
        game.press("Z")
        frames = 0
        while game.view.tick < 180:
            game.step(1 / fps)
            frames += 1
        return frames / fps, game.view.hits, game.view.pool.fired

    for fps in (30, 144):
        assert after_three_seconds(fps) == pytest.approx(after_three_seconds(60), abs=1 / 29)


def test_orbs_and_shots_come_only_with_full_power(opengl, ch4):
    game = Game(ch4)
    game.hold("Z", 0.2)
    assert (game.view.arena.power, game.view.orbs(), game.view.pool.fired) == (9, [], 0)
    game.run(0.3)  # a capsule falls on the ship
    assert (game.view.arena.power, len(game.view.orbs()), game.view.pool.fired) == (10, 2, 0)
    game.hold("Z", 1)
    game.run(0.5)
    assert game.view.pool.fired == 10


def test_the_arrows_fly_the_ship_and_a_crash_costs_the_orbs(opengl, ch4):
    game = Game(ch4)
    game.run(0.5)
    game.hold("LEFT", 0.5)
    game.hold("UP", 0.25)
    arena = game.view.arena
    assert arena.ship.position == pytest.approx((200, 170), abs=4)
    arena.ship.position = arena.targets()[0]
    game.run(0.05)
    assert arena.power < 10
    assert game.view.orbs() == []


def test_homing_and_leading_shots_hit_more_often_than_aimed_ones(opengl, ch4):
    hits = {}
    for key in "1234":
        game = Game(ch4)
        game.tap(f"KEY_{key}")
        game.hold("Z", 10)
        hits[game.view.weapon] = game.view.hits / game.view.pool.fired
    assert hits["aimed"] < hits["leading"] < min(hits["homing"], hits["braking"])


def test_escape_closes_the_window(opengl, ch4):
    with pytest.raises(SystemExit):
        Game(ch4).tap("ESCAPE")
