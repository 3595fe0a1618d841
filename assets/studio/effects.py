"""Things that glow: orbs, shots, the power-up and the explosion."""

import math
import random

from PIL import Image

from studio.canvas import Canvas, grid
from studio.font import write
from studio.palette import PALETTE

CELL = 48


def _cell(figure: Canvas) -> Canvas:
    return Canvas(CELL, CELL).centre(figure)


def _glowing(cell: Canvas, colour: str, radius: float) -> Image.Image:
    """Put a halo behind the figure. Only its alpha varies, so it stays inside the palette."""
    image = Image.new("RGBA", (CELL, CELL))
    for y in range(CELL):
        for x in range(CELL):
            strength = max(0, 1 - math.hypot(x - 23.5, y - 23.5) / radius)
            image.putpixel((x, y), (*PALETTE[colour], min(255, math.ceil(strength * 8) ** 2 * 6)))
    image.alpha_composite(cell.image())
    return image


def orb(frame: int) -> Image.Image:
    swell = (0, 1, 2, 1)[frame]
    ball = Canvas(16, 16).oval((0, 0, 16, 16), "q").ball((1, 1, 14, 14), "uuvv")
    ball.ball((5 - swell, 5 - swell, 6 + 2 * swell, 6 + 2 * swell), "qqww").put(grid(".w w"), 3, 3)
    cell = _cell(ball)
    for angle in (frame * math.pi / 4, frame * math.pi / 4 + math.pi):
        x, y = round(22.5 + 11 * math.cos(angle)), round(22.5 + 11 * math.sin(angle))
        cell.put(grid(".q. qwq .q."), x, y)
    return _glowing(cell, "v", 15 + swell)


def capsule(frame: int) -> Image.Image:
    pill = Canvas(20, 14).rect((0, 0, 20, 14), "y", 6).bevel("y", "l", "d", 3)
    for x, y, _ in pill.pixels():
        if 0 <= x + y - (4, 14, 24, 99)[frame] < 3:
            pill.dot(x, y, "w")
    pill.rect((4, 1, 1, 12), "o").rect((15, 1, 1, 12), "o")
    pill.put(write("P", "m"), 7, 3).put(write("P", "m"), 8, 3)
    cell = _cell(pill.outlined("a"))
    if frame == 3:
        cell.put(grid("..l.. ..w.. lwwwl ..w.. ..l.."), 30, 15)
    return _glowing(cell, "y", 15)


def explosion(stage: int) -> Image.Image:
    rng = random.Random(3)
    cell = Canvas(CELL, CELL)

    def around(turn: float, radius: float) -> tuple[int, int]:
        angle = turn * math.tau
        return round(23.5 + radius * math.cos(angle)), round(23.5 + radius * math.sin(angle))

    if stage == 0:
        for colour, size in (("o", 15), ("y", 12), ("l", 10), ("w", 7)):
            cell.poly(
                [around(n / 16, size * (1, 0.5, 0.75, 0.5)[n % 4]) for n in range(16)], colour
            )
        return cell.image()
    reach, size, ramp = ((9, 14, "royl"), (13, 15, "mroy"), (16, 10, "3445"))[stage - 1]
    for puff in range(9):
        x, y = around((puff + rng.random() * 0.5) / 9, reach * rng.uniform(0.85, 1.1))
        width = round(size * rng.uniform(0.7, 1.1))
        cell.ball((x - width // 2, y - width // 2, width, width), ramp)
        x, y = around((puff + 0.7) / 9, (18, 20, 21)[stage - 1])
        cell.rect((x, y, 1 + (stage < 3), 1 + (stage < 3)), "lyo"[stage - 1])
    if stage == 3:
        cell.oval((10, 10, 28, 28), ".")
        for ember in range(7):
            cell.put(grid(".o. oyr .r."), *around(ember / 7, rng.uniform(6, 15)))
    elif stage == 1:
        cell.ball((15, 15, 18, 18), "ylww")
    elif stage == 2:
        cell.ball((15, 17, 12, 12), "oyl").ball((23, 20, 10, 10), "oyl")
    return cell.image()


def comet(frame: int) -> Image.Image:
    shot = Canvas(22, 10)
    for colour, tail, inset in (("u", 0, 1), ("v", 5, 2), ("q", 10, 3)):
        start = tail + (0, 2, 1, 3)[frame]
        shot.poly([(start, 4), (16, inset), (16, 9 - inset), (start, 5)], colour)
    shot.oval((14, 1, 8, 8), "v").oval((15, 2, 6, 6), "q").oval((16, 3, 4, 4), "w")
    shot.dot(9 - frame * 2, 1, "q").dot(9 - (frame + 2) % 4 * 2, 8, "v")
    return _cell(shot).image()


def bolt(frame: int) -> Image.Image:
    half = grid("..w .qw vqw vqw vqw vqw uvw uvq .vq .uq .uv ..v ..u ..u")
    shot = half.swapped("qv", ("qv", "wq", "qv", "vu")[frame]).mirrored()
    return _cell(shot.dot((0, 5, 5, 0)[frame], 10 + frame, "q")).image()


def bullet(frame: int) -> Image.Image:
    ball = Canvas(10, 10).oval((0, 0, 10, 10), "P")
    inset = (3, 2, 1, 2)[frame]
    ball.oval((inset, inset, 10 - 2 * inset, 10 - 2 * inset), "R")
    core = (4, 3, 3, 4)[frame]
    ball.oval((core, core, 10 - 2 * core, 10 - 2 * core), "w")
    return _cell(ball.outlined("m")).image()
