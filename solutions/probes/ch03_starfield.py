"""Chapter 3's probes: each tries one task on one random case. See docs/authors.md."""

from functools import cache
from itertools import product
from random import Random
from types import ModuleType
from typing import Any

import arcade

from arcade_dojo.checking import glimpse

# Each is a multiple of 7 or 13 quarters and 638 is not, so no star's life is a whole number of
# ticks, where floats could disagree about rounding up.
UNEVEN_SPEEDS = [1.75, 3.25, 3.5, 5.25, 6.5, 7, 8.75, 9.75, 10.5]
PICKS = 100  # enough that a fair answer misses a speed less than once in a hundred million cases


def whole_ticks(exercise: ModuleType, rng: Random) -> object:
    tick = 1 / rng.randint(10, 120)
    # These two never add up to a whole number of ticks, where floats could disagree.
    saved, wait = rng.choice([0.1, 0.4, 0.7]), rng.randint(0, 18) + rng.choice([0.05, 0.45])
    return [*map(float, exercise.whole_ticks(saved * tick, wait * tick, tick=tick))]


def spawn(exercise: ModuleType, rng: Random) -> object:
    field = _field(exercise, rng)
    was_free = [not star.alive for star in field.slots]
    field.spawn()
    # A new star's y depends on how the generator is used, so only its range is told.
    return [
        (star.x, star.y in range(2, 481) if free else star.y, star.speed) if star.alive else None
        for star, free in zip(field.slots, was_free, strict=True)
    ]


def move(exercise: ModuleType, rng: Random) -> object:
    field = _field(exercise, rng)
    field.move()
    return [(star.x, star.y, star.speed) if star.alive else None for star in field.slots]


def step(exercise: ModuleType, rng: Random) -> object:
    capacity, spawn_every, speed = rng.randint(1, 3), rng.randint(1, 5), rng.randint(80, 400) / 2
    field = exercise.Starfield(rng, capacity, spawn_every, speed)
    for _ in range(rng.randint(5, 12)):
        field.step()
    return field.ticks, sorted(x for x, _ in field.positions())


def pool_size(exercise: ModuleType, rng: Random) -> object:
    return exercise.pool_size(speed=rng.choice(UNEVEN_SPEEDS), spawn_every=rng.randint(1, 40))


def make_layers(exercise: ModuleType, rng: Random) -> object:
    distances = rng.sample([0.5, 1, 2, 3, 5], rng.randint(2, 3))
    layers = exercise.make_layers(rng, distances, rng.choice(UNEVEN_SPEEDS), rng.randint(20, 40))
    return [
        (float(each.speed), each.spawn_every, len(each.slots), each.rng is rng) for each in layers
    ]


def on_draw(exercise: ModuleType, rng: Random) -> object:
    """The lit pixels in one corner of the sky, which was grey before."""
    field = exercise.Starfield(rng, 4)
    for star in field.slots:
        star.x, star.y, star.alive = rng.randint(2, 20), rng.randint(2, 20), rng.random() < 0.7

    def draw() -> None:
        view = exercise.FieldView(field)
        view.show_panel = False
        view.on_draw()

    color_at = glimpse(draw, (24, 24), background=(99, 99, 99))
    pixels = ((x, y, color_at(x, y)) for x, y in product(range(24), repeat=2))
    return [(x, y, min(color) > 240) for x, y, color in pixels if _brightness(color) > 17]


def pick_speed(exercise: ModuleType, rng: Random) -> object:
    field = exercise.MixedStarfield(rng, 1, speed=rng.randint(2, 40) / 4)
    picked = {field.pick_speed() for _ in range(PICKS)}
    return sorted(map(float, picked)), field.speed


def fall(exercise: ModuleType, rng: Random) -> object:
    pictures = _pictures()[: rng.randint(2, 4)]
    stars: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True, capacity=2)
    for y in (rng.randint(0, 480), rng.randint(-8, -5) + 0.5):
        stars.append(arcade.Sprite(pictures[0], center_x=rng.randint(0, 640), center_y=y))
        stars[-1].change_y = -rng.randint(1, 4)
    exercise.fall(stars, pictures, rng)
    # Of a star that came back, only the rules are told: the generator may be used in any way.
    return [
        (0 <= star.center_x <= 640, star.center_y, star.change_y + pictures.index(star.texture))
        if star.center_y > 480
        else (star.center_x, star.center_y, star.change_y, pictures.index(star.texture))
        for star in stars
    ]


def _field(exercise: ModuleType, rng: Random) -> Any:
    """A small pool in which some slots are free, and some stars are near the left edge."""
    field = exercise.Starfield(rng, rng.randint(2, 5), speed=rng.randint(1, 16) / 2)
    for star in field.slots:
        star.alive = rng.random() < 0.7
        if star.alive:
            star.x = rng.randint(1, rng.choice([9, 630]))
            star.y, star.speed = rng.randint(2, 480), rng.randint(1, 16) / 2
        else:
            star.x, star.y, star.speed = -2, 1000, 99  # stale, as in the checks
    return field


def _brightness(color: tuple[int, ...]) -> float:
    """As the checks measure it, so that a sky which is dark enough for them is dark here."""
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


@cache
def _pictures() -> list[arcade.Texture]:
    return [arcade.Texture.create_empty(f"star {number}", (16, 16)) for number in range(4)]
