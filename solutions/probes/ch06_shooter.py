"""Chapter 6's probes: each tries one task on one random case. See docs/authors.md."""

import math
from dataclasses import dataclass
from random import Random
from types import ModuleType

import arcade

from arcade_dojo.chapters.ch06_shooter.enemies import BEETLE, DRONE, MOTH, QUEEN, Enemy
from arcade_dojo.chapters.ch06_shooter.waves import Squad
from arcade_dojo.chapters.ch06_shooter.world import Ship
from arcade_dojo.checking import glimpse


def next_state(exercise: ModuleType, rng: Random) -> object:
    event = rng.choice(["start", "pause", "lose", "".join(rng.choices("bcdfg", k=5))])
    return [exercise.next_state(state, event) for state in ("title", "playing", "paused", "over")]


def arrivals(exercise: ModuleType, rng: Random) -> object:
    tick, squads = rng.randint(-20, 600), []
    for gap in rng.sample(range(1, 30), 4):
        # The tick is often a whole number of gaps from the start, though not always within count.
        start = tick - gap * rng.randint(-1, 5) - rng.choice([0, 0, 1])
        squads.append(Squad(max(0, start), rng.randint(1, 6), gap))
    given = list(squads)
    return [squads.index(squad) for squad in exercise.arrivals(given, tick)], given == squads


def touching(exercise: ModuleType, rng: Random) -> object:
    x, y, a, b = rng.randint(0, 640), rng.randint(0, 480), rng.randint(2, 44), rng.randint(2, 44)
    angle, apart = rng.uniform(0, math.tau), a + b + rng.choice([-1, 1]) * rng.uniform(0.3, 3)
    other = x + apart * math.cos(angle), y + apart * math.sin(angle), b
    return bool(exercise.touching((x, y, a), other))


def land_shots(exercise: ModuleType, rng: Random) -> object:
    # Every distance ends in 5 and no sum of two radii does, so no two rims exactly meet.
    kinds = rng.choices([DRONE, MOTH, BEETLE, QUEEN], k=3)
    enemies = [Enemy(kind, rng.randrange(0, 200, 10), 200, rng.randint(0, 3)) for kind in kinds]
    shots = [_Shot(rng.randrange(5, 200, 10), 200, rng.choice([0, 50, 50])) for _ in range(5)]
    destroyed = exercise.land_shots(list(shots), list(enemies))
    return {
        "destroyed": sorted(enemies.index(enemy) for enemy in destroyed),
        "health": [enemy.health for enemy in enemies],
        "life": [shot.life for shot in shots],
    }


def fan(exercise: ModuleType, rng: Random) -> object:
    return sorted(float(heading) % 360 for heading in exercise.fan(rng.randint(0, 40)))


def crash(exercise: ModuleType, rng: Random) -> object:
    ship = Ship(rng.randint(1, 5), rng.randint(0, 10), rng.choice([0, rng.randint(1, 120)]))
    return bool(exercise.crash(ship)), ship.lives, ship.power, ship.shield


def draw_meter(exercise: ModuleType, rng: Random) -> object:
    """Which part shows along the bar, and above and below it. An edge may be a pixel or two out."""
    left, bottom, width = rng.randrange(10, 50, 10), rng.randint(8, 20), rng.randrange(40, 130, 10)
    full = rng.choice([0.5, 16, 420])
    value = full * rng.randrange(-20, width + 30, 10) / width  # so every edge is at a ten
    box = arcade.LBWH(left, bottom, width, 12)
    color_at = glimpse(lambda: exercise.draw_meter(box, value, full), (200, 40))
    parts = {"full": exercise.METER_FULL, "empty": exercise.METER_EMPTY}
    points = [(x, bottom + 6) for x in range(5, 200, 10)]
    points += [(left + 5, bottom + up) for up in (-4, 3, 8, 15)]
    return [
        next((name for name in parts if math.dist(color_at(*at), parts[name][:3]) < 14), None)
        for at in points
    ]


def multiplier(exercise: ModuleType, rng: Random) -> object:
    now = rng.randint(200, 5000)
    kill_ticks = sorted(rng.choices(range(now - 160, now + 1), k=rng.randint(0, 20)))
    return exercise.multiplier(kill_ticks, now), kill_ticks


@dataclass(eq=False)
class _Shot:
    x: float
    y: float
    life: int
    heading: float = 90
