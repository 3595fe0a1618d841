"""Chapter 8's probes. Like the checks, they use the course's speeds, whatever the file has."""

from random import Random
from typing import Any

USUAL = {"GRAVITY": 1600, "JUMP_SPEED": 600, "TAP_SPEED": 250, "GRACE_TIME": 0.1}


def _usual(exercise: Any) -> Any:
    vars(exercise).update(USUAL, BEETLE_SPEED=50)
    return exercise


def _bodies() -> Any:
    # Imported late, because a given module can be found only once a game's path is chosen.
    from arcade_dojo.chapters.ch08_platformer import bodies

    return bodies


def find_tiles(exercise: Any, rng: Random) -> list[object]:
    rows = ["".join(rng.choices("..#o", k=rng.randint(2, 7))) for _ in range(rng.randint(2, 5))]
    found = exercise.find_tiles(rows, rng.choice("#o"))
    return [sorted([float(column), float(row)] for column, row in found), rows]


def fall(exercise: Any, rng: Random) -> list[float]:
    distance, speed = _usual(exercise).fall(rng.randint(-700, 900), rng.uniform(0.005, 0.1))
    return [float(distance), float(speed)]


def move(exercise: Any, rng: Random) -> list[object]:
    """The body starts inside one free tile, among neighbours that may be walls."""
    column, row = rng.randint(1, 40), rng.randint(1, 20)
    around = [(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    walls = {tile for tile in around if rng.random() < 0.6}
    body = _bodies().Body(32 * column + rng.uniform(1, 5), 32 * row + rng.uniform(0.5, 1.5))
    body.width, body.height = rng.choice([(20, 30), (26, 20)])
    across, upright = exercise.move(body, rng.uniform(-16, 16), rng.uniform(-16, 16), walls)
    return [float(body.x), float(body.y), bool(across), bool(upright)]


def jump(exercise: Any, rng: Random) -> list[object]:
    found: list[object] = []
    for _ in range(4):
        hero = _bodies().Hero(0, 0)
        hero.on_ground, hero.grace = rng.random() < 0.3, rng.choice([0, rng.uniform(0, 0.1)])
        hero.vy = 0 if hero.on_ground else rng.randint(-400, 590)
        pressed, held = rng.random() < 0.6, rng.random() < 0.5
        started = _usual(exercise).jump(hero, pressed, held, rng.uniform(0.005, 0.04))
        found += [bool(started), float(hero.vy), float(max(hero.grace, 0))]
    return found


def follow(exercise: Any, rng: Random) -> float:
    view, level = rng.choice([480, 640]), 32 * rng.randint(12, 70)
    camera = rng.uniform(200, level - 100)
    target = camera + rng.uniform(-150, 150)
    return float(exercise.follow(camera, target, rng.randint(10, 80), view, level))


def beetle(exercise: Any, rng: Random) -> list[object]:
    """Its first step, and its way well after a turn, since right answers turn a step apart."""
    row = rng.randint(0, 9)
    walls = {(column, row) for column in range(2, 7)}
    if rng.random() < 0.5:
        walls |= {(1, row), (7, row), (1, row + 1), (7, row + 1)}
    y, facing, gap = 32 * (row + 1), rng.choice([-1, 1]), rng.randint(15, 25)
    walker = _usual(exercise).Beetle(64 + gap if facing < 0 else 198 - gap, y)
    walker.facing = facing
    walker.update(rng.uniform(0.01, 0.1), walls)
    found: list[object] = [float(walker.x)]
    for _ in range(30):
        before = walker.x
        walker.update(1 / 30, walls)
    found += [float(walker.x - before), float(walker.y), float(walker.facing)]
    for _ in range(3):
        hero = _bodies().Hero(walker.x + 3, y + rng.uniform(1, 19))
        hero.last_y = max(y, hero.y + rng.uniform(-8, 15))
        hero.vy = 60 * (hero.y - hero.last_y)
        found.append(bool(walker.is_stomped_by(hero)))
    return found


def collect(exercise: Any, rng: Random) -> list[object]:
    count = rng.randint(1, 4)
    progress = exercise.Progress(count, level=rng.randrange(count), coins=rng.randint(0, 50))
    coins = {(column, row) for column in range(4) for row in range(4) if rng.random() < 0.5}
    column = rng.randint(1, 3)
    hero = _bodies().Hero(rng.uniform(33, 90), rng.uniform(33, 60))
    exercise.collect(progress, hero, coins, {(column, 1), (column, 2)})
    return [
        sorted(map(list, coins)),
        float(progress.coins),
        float(progress.level),
        bool(progress.won),
    ]
