"""Stars, a nebula and a planet."""

import math
import random

from studio.canvas import Canvas, grid

STARS = (
    ".5. 5w5 .5.",
    "...u... ...v... ..uqu.. uvqwqvu ..uqu.. ...v... ...u...",
    """.....d..... .....y..... .....y..... ...d.l.d... ....lwl.... dyylwwwlyyd
       ....lwl.... ...d.l.d... .....y..... .....y..... .....d.....""",
    """.......u....... .......v....... .......v....... ...u...q...u... ....v.uqu.v....
       .....vqwqv..... ....uqwwwqu.... uvvqqwwwwwqqvvu ....uqwwwqu.... .....vqwqv.....
       ....v.uqu.v.... ...u...q...u... .......v....... .......v....... .......u.......""",
)


def stars() -> list[Canvas]:
    return [Canvas(16, 16).centre(grid(star)) for star in STARS]


class _Noise:
    """Smooth random values between -1 and 1, which repeat when u or v grows by 1."""

    def __init__(self, rng: random.Random, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.values = [[rng.uniform(-1, 1) for _ in range(columns)] for _ in range(rows)]

    def at(self, u: float, v: float) -> float:
        column, across = divmod(u * self.columns, 1)
        row, down = divmod(v * self.rows, 1)
        across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
        left, right = int(column) % self.columns, int(column + 1) % self.columns
        above, below = self.values[int(row) % self.rows], self.values[int(row + 1) % self.rows]
        top = above[left] + (above[right] - above[left]) * across
        bottom = below[left] + (below[right] - below[left]) * across
        return top + (bottom - top) * down


def nebula() -> Canvas:
    """Return two rivers of cloud that tile both ways. There are no stars: those must move."""
    rng = random.Random(8)
    swirl = _Noise(rng, 4, 3)
    octaves = [(_Noise(rng, 4 * n, 3 * n), n**-0.75) for n in (2, 4, 8, 16)]
    sky = Canvas(320, 240)
    for y in range(sky.height):
        for x in range(sky.width):
            u, v = x / sky.width, y / sky.height
            bend = swirl.at(u, v) * 0.09
            # Folding the noise at zero gives round billows with sharp creases between them.
            billow = sum(abs(noise.at(u + bend, v)) * weight for noise, weight in octaves)
            river = math.cos(math.tau * (u + v + bend))
            density = billow + 0.6 * abs(river) ** 1.5
            ramp, levels = ("012V", (0.55, 0.88, 1.14)) if river > 0 else ("01N", (0.68, 1.02))
            sky.dot(x, y, ramp[sum(density > level for level in levels)])
    return sky.scaled(2)


def planet() -> Canvas:
    globe, behind, before = Canvas(96, 96), Canvas(96, 96), Canvas(96, 96)
    bands = ("3psstl", "2pmdoy", "3psstl", "2pmroo", "2pmdoy", "3pdstt", "2pmroo")
    cos, sin = math.cos(0.38), math.sin(0.38)
    for y in range(96):
        for x in range(96):
            dx, dy = x - 47.5, y - 47.5
            along, down = dx * cos - dy * sin, dx * sin + dy * cos
            if (depth := 27**2 - dx * dx - dy * dy) > 0:
                height = math.sqrt(depth)
                light = (-0.55 * dx - 0.5 * dy + 0.67 * height) / 27
                latitude = down - height * 0.28 + math.sin(along / 3.5) * 0.8
                ramp = bands[int((latitude + 35) / 5.5) % len(bands)]
                globe.dot(x, y, ramp[sum(light > step for step in (-0.1, 0.2, 0.42, 0.62, 0.92))])
            radius = math.hypot(along, down / 0.3)
            if 34 < radius < 48:
                stripe = sum(radius > edge for edge in (37, 41, 43))
                ramp = "34n4" if down < 0 and 0 < along < 33 else "vqn6" if along < 18 else "uvn5"
                (before if down > 0 else behind).dot(x, y, ramp[stripe])
    globe.shade(before, 0, 3)
    return Canvas(96, 96).centre(behind.put(globe).put(before).outlined())
