"""Chapter 4's probes: each tries one task on one random case. See docs/authors.md."""

import math
from functools import cache
from random import Random
from types import ModuleType

import arcade
from PIL import Image

from arcade_dojo.checking import glimpse

Point = tuple[float, float]
PAINTS = {"nose": (255, 0, 0), "tail": (0, 0, 255), "nothing": (0, 0, 0)}


def orb_places(exercise: ModuleType, rng: Random) -> object:
    power = rng.choice([10, 10, rng.randrange(10)])
    orbs = exercise.orb_places(*_anywhere(rng), power=power, bob=rng.uniform(-15, 15))
    return [[*map(float, orb)] for orb in orbs]


def bob_offset(exercise: ModuleType, rng: Random) -> object:
    return _roughly(exercise.bob_offset(rng.randint(0, 4000)), tolerance=0.01)


def nearest(exercise: ModuleType, rng: Random) -> object:
    origin, least = _anywhere(rng), rng.randint(20, 300)
    ranks = rng.sample(range(8), rng.randint(0, 6))  # 5 pixels apart, so there are no near ties
    points = [_away(origin, rng.randrange(360), least + 5 * rank) for rank in ranks]
    points = [(round(x), round(y)) for x, y in points]
    return exercise.nearest(origin, points), points


def aim(exercise: ModuleType, rng: Random) -> object:
    origin = _anywhere(rng)
    target = _away(origin, rng.randrange(360) + 0.5, rng.randint(1, 600))
    return _direction(exercise.aim(origin, target))


def turn_toward(exercise: ModuleType, rng: Random) -> object:
    heading = rng.randint(-900, 900)
    target = heading + rng.randint(-179, 179) + 360 * rng.randint(-3, 3)  # never exactly behind
    return _direction(exercise.turn_toward(heading, target, max_turn=rng.randint(1, 180) / 2))


def steer(exercise: ModuleType, rng: Random) -> object:
    place, heading = _anywhere(rng), rng.randint(-400, 400)
    distances = rng.sample(range(50, 300, 10), rng.randint(0, 3))
    targets = [_away(place, heading + rng.randint(-170, 170), far) for far in distances]
    speed, max_turn = rng.randint(4, 16) / 2, rng.randint(3, 120)
    x, y, heading = exercise.steer(*place, heading, targets, speed=speed, max_turn=max_turn)
    return _roughly(x, tolerance=0.001), _roughly(y, tolerance=0.001), _direction(heading)


def draw_shots(exercise: ModuleType, rng: Random) -> object:
    """What shows ahead of each shot, to its left, behind it and to its right."""
    slots = [
        (x + rng.randint(-5, 5), rng.randint(40, 50), rng.randint(-400, 400)) for x in (45, 125)
    ]
    shots = [exercise.Shot(*slot, rng.choice([0, 1, 60])) for slot in slots]
    sprites = _darts(exercise)
    color_at = glimpse(lambda: exercise.draw_shots(shots, sprites), (170, 90))
    # It begins at any of the four, so that one reply cannot be right every time.
    quarter = rng.randrange(4)
    colors = [
        color_at(*_away((x, y), heading + 90 * (quarter + turn), 20))
        for x, y, heading in slots
        for turn in range(4)
    ]
    return [min(PAINTS, key=lambda name: math.dist(color, PAINTS[name])) for color in colors]


def lead(exercise: ModuleType, rng: Random) -> object:
    origin, speed = _anywhere(rng), rng.randint(5, 12)
    target = _away(origin, rng.randrange(360), rng.randint(50, 300))
    velocity = rng.randint(-2, 2), rng.randint(-2, 2)
    place = exercise.lead(origin, target, velocity=velocity, speed=speed)
    return [_roughly(number, tolerance=1) for number in place]


def inside_turn(exercise: ModuleType, rng: Random) -> object:
    place, heading, radius = _anywhere(rng), rng.randint(-180, 180), rng.randint(40, 300)
    side = heading + rng.choice([90, -90])
    # Near the rim of one circle, though never on it, and well away from the other.
    reach = radius + rng.choice([-1, 1]) * rng.randint(1, 15)
    target = _away(_away(place, side, radius), side + rng.randint(-120, 120), reach)
    return bool(exercise.inside_turn(*place, heading, target, radius=radius))


@cache
def _darts(exercise: ModuleType) -> arcade.SpriteList[arcade.Sprite]:
    """An answer keeps its sprites from case to case, as it does from frame to frame."""
    image = Image.new("RGBA", (60, 12), (*PAINTS["tail"], 255))
    image.paste((*PAINTS["nose"], 255), (30, 0, 60, 12))
    texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
    sprites.extend([arcade.Sprite(texture), arcade.Sprite(texture)])
    return sprites


def _anywhere(rng: Random) -> Point:
    return rng.randint(0, 640), rng.randint(0, 480)


def _away(origin: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)


def _roughly(number: float, tolerance: float) -> float:
    """Scale a number so that the grader's 1e-6 stands for twice the checks' tolerance."""
    return float(number) * 1e-6 / (2 * tolerance)


def _direction(heading: float) -> list[float]:
    """Headings a whole lap apart give the same pair, as do those within the checks' 0.001°."""
    return [_roughly(part, math.radians(0.001)) for part in _away((0, 0), heading, 1)]
