"""Chapter 1's room: tatami in the middle, a kitchen along the wall, lanterns over both."""

import random

from studio import props
from studio.canvas import Canvas, grid, part

FLOOR_TOP = 104
MAT = 68  # A tatami mat is one of these wide and two long.
MATS_LEFT, MATS_TOP = 48, 156
# Each mat's column and row, and whether it lies across.
MATS = (
    *((column, 0, True) for column in (0, 2, 4, 6)),
    *((column, 3, True) for column in (0, 2, 4, 6)),
    *((column, row, True) for column in (1, 3, 5) for row in (1, 2)),
    (0, 1, False),
    (7, 1, False),
)
# The character for "the way", as in dojo.
THE_WAY = """
    .1....1...1..
    ..1....1.1...
    ....111111111
    ........1....
    111...11111..
    ..1...1...1..
    ..1...11111..
    ..1...1...1..
    ..1...11111..
    ..1...1...1..
    ..1...11111..
    .1.11........
    1....11111111
"""


def _boards(room: Canvas) -> None:
    rng = random.Random(1)
    room.rect((0, FLOOR_TOP, 640, 480), "c")
    for y in range(FLOOR_TOP, 480, 13):
        room.rect((0, y, 640, 1), "b")
        for x in range(-rng.randrange(120), 640, 136):
            room.rect((x, y, 1, 13), "b").rect((x + 2, y + 1, rng.randrange(20, 70), 1), "d")
            room.dot(x + 4, y + 4, "b").dot(x + 4, y + 9, "b")
            room.rect((x + rng.randrange(30, 100), y + rng.randrange(4, 10), 14, 1), "b")


def _mat(across: bool) -> Canvas:
    mat = Canvas(MAT * 2, MAT, "j")
    for y in range(5, MAT - 3, 4):
        mat.rect((0, y, MAT * 2, 1), "i")
    mat.rect((0, 0, 1, MAT), "h").rect((0, 0, MAT * 2, 2), "f").rect((0, MAT - 2, MAT * 2, 2), "f")
    for x in range(4, MAT * 2, 8):
        mat.rect((x, 0, 2, 1), "i").rect((x, MAT - 1, 2, 1), "i")
    return mat if across else mat.turned()


def _tatami(room: Canvas) -> None:
    floor = Canvas(MAT * 8, MAT * 4)
    for column, row, across in MATS:
        floor.put(_mat(across), column * MAT, row * MAT)
    # Lantern light pools in the middle. Its edge follows the weave, so it needs no dithering.
    lit, dim = floor.swapped("ij", "jk"), floor.swapped("ij", "hi")
    for x, y, _ in floor.pixels():
        reach = ((x - 272 + (y // 2 % 2) * 10 - 5) / 272) ** 2 + ((y - 110) / 170) ** 2
        if not 0.55 < reach < 1.2:
            floor.dot(x, y, (lit if reach < 1 else dim).at(x, y))
    room.slab((MATS_LEFT - 4, MATS_TOP - 4, MAT * 8 + 8, MAT * 4 + 11), "abds", 0, 3)
    room.put(floor.outlined("b"), MATS_LEFT - 1, MATS_TOP - 1)


def _window() -> Canvas:
    view = Canvas(88, 62, "n").rect((0, 0, 88, 12), "2").rect((0, 14, 88, 2), "2")
    view.ball((58, 6, 18, 18), "yllw")
    view.poly([(0, 54), (18, 42), (30, 27), (39, 27), (52, 42), (80, 56)], "4")
    view.poly([(24, 35), (30, 27), (39, 27), (45, 35), (39, 33), (35, 37), (30, 33)], "6")
    for x, y in ((8, 8), (22, 18), (42, 7), (80, 32), (11, 29), (52, 23)):
        view.dot(x, y, "q")
    for x in range(-6, 88, 13):
        view.oval((x, 48 + x % 5, 20, 22), "e")
    return view


def _screen() -> Canvas:
    paper = Canvas(46, 62, "s").rect((0, 8, 46, 46), "t")
    for x in range(0, 46, 11):
        paper.rect((x, 0, 1, 62), "c")
    for y in range(0, 54, 13):
        paper.rect((0, y, 46, 1), "c")
    return paper.rect((0, 53, 46, 9), "c").rect((44, 0, 2, 62), "b").rect((0, 0, 2, 62), "b")


def _wall(room: Canvas) -> None:
    room.rect((0, 28, 640, 76), "c").rect((0, 86, 640, 18), "b").rect((0, 85, 640, 1), "a")
    for x in (213, 427):
        room.oval((x - 52, 10, 104, 75), "d").oval((x - 28, 30, 56, 52), "s")
    for x in range(0, 640, 12):
        room.rect((x, 86, 1, 18), "a")
    room.rect((228, 34, 184, 70), "a").put(_window(), 276, 38)
    room.put(_screen(), 230, 38).put(_screen(), 364, 38).slab((228, 100, 184, 4), "acds")
    room.shade(Canvas(640, 8, "1"), 0, 32).shade(Canvas(640, 6, "1"), 0, FLOOR_TOP)
    for x in (0, 158, 472, 630):
        room.slab((x, 28, 10, 79), "1abc")
    room.rect((0, 0, 640, 28), "1").slab((0, 29, 640, 6), "1abc")
    for x in (184, 429):
        room.rect((x + 13, 34, 2, 8), "1").put(props.lantern(), x, 41)
    scroll = Canvas(36, 54).rect((1, 0, 34, 54), "e").rect((3, 6, 30, 42), "t")
    scroll.put(grid(THE_WAY).scaled(2), 5, 11).rect((27, 42, 3, 3), "r")
    room.stand(scroll.rect((0, 0, 36, 2), "d").rect((0, 52, 36, 2), "d").outlined(), 536, 39)
    for x in (494, 506, 518, 590, 602, 614):
        food = part(props.RADISH) if x < 540 else part(f"{props.PERSIMMON} ..a " * 3)
        room.rect((x + 3, 36, 1, 10), "a").stand(food, x, 44 + x % 8)
    room.stand(props.shelf(), 16, 40)


def picture() -> Canvas:
    room = Canvas(640, 480, "1")
    _boards(room)
    _wall(room)
    _tatami(room)
    for x in (0, 634):
        room.slab((x, 106, 6, 380), "1abc")
    room.shade(Canvas(640, 12, "1"), 0, 468).slab((0, 474, 640, 8), "1abc")
    sandals = Canvas(16, 12).put(part(props.SANDAL)).put(part(props.SANDAL), 8, 1)
    for prop, x, y in (
        (props.stove(), 18, 72),
        (props.barrel("nuuv"), 140, 94),
        (props.jar(22, "abcds"), 180, 100),
        (props.counter(), 488, 94),
        (props.barrel("6www"), 446, 92),
        (props.bonsai(), 396, 78),
        (props.jar(28, "2nuvq"), 9, 160),
        (props.jar(20, "abcds"), 12, 190),
        (props.floor_lamp(), 10, 300),
        (props.floor_lamp(), 602, 230),
        (props.cushion("1mro"), 112, 416),
        (props.tea_table(), 26, 398),
        (props.cushion("1nuv"), 574, 330),
        (part(props.CAT), 579, 335),
        (props.rice_bale(), 538, 442),
        (props.rice_bale(), 584, 442),
        (props.rice_bale(), 562, 424),
        (props.jar(24, "1efgl"), 602, 398),
        (sandals, 312, 444),
    ):
        room.stand(prop, x, y)
    return room
