"""Chapter 1's probes: each tries one task on one random case. See docs/authors.md."""

import math
from functools import cache
from random import Random
from types import ModuleType

import arcade
from PIL import Image

from arcade_dojo.checking import glimpse

Color = tuple[int, int, int]
PAINTS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}


def frame_rect(exercise: ModuleType, rng: Random) -> object:
    corner = rng.randrange(500), rng.randrange(500)
    size = rng.randint(8, 64), rng.randint(8, 64)
    return [*map(float, exercise.frame_rect(*corner, *size, rng.randrange(5), rng.randrange(5)))]


def advance_frame(exercise: ModuleType, rng: Random) -> object:
    count, period = rng.randint(1, 6), rng.uniform(0.04, 2)
    # These two never add up to a whole number of periods, where floats could disagree.
    elapsed, wait = rng.choice([0.1, 0.4, 0.7]), rng.randint(0, 13) + rng.choice([0.05, 0.45])
    frame = rng.randrange(count)
    after = exercise.advance_frame(frame, elapsed * period, wait * period, count, period)
    return [*map(float, after)]


def walk(exercise: ModuleType, rng: Random) -> object:
    keys = {key for key in ("left", "right", "up", "down") if rng.random() < 0.4}
    x, y = rng.randint(0, 600), rng.randint(0, 480)
    after = exercise.walk(x, y, keys, 1 / rng.randint(2, 144))
    return [*map(float, after)], sorted(keys)


def keep_on_screen(exercise: ModuleType, rng: Random) -> object:
    place = rng.randint(-200, 1000), rng.randint(-200, 800)
    size = rng.randint(8, 64), rng.randint(8, 64)
    screen = rng.randint(300, 800), rng.randint(240, 700)
    return [*map(float, exercise.keep_on_screen(*place, *size, *screen))]


def cut_out(exercise: ModuleType, rng: Random) -> object:
    key, other = (_color(rng) for _ in range(2))
    sheet = _texture(rng.choices([key, other], k=9), width=3)
    image = exercise.cut_out(sheet, (rng.randrange(2), rng.randrange(2), 3, 3), key).image
    pixels = [image.getpixel((x, y)) for y in range(image.height) for x in range(image.width)]
    return image.size, [pixel if pixel[3] else "invisible" for pixel in pixels]


def touches(exercise: ModuleType, rng: Random) -> object:
    characters = []
    for _ in range(2):  # with these sizes, about half of the pairs overlap
        hit_box = 30, 30, 30 + rng.randint(4, 40), 30 + rng.randint(4, 40)
        x, y = rng.randint(0, 40), rng.randint(0, 40)
        characters.append(exercise.Character([[_blank_picture()]], hit_box, 1, x, y))
    return bool(characters[0].touches(characters[1]))


def draw_cast(exercise: ModuleType, rng: Random) -> object:
    """Three plain blocks that overlap: who shows in each one's middle, and where shadows lie."""
    feet = rng.sample(range(30, 60, 6), 3)
    cast = [
        exercise.Character([[block]], (9, 2, 31, 18), 1, rng.randint(10, 44), y + block.height)
        for block, y in zip(_blocks(), feet, strict=True)
    ]
    rects = [each.rect() for each in cast]
    color_at = glimpse(lambda: exercise.draw_cast(cast), (100, 120), background=(255, 255, 255))

    def seen(x: float, y: float) -> str:
        color = color_at(x, y)
        named = (name for name, paint in PAINTS.items() if math.dist(color, paint) < 14)
        return next(named, "shadow" if max(color) < 230 else "floor")

    # An answer may round a place, so no pixel at the edge of a block is looked at.
    points = [(each.x, y) for each in rects for y in (each.y, each.bottom + 3, each.bottom - 2)]
    return [
        seen(x, y)
        for x, y in points
        if all(min(abs(x - each.left), abs(x - each.right)) > 1 for each in rects)
    ]


def flip_book(exercise: ModuleType, rng: Random) -> object:
    pages = rng.sample(_pages(), rng.randint(2, 4))
    period = rng.randint(1, 24) / 8  # eighths are exact in binary, and whole in milliseconds
    keyframes = exercise.flip_book(list(pages), period).animation.keyframes
    return [(pages.index(each.texture), round(each.duration)) for each in keyframes]


def _color(rng: Random) -> Color:
    return rng.randrange(256), rng.randrange(256), rng.randrange(256)


def _texture(colors: list[Color], width: int) -> arcade.Texture:
    image = Image.new("RGBA", (width, len(colors) // width))
    image.putdata([(*color, 255) for color in colors])
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


@cache
def _blank_picture() -> arcade.Texture:
    return arcade.Texture.create_empty("blank", (100, 100))


@cache
def _blocks() -> list[arcade.Texture]:
    heights = zip(PAINTS.values(), (30, 42, 54), strict=True)
    return [_texture([paint] * 40 * height, width=40) for paint, height in heights]


@cache
def _pages() -> list[arcade.Texture]:
    return [_texture([(shade, 0, 0)], width=1) for shade in range(4)]
