"""Chapter 8's mountain road in four seasons: its tiles, and the views behind them."""

import math
import random
from dataclasses import dataclass

from studio.canvas import Canvas, grid, sheet

TILE, WIDTH = 32, 640
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8  # a tile's place in its row is the sum of its open sides


@dataclass(frozen=True)
class Season:
    """Each string is a ramp of colours. The sky's runs downward, and the rest from dark."""

    name: str
    sky: str
    cloud: str
    peak: str  # shaded rock, lit rock, shaded snow, lit snow
    ridge: str
    wood: str  # the near hills, and the light on their trees
    turf: str
    soil: str
    bloom: str
    sun: str


SEASONS = (
    Season("spring", "uvvqq", "qw", "556w", "6", "zx", "efgl", "abcd", "PRw", "lw"),
    Season("autumn", "45Rstl", "Rt", "445R", "5", "34", "mroy", "1abc", "roy", "or"),
    Season("night", "01NNn", "Nn", "2345", "2", "1N", "Nefg", "1234", "uvq", "6l"),
    Season("winter", "nu56Rt", "6w", "556w", "6", "5w", "56ww", "1234", "mrR", "tw"),
)


def earth(season: Season, sides: int) -> Canvas:
    edge, dark, body, light = season.soil
    tile = Canvas(TILE, TILE, body)
    for x, y, width in ((3, 4, 9), (19, 9, 10), (7, 17, 7), (20, 23, 8), (2, 26, 5)):
        tile.rect((x, y + 1, width, 4), dark, 1).rect((x, y, width - 1, 4), body, 1)
        tile.line([(x + 1, y), (x + width - 4, y)], light)
    for x, y in ((15, 3), (29, 18), (13, 28), (1, 13)):
        tile.dot(x, y, dark)
    if sides & LEFT:
        tile.rect((1, 0, 2, TILE), light).rect((0, 0, 1, TILE), edge)
    if sides & RIGHT:
        tile.rect((28, 0, 3, TILE), dark).rect((31, 0, 1, TILE), edge)
    if sides & DOWN:
        tile.rect((1, 28, 30, 3), dark).rect((0, 31, TILE, 1), edge)
    if sides & UP:
        shadow, shade, green, shine = season.turf
        for x in range(TILE):
            depth = (8, 9, 10, 11, 11, 10, 9, 8, 7, 7, 8, 9, 9, 8, 7, 7)[x % 16]
            for colour, height in ((dark, depth + 3), (shadow, depth + 1), (shade, depth)):
                tile.rect((x, 0, 1, height), colour)
            tile.rect((x, 0, 1, depth - 3), green).dot(x, 0, shadow)
            tile.dot(x, 1, shine if x % 8 < 5 else green)
        for side, x in ((LEFT, 0), (RIGHT, 31)):
            if sides & side:
                tile.rect((x, 0, 1, 10), shadow)
    for corner, x, y in (
        (UP | LEFT, 0, 0),
        (UP | RIGHT, 31, 0),
        (DOWN | LEFT, 0, 31),
        (DOWN | RIGHT, 31, 31),
    ):
        if sides & corner == corner:
            inner_x, inner_y = abs(x - 1), abs(y - 1)
            tile.dot(inner_x, inner_y, tile.at(inner_x, y))
            tile.dot(x, y, ".").dot(inner_x, y, ".").dot(x, inner_y, ".")
    return tile


def block() -> Canvas:
    tile = Canvas(TILE, TILE).slab((1, 1, 30, 30), "acds", 2, 3).rect((6, 6, 20, 18), "c")
    for y in (7, 13, 19):
        tile.rect((7, y, 19, 5), "d").line([(7, y), (14 + y % 7, y)], "s")
    for x, y in ((3, 3), (27, 3), (3, 24), (27, 24)):
        tile.put(grid("l5 5b"), x, y)
    return tile


def plants(season: Season) -> list[Canvas]:
    """Things that stand on the ground, with no outline, so that none looks solid."""
    turf, bloom = season.turf, season.bloom
    tuft = grid("...g..... g..g...g. .g.f..g.. .f.fg.f.g ..fff.ff. ..effffe.").swapped(
        "efg", turf[:3]
    )
    flower = grid(".RR.. RRwR. PRRP. .PP.. ..f.g g.ff. .ff.. ..f.. ..e..")
    flower = flower.swapped("efgPRw", turf[:3] + bloom)
    bush = Canvas(TILE, TILE)
    for box in ((7, 15, 17, 18), (0, 21, 15, 15), (16, 20, 16, 16)):
        bush.ball(box, turf[:3] + turf[2])
    for x, y in ((12, 20), (5, 26), (22, 25), (17, 18)):
        bush.put(grid("wR RP").swapped("PRw", bloom), x, y)
    return [
        Canvas(TILE, TILE).put(tuft, 4, 26).put(tuft.flipped(), 19, 26),
        Canvas(TILE, TILE).put(flower, 6, 23).put(flower.flipped(), 18, 25),
        bush,
        Canvas(TILE, TILE).ball((8, 24, 15, 13), "3456").put(tuft, 20, 26),
        Canvas(TILE, TILE).put(tuft, 10, 26).put(flower, 21, 23),
    ]


def land() -> Canvas:
    """Return a row for each season: 16 kinds of earth, a block and five plants."""
    rows = [[*(earth(each, n) for n in range(16)), block(), *plants(each)] for each in SEASONS]
    return sheet([tile for row in rows for tile in row], len(rows[0]))


def _sky(season: Season) -> Canvas:
    sky, band = Canvas(WIDTH, 480), 360 // len(season.sky)
    for number, colour in enumerate(season.sky):
        sky.rect((0, number * band, WIDTH, 480), colour)
        for above, thickness in ((4, 3), (9, 2), (15, 1)):
            sky.rect((0, number * band - above, WIDTH, thickness), colour)
    rng = random.Random(season.name)
    if season.name == "night":
        for _ in range(90):
            sky.dot(rng.randrange(WIDTH), rng.randrange(280), rng.choice("456w"))
    x, y, size = (420, 190, 92) if season.name == "autumn" else (500, 56, 52)
    sky.oval((x, y, size, size), season.sun[0]).oval(
        (x + 2, y + 2, size - 6, size - 6), season.sun[1]
    )
    for left, top, length in ((40, 96, 130), (270, 150, 96), (470, 104, 140), (150, 216, 80)):
        cloud = Canvas(length, 44)
        for x in range(0, length - 28, 13):
            size = 18 + round(20 * math.sin(math.pi * (x + 6) / (length - 16))) + rng.randint(-4, 4)
            cloud.oval((x, 44 - size * 3 // 4, size + 8, size), season.cloud[1])
        sky.put(cloud.bevel(season.cloud[1], season.cloud[1], season.cloud[0], 5), left, top)
    return sky


def _wave(x: int, *heights: float) -> int:
    """A wavy line that meets itself at the picture's edge."""
    turn = math.tau * x / WIDTH
    return round(sum(h * math.sin(turn * (2 + 3 * n) + n) for n, h in enumerate(heights)))


def _far(season: Season) -> Canvas:
    far = Canvas(WIDTH, 260)
    for x in range(WIDTH):
        away = abs(x - 300)
        top = 3 + x // 7 % 2 if away < 22 else round(4 + 235 * (1 - math.exp((22 - away) / 170)))
        snow = 58 + abs(x * 5 // 4 % 36 - 18) + _wave(x, 0, 0, 0, 5)
        ridge = 128 + _wave(x, 14, 8, 3, 2)
        for y in range(top, ridge):
            is_lit = x < 308 + y * 0.3 + 5 * math.sin(y / 7)
            far.dot(x, y, season.peak[2 * (y < snow) + is_lit])
        far.rect((x, ridge, 1, 260), season.ridge)
    return far


def _near(season: Season) -> Canvas:
    near, rng = Canvas(WIDTH, 170), random.Random(8)
    dark, light = season.wood
    for x in range(0, WIDTH, 16):
        height, foot = rng.randint(26, 50), 74 + _wave(x, 16, 5)
        for middle in (x, x + WIDTH) if rng.random() < 0.7 else ():
            for tier in range(3, -1, -1):
                top, half = foot - height + tier * height // 5, 5 + 2 * tier
                low = top + height // 3
                near.poly([(middle, top), (middle - half, low), (middle + half, low)], dark)
                near.line([(middle, top + 1), (middle - half + 1, low - 1)], light)
    for tier in range(4):  # a pagoda
        y, half = 14 + 14 * tier, 13 + 3 * tier
        near.rect((408 - half // 2, y, half + 1, 26), dark).rect((407, y + 7, 3, 4), light)
        eaves = [(408 - half - 3, y + 1), (408 - half, y + 5), (408 + half, y + 5)]
        near.poly([*eaves, (408 + half + 3, y + 1), (414, y + 1), (408, y - 3), (402, y + 1)], dark)
    near.rect((408, 0, 1, 14), dark)
    for x in range(WIDTH):
        near.rect((x, 66 + _wave(x, 16, 5), 1, 170), dark)
    return near


def view(season: Season) -> Canvas:
    """Return the sky, the far hills and the near hills, one under another."""
    return Canvas(WIDTH, 910).put(_sky(season)).put(_far(season), 0, 480).put(_near(season), 0, 740)


def tiled_map() -> dict[str, object]:
    """Return a small level on land.png, in the JSON format of the Tiled editor."""
    columns, rows = 40, 15
    heights = [2] * 9 + [4] * 4 + [2] * 9 + [3] * 5 + [5] * 4 + [2] * 9
    walls, greenery = [[0] * columns for _ in range(rows)], [[0] * columns for _ in range(rows)]
    for x, height in enumerate(heights):
        left, right = heights[max(0, x - 1)], heights[min(columns - 1, x + 1)]
        for y in range(height):
            walls[-1 - y][x] = (
                1 + UP * (y == height - 1) + RIGHT * (y >= right) + LEFT * (y >= left)
            )
        greenery[-1 - height][x] = 18 + x % 5 if x % 3 == 0 else 0
    walls[-7][16:19] = [17] * 3
    size = {"width": columns, "height": rows}
    tile = {"tilewidth": TILE, "tileheight": TILE}
    layer = {"type": "tilelayer", "x": 0, "y": 0, "opacity": 1, "visible": True, **size}
    tileset = {"name": "land", "firstgid": 1, "columns": 22, "tilecount": 88, **tile}
    picture = {"image": "land.png", "imagewidth": 22 * TILE, "imageheight": 4 * TILE}
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "nextlayerid": 3,
        "nextobjectid": 1,
        **size,
        **tile,
        "tilesets": [{**tileset, **picture, "margin": 0, "spacing": 0}],
        "layers": [
            {"id": number, "name": name, **layer, "data": [n for line in cells for n in line]}
            for number, name, cells in ((1, "Plants", greenery), (2, "Walls", walls))
        ],
    }
