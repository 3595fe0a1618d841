"""The checks for chapter 8. `dojo check 8` runs them, and so does `pytest`.

They use the course's values of GRAVITY and the other speeds, so you may change yours as you like.
"""

import itertools

import pytest

from arcade_dojo.chapters.ch08_platformer.bodies import Body, Hero
from arcade_dojo.checking import call, cases, expect, require

USUAL = {"GRAVITY": 1600, "JUMP_SPEED": 600, "TAP_SPEED": 250, "GRACE_TIME": 0.1}


def usual(exercise):
    vars(exercise).update(USUAL, BEETLE_SPEED=50)
    return exercise


def near(a, b):
    return abs(a - b) < 1e-6


def is_pair(value):
    return isinstance(value, list | tuple) and len(value) == 2


def check_tiles(exercise, rows, symbol, wanted, mistakes=None):
    given = list(rows)
    made = call(exercise.find_tiles, given, symbol)
    if not isinstance(made.value, list | tuple | set) or not all(map(is_pair, made.value)):
        made.is_not("a list of (column, row) pairs")
    found = sorted(map(tuple, made.value))
    mistakes = {
        **(mistakes or {}),
        "missing": lambda got: set() < set(got) < set(wanted),
        "extra": lambda got: set(got) > set(wanted),
    }
    expect(f"{made.text}, put in order", found, sorted(wanted), mistakes)
    expect(f"The list of lines after {made.text}", given, rows, {"changed_rows": rows[::-1]})


@pytest.mark.task("find_tiles")
def test_rows_count_up_from_the_bottom(exercise):
    mistakes = {
        "upside_down": [(1, 0), (3, 2)],
        "swapped": [(0, 3), (2, 1)],
        "one_too_high": [(1, 3), (3, 1)],
        "pixels": [(32, 64), (96, 0)],
    }
    check_tiles(exercise, [".o..", "....", "...o"], "o", [(1, 2), (3, 0)], mistakes)


@pytest.mark.task("find_tiles")
def test_every_place_of_that_symbol_is_found(exercise):
    check_tiles(exercise, ["o.o", "o.o"], "o", [(0, 0), (2, 0), (0, 1), (2, 1)])
    check_tiles(exercise, ["P.o", "##."], "#", [(0, 0), (1, 0)])
    check_tiles(exercise, ["P.o", "##."], "b", [])
    check_tiles(exercise, ["b", "", "  .b", "#b"], "b", [(0, 3), (3, 1), (1, 0)])
    check_tiles(exercise, ["=", ".", ".", ".", "."], "=", [(0, 4)])


@pytest.mark.task("fall")
def test_speed_and_distance_are_exact(exercise):
    table = [(600, 0.25, 100, 200), (0, 0.5, -200, -800), (-200, 0.1, -28, -360)]
    for speed, seconds, distance, after in [
        *table,
        (600, 0.75, 0, -600),
        (12.5, 0.01, 0.045, -3.5),
    ]:
        mistakes = {
            "start_speed": (speed * seconds, after),
            "end_speed": (after * seconds, after),
            "swapped": (after, distance),
            "upward": lambda got, v=speed, end=after: near(got[1], 2 * v - end),
            "per_frame": lambda got, v=speed: near(got[1], v - 1600),
            "same_speed": lambda got, v=speed: near(got[1], v),
        }
        call(usual(exercise).fall, speed, seconds).returns((distance, after), mistakes)
    call(exercise.fall, 300, 0).returns((0, 300))
    call(exercise.fall, -1000, 1).returns((-1800, -2600))


WALL = {(3, 2)}  # from x = 96 to 128, and from y = 64 to 96


def check_move(exercise, start, step, walls, end, hits, mistakes=None, size=(20, 30)):
    body, given = Body(*start), set(walls)
    body.width, body.height = size
    body.vx, body.vy = 7, 9
    before = dict(vars(body))
    text = f"move(body, {step[0]}, {step[1]}, {walls or 'set()'})"
    story = f"A body of {size[0]} × {size[1]} is at {start}."
    made = call(exercise.move, body, *step, given, as_text=text)

    def is_inside(got):
        # A body that is left in a wall by the move across may then be lifted out of it.
        x, y = got if step[1] else (got[0], start[1])
        return any(
            -size[0] < x - 32 * column < 32 and -size[1] < y - 32 * row < 32
            for column, row in walls
        )

    mistakes = {**(mistakes or {}), "inside": is_inside}
    expect(f"{story} Its x and y after {text}", (body.x, body.y), end, mistakes)
    if not is_pair(made.value):
        made.is_not("two booleans")
    mistakes = {
        "answers_swapped": lambda got: tuple(got) == hits[::-1] and lands_across(exercise),
        "answers": is_pair,
    }
    expect(f"{story} The result of {text}", made.value, hits, mistakes)
    require(
        given == walls and all(getattr(body, n) == before[n] for n in before.keys() - {"x", "y"}),
        f"{text} changed something other than the body's `x` and `y`.",
    )


def lands_across(exercise):
    """Whether a landing is reported as a hit across."""
    return tuple(exercise.move(Body(100, 100), 0, -10, set(WALL))) == (True, False)


@pytest.mark.task("move")
def test_a_body_moves_freely_where_there_is_no_wall(exercise):
    check_move(exercise, (40, 70), (5, -3), WALL, (45, 67), (False, False), {"still": (40, 70)})
    check_move(exercise, (-8, 10), (-2.5, -16), set(), (-10.5, -6), (False, False))


@pytest.mark.task("move")
def test_a_body_stops_exactly_at_each_side_of_a_wall(exercise):
    for width, height in [(20, 30), (26, 12)]:
        left, below = 96 - width, 64 - height
        for axis, start, step, stop, beyond in [
            (0, left - 5.5, 10, left, 128),
            (0, 132.25, -10, 128, left),
            (1, 100.5, -16, 96, below),
            (1, below - 3.75, 10, below, 96),
        ]:

            def both(value, other, axis=axis):
                return (other, value) if axis else (value, other)

            rest = 100 if axis else 65
            mistakes = {
                "far_side": both(beyond, rest),
                "gap": lambda got, a=axis, stop=stop, step=step, rest=rest: (
                    got[1 - a] == rest and (stop - got[a]) * step > 0
                ),
            }
            place, end, hits = both(start, rest), both(stop, rest), both(True, False)
            check_move(exercise, place, both(step, 0), WALL, end, hits, mistakes, (width, height))


@pytest.mark.task("move")
def test_a_body_slides_along_floors_and_walls(exercise):
    floor, side = {(3, 2), (4, 2)}, {(3, 2), (3, 3)}
    for dx in (5, -5):
        slide = {"no_slide": lambda got, dx=dx: not near(got[0], 115 + dx)}
        check_move(exercise, (115, 96), (dx, -4), floor, (115 + dx, 96), (False, True), slide)
    for dy in (6, -6):
        slide = {"no_slide": lambda got, dy=dy: not near(got[1], 80 + dy)}
        check_move(exercise, (76, 80), (3, dy), side, (76, 80 + dy), (True, False), slide)
    check_move(exercise, (115, 96), (5, 0), floor, (120, 96), (False, False))
    check_move(exercise, (76, 80), (0, 0), side, (76, 80), (False, False))
    check_move(exercise, (70, 80), (6, 0), side, (76, 80), (False, False))


@pytest.mark.task("move")
def test_corners(exercise):
    check_move(exercise, (72, 100), (8, -8), WALL, (80, 96), (False, True), {"y_first": (76, 92)})
    check_move(exercise, (72, 68), (8, -8), {(3, 2), (2, 1), (3, 1)}, (76, 64), (True, True))
    check_move(exercise, (35, 30), (-8, 8), {(0, 1), (1, 2)}, (32, 34), (True, True))
    check_move(exercise, (76, 34), (0.5, 0.5), {(3, 1), (2, 2)}, (76, 34), (True, True))
    check_move(exercise, (32, 32), (-0.5, -0.5), {(0, 1), (1, 0)}, (32, 32), (True, True))
    check_move(exercise, (3, 40), (-8, 0), {(-1, 1)}, (0, 40), (True, False))


def one_frame(exercise, on_ground, grace, vy, pressed, held, delta_time=0.02):
    hero = Hero(0, 0)
    hero.on_ground, hero.grace, hero.vy = on_ground, grace, vy
    text = f"jump(hero, pressed={pressed}, held={held}, delta_time={delta_time})"
    made = call(usual(exercise).jump, hero, pressed, held, delta_time, as_text=text)
    where = "on the ground" if on_ground else "in the air"
    return hero, made, f"A hero is {where}, with grace = {grace} and vy = {vy}. After {text}, its"


@pytest.mark.task("jump")
def test_the_timer_is_full_on_the_ground_and_runs_down_in_the_air(exercise):
    for grace in (0, 0.04):
        hero, made, story = one_frame(exercise, True, grace, 0, False, False)
        expect(f"{story} `vy`", hero.vy, 0, {"not_pressed": 600, "cut_wrongly": 250})
        expect(f"{story} `grace`", hero.grace, 0.1, {"not_filled": hero.grace})
    for seconds, left in [(0.02, 0.06), (0.05, 0.03)]:
        hero, made, story = one_frame(exercise, False, 0.08, -50, False, False, seconds)
        expect(f"{story} `grace`", hero.grace, left, {"countdown": hero.grace})
        made.returns(False)


@pytest.mark.task("jump")
def test_a_press_jumps_while_there_is_time_left(exercise):
    for on_ground, grace, vy in [(True, 0.1, 0), (True, 0, 0), (False, 0.05, -80)]:
        hero, made, story = one_frame(exercise, on_ground, grace, vy, True, True)
        expect(f"{story} `vy`", hero.vy, 600, {"no_jump": vy, "cut_wrongly": 250})
        expect(f"{story} `grace`", max(hero.grace, 0), 0, {"second_jump": lambda got: got > 0})
        made.returns(True)


@pytest.mark.task("jump")
def test_nothing_else_jumps(exercise):
    for mistake, on_ground, grace, vy, pressed in [
        ("not_pressed", True, 0.1, 0, False),
        ("not_pressed", False, 0.08, -30, False),
        ("too_late", False, 0, -300, True),
        ("too_late", False, -0.5, 100, True),
        ("too_late", False, 0.01, -150, True),
        ("too_late", False, 0.02, -150, True),
    ]:
        hero, made, story = one_frame(exercise, on_ground, grace, vy, pressed, True)
        expect(f"{story} `vy`", hero.vy, vy, {mistake: 600})
        made.returns(False)


@pytest.mark.task("jump")
def test_letting_go_cuts_a_jump_short(exercise):
    for vy, held in [(500, True), (100, False), (-400, False)]:
        hero, made, story = one_frame(exercise, False, 0, vy, False, held)
        expect(f"{story} `vy`", hero.vy, vy, {"cut_wrongly": 250})
    for on_ground, vy, pressed in [(False, 560, False), (False, 260, False), (True, 0, True)]:
        hero, made, story = one_frame(exercise, on_ground, 0, vy, pressed, False)
        expect(f"{story} `vy`", hero.vy, 250, {"not_cut": 600 if pressed else vy})
        made.returns(pressed)


@pytest.mark.task("follow")
def test_the_camera_moves_only_when_the_target_is_beyond_the_slack(exercise):
    table = [(560, 24, 536), (430, 24, 454), (510, 24, 500), (480, 24, 500), (900.5, 72, 828.5)]
    for target, slack, wanted in table:
        mistakes = {"no_slack": target}
        if wanted != 500:
            mistakes |= {"stays": 500, "overtakes": 2 * target - wanted}
        call(exercise.follow, 500, target, slack, 640, 3200).returns(wanted, mistakes)
    call(exercise.follow, 500, 470, 0, 640, 3200).returns(470)


@pytest.mark.task("follow")
def test_the_picture_stays_inside_the_level(exercise):
    for view, level in [(640, 3200), (480, 1000)]:
        low, high = view // 2, level - view // 2
        for camera, target in [(low + 10, 100), (low - 50, low - 50)]:
            mistakes = {"before_start": lambda got, low=low: got < low}
            call(exercise.follow, camera, target, 24, view, level).returns(low, mistakes)
        for camera, target in [(high - 10, level - 100), (high + 50, high + 50)]:
            mistakes = {"after_end": lambda got, high=high: got > high}
            call(exercise.follow, camera, target, 24, view, level).returns(high, mistakes)
        call(exercise.follow, low, low + 30, 24, view, level).returns(low + 6)
        call(exercise.follow, high, high - 30, 24, view, level).returns(high - 6)
    for target in (50, 390):
        call(exercise.follow, 320, target, 24, 640, 400).returns(320, {"small_level": 80})


def floor(first, last, row):
    return {(column, row) for column in range(first, last + 1)}


def walk(beetle, walls, delta_time):
    call(beetle.update, delta_time, walls, as_text=f"beetle.update({delta_time:.3g}, walls)")


@pytest.mark.task("beetle")
def test_a_beetle_walks_the_way_that_it_faces(exercise):
    for facing, seconds in [(-1, 0.1), (1, 0.1), (-1, 0.02), (1, 0.05)]:
        beetle = call(usual(exercise).Beetle, 300, 32).value
        expect("A new beetle's `facing`", getattr(beetle, "facing", None), -1)
        beetle.facing, step = facing, facing * 50 * seconds
        walk(beetle, floor(0, 20, 0), seconds)
        story = (
            f"Beetle(300, 32) is on a long floor, with facing = {facing}. After {seconds} s, its"
        )
        mistakes = {"still": 300, "per_frame": 300 + 50 * facing, "backward": 300 - step}
        expect(f"{story} `x`", beetle.x, 300 + step, mistakes)
        expect(f"{story} `y` and `facing`", (beetle.y, beetle.facing), (32, facing))


def check_patrol(exercise, place, walls, y, frames):
    """The beetle has the room from x = 64 to 192. It may turn a step early, or a step late."""
    beetle, path, seconds = usual(exercise).Beetle(120, y), [], 0
    story = f"Beetle(120, {y}) walks {place}, from x = 64 to x = 192."
    slack = 50 * max(frames) + 3
    for delta_time in itertools.cycle(frames):
        walk(beetle, walls, delta_time)
        path.append(beetle.x)
        expect(f"{story} Its `y`", beetle.y, y)
        for side, edge, over in [
            ("left", beetle.x, 64 - beetle.x),
            ("right", beetle.x + 26, beetle.x - 166),
        ]:
            require(
                over <= slack, f"{story} Its {side} edge went to {edge:.1f}.", {"too_far": True}
            )
        if (seconds := seconds + delta_time) > 10:
            break
    later = path[len(path) // 2 :]  # time enough to go there and back, even after two turns
    for side, edge, short in [
        ("left", min(later), min(later) - 64),
        ("right", max(later) + 26, 166 - max(later)),
    ]:
        message = f"{story} Between 5 and 10 s, its {side} edge got only as far as {edge:.1f}."
        require(short <= slack, message, {"too_soon": True})


@pytest.mark.task("beetle")
def test_a_beetle_turns_at_walls_and_edges(exercise):
    for frames in ([1 / 60], [0.1, 0.01, 0.01, 0.02]):
        check_patrol(exercise, "between two walls", floor(0, 8, 0) | {(1, 1), (6, 1)}, 32, frames)
        check_patrol(exercise, "on a platform", floor(2, 5, 4), 160, frames)
    tunnel = floor(2, 8, 2) | floor(0, 8, 4) | floor(0, 8, 1) | {(6, 3)}
    check_patrol(exercise, "under a low roof, between a step down and a wall", tunnel, 96, [1 / 30])


@pytest.mark.task("beetle")
def test_only_a_hero_who_comes_down_from_above_stomps(exercise):
    for y in (32, 200):
        for before, now, wanted, mistake in [
            (22, 17, True, "no_stomp"),
            (0, 0, False, None),
            (14, 18, False, "rising"),
            (15, 15, False, "rising"),
            (8, 4, False, "from_side"),
            (12, 11, True, None),
            (21, 6, True, "tunnel"),
            (14, 0, True, None),
        ]:
            beetle, hero = exercise.Beetle(100, y), Hero(103, y + now)
            hero.last_y, hero.on_ground = y + before, now == 0
            hero.vy = 0 if hero.on_ground else 60 * (now - before)
            text = (
                f"Beetle(100, {y}).is_stomped_by(a hero with last_y = {y + before}, y = {y + now})"
            )
            mistakes = {mistake: not wanted} if mistake else {}
            call(beetle.is_stomped_by, hero, as_text=text).returns(wanted, mistakes)


def after_collect(exercise, at, coins, goals, level=0, level_count=4):
    progress = exercise.Progress(level_count, level=level, coins=5)
    left, kept = set(coins), set(goals)
    text = f"collect(progress, Hero{at}, {coins or 'set()'}, {goals})"
    call(exercise.collect, progress, Hero(*at), left, kept, as_text=text)
    require(kept == goals, f"{text} changed the set of goals.")
    return progress, left, text


@pytest.mark.task("collect")
def test_each_coin_that_is_touched_is_taken_once(exercise):
    far = {(5, 1), (1, 3)}
    for at, touched in [
        ((40, 32), {(1, 1)}),
        ((55, 50), {(1, 1), (2, 1), (2, 2)}),
        ((9, 32), set()),
    ]:
        progress, left, text = after_collect(exercise, at, far | touched, {(9, 1)})
        mistakes = {"coin_stays": lambda got, touched=touched: touched & set(got)}
        expect(f"The coins that are left after {text}", sorted(left), sorted(far), mistakes)
        label = f"`progress.coins` was 5. After {text}, it is"
        expect(label, progress.coins, 5 + len(touched), {"not_counted": lambda got: True})
        label = f"The hero is not at a goal. `progress.level` and `progress.won` after {text}"
        expect(label, (progress.level, progress.won), (0, False))


@pytest.mark.task("collect")
def test_a_goal_leads_to_the_next_level_or_wins(exercise):
    others = cases(lambda rng: (rng.randint(0, 5), rng.randint(1, 3)), 8)
    for goals in ({(1, 1)}, {(1, 1), (1, 2)}):
        for level, to_go in [(0, 4), (2, 2), (3, 1), (0, 1), *others]:
            count = level + to_go
            progress, _, text = after_collect(exercise, (40, 50), set(), goals, level, count)
            mistakes = {
                "skips_level": lambda got, n=level, g=goals: len(g) == 2 and got[0] == n + 2,
                "past_the_end": lambda got, count=count: got[0] == count,
                "wins_early": lambda got, to_go=to_go: got[1] and to_go > 1,
            }
            label = f"On level {level}, with level_count = {count}: `level` and `won` after {text}"
            wanted = (level, True) if to_go == 1 else (level + 1, False)
            expect(label, (progress.level, progress.won), wanted, mistakes)
    progress, _, text = after_collect(exercise, (40, 50), {(1, 2)}, {(1, 1)})
    label = f"`progress.coins` was 5, and `progress.level` was 0. After {text}, they are"
    expect(label, (progress.coins, progress.level), (6, 1))
    progress, _, text = after_collect(exercise, (40, 50), set(), {(9, 1)}, level=3)
    expect(f"The hero is not at a goal. On the last level, `won` after {text}", progress.won, False)
