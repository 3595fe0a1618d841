"""Chapter 4: homing orbs. Two orbs float beside your ship, and their shots chase the enemy.

Play it with `dojo play 4`, and check it with `dojo check 4`. The tasks come first in this file.

A position is the centre of a thing, and y counts up from the bottom of the screen.
A heading is in degrees, anticlockwise: 0 is right, 90 is up, 180 is left and -90 is down.
Headings that differ by 360 are the same, so 270 is down too. A tick is 1/60 of a second.
"""

import math
import random
from dataclasses import dataclass

import arcade

from arcade_dojo.chapters.ch04_homing_orbs.arena import Arena
from arcade_dojo.chapters.ch04_homing_orbs.scenery import Scenery, pictures

WIDTH, HEIGHT = 640, 480
FULL_POWER = 10
ORB_SIDE, ORB_BELOW = 50, 30  # pixels from the ship's centre
BOB_HEIGHT = 15  # pixels each way
BOB_STEP = 2  # degrees a tick, so one bob (down and up again) takes 180 ticks
FIRE_EVERY = 6  # ticks
SHOT_SPEED = 6  # pixels a tick
TURN_RATE = 6  # degrees a tick
SHOT_LIFE = 180  # ticks. Without a limit, a shot that flies in circles would keep its slot for ever

Point = tuple[float, float]


def orb_places(x: float, y: float, power: int, bob: float) -> list[Point]:
    """Task 1: return where the orbs are, the left one first, for a ship at (x, y).

    Until `power` reaches FULL_POWER there are none, so the list is empty. Then there is one
    ORB_SIDE to each side of the ship. Both are ORB_BELOW below it, and then `bob` pixels lower.

    >>> orb_places(320, 100, power=10, bob=5)
    [(270, 65), (370, 65)]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 1
    return []


def bob_offset(tick: int) -> float:
    """Task 2: return how far the orbs have bobbed (floated up or down) after that many ticks.

    An angle starts at 0 and grows by BOB_STEP degrees a tick. The offset is BOB_HEIGHT times
    the sine of that angle. Do not round it.

    >>> [round(bob_offset(tick), 2) for tick in (0, 15, 45, 135)]
    [0.0, 7.5, 15.0, -15.0]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 2
    return 0.0


def nearest(origin: Point, points: list[Point]) -> int | None:
    """Task 3: return the index of the point that is nearest to `origin`, in a straight line.

    If several are equally near, choose the first. If there are no points, return None.
    Leave the list as it is.

    >>> nearest((0, 0), [(90, 0), (30, 40), (0, 70)])
    1
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 3
    return None


def aim(origin: Point, target: Point) -> float:
    """Task 4: return the heading, in degrees, that leads from `origin` straight to `target`.

    The target may lie in any direction. `math.atan2` will help.

    >>> aim((100, 100), (100, 300)), aim((100, 100), (50, 150))
    (90.0, 135.0)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 4
    return 90


def turn_toward(heading: float, target: float, max_turn: float) -> float:
    """Task 5: return `heading` after it has turned toward the heading `target`.

    Turn the short way round, by at most `max_turn` degrees, and never past the target. If it is
    exactly behind, you may turn either way. Both headings may be any number, such as -500 or 750.

    >>> turn_toward(90, 0, max_turn=6), turn_toward(90, 92, max_turn=6)
    (84, 92)
    >>> turn_toward(170, -170, max_turn=6)  # -170 is the same as 190
    176
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 5
    return target


def steer(
    x: float, y: float, heading: float, targets: list[Point], speed: float, max_turn: float
) -> tuple[float, float, float]:
    """Task 6: return a shot's x, y and heading after one tick.

    First turn toward the target that is nearest to the shot, by at most `max_turn` degrees.
    With no targets, keep the heading. Then move `speed` pixels along the new heading.

    >>> [round(n, 1) for n in steer(100, 100, 0, [(100, 300)], speed=10, max_turn=30)]
    [108.7, 105.0, 30]
    """
    # TODO: replace the 3-line stand-in below with your answer. Stuck? dojo hint 4 6
    # Arcade turns the step (speed, 0) to the heading, so for now every shot flies straight.
    step = arcade.Vec2(speed, 0).rotate(math.radians(heading))
    return x + step.x, y + step.y, heading


@dataclass
class Shot:
    """One slot of the pool."""

    x: float = 0
    y: float = 0
    heading: float = 90
    life: int = 0  # ticks left to fly. 0 means that the slot is free


def draw_shots(shots: list[Shot], sprites: arcade.SpriteList[arcade.Sprite]) -> None:
    """Task 7: draw each flying shot as a sprite that points along its heading.

    There is a sprite for each slot: `sprites[0]` for `shots[0]`, and so on. A free slot, whose
    `life` is 0, must not show. Set each sprite's `visible`, `position` and `angle`, and then
    draw the list once, in place of the white dots. At an angle of 0 the picture points right,
    and Arcade turns it clockwise.
    """
    # TODO: replace the 2-line stand-in below with your answer. Stuck? dojo hint 4 7
    dots = [(shot.x, shot.y) for shot in shots if shot.life > 0]
    arcade.draw_points(dots, arcade.color.WHITE, 5)


def lead(origin: Point, target: Point, velocity: Point, speed: float) -> Point:
    """Task 8 (optional): return where a straight shot from `origin` can meet a moving target.

    The target moves by `velocity` every tick. The shot leaves now and flies `speed` pixels a
    tick, and the target has at most two thirds of that speed. They may meet part of the way
    through a tick. Be right to within a pixel.

    >>> [round(n) for n in lead((0, 0), (0, 200), velocity=(3, 0), speed=5)]
    [150, 200]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 8
    return target


def inside_turn(x: float, y: float, heading: float, target: Point, radius: float) -> bool:
    """Task 9 (optional): return whether the target is inside either of a shot's turning circles.

    A shot at (x, y) that turns as sharply as it can flies in a circle of that `radius`. The
    circle's centre is one radius to the shot's left, or one to its right. For a target exactly
    on the circle, both answers are accepted.

    >>> inside_turn(0, 0, 90, (40, 0), radius=60), inside_turn(0, 0, 90, (0, 40), radius=60)
    (True, False)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 4 9
    return False


# The rest is the game that uses your functions. Read it when you are curious.

STRAIGHT_UP = 90  # the heading of a shot that has nothing to aim at
BRAKING = 3  # how many times slower a shot flies in a tight corner


class ShotPool:
    """The orbs' shots. Like the stars of chapter 3, they are made once and used many times.

    On each tick call `step`, and then `shoot` if the fire key is held. `targets` says where the
    living enemies are. To use up a shot that has hit one, set its `life` to 0.
    """

    def __init__(
        self,
        capacity: int = SHOT_LIFE // FIRE_EVERY,
        speed: float = SHOT_SPEED,
        max_turn: float = TURN_RATE,
    ) -> None:
        self.shots = [Shot() for _ in range(capacity)]
        self.speed, self.max_turn = speed, max_turn
        self.fired = 0
        self.wait = 0  # ticks until the next shot may leave

    def flying(self) -> list[Shot]:
        return [shot for shot in self.shots if shot.life > 0]

    def shoot(self, orbs: list[Point], targets: list[Point]) -> Shot | None:
        """Fire from the orb whose turn it is, if it is time and a slot is free."""
        free = [shot for shot in self.shots if shot.life == 0]
        if self.wait > 0 or not orbs or not free:
            return None
        shot, orb = free[0], orbs[self.fired % len(orbs)]
        index = nearest(orb, targets)
        shot.x, shot.y = orb
        shot.heading = STRAIGHT_UP if index is None else aim(orb, targets[index])
        shot.life = SHOT_LIFE
        self.fired += 1
        self.wait = FIRE_EVERY
        return shot

    def step(self, targets: list[Point]) -> None:
        self.wait = max(0, self.wait - 1)
        for shot in self.flying():
            speed = self.speed_of(shot, targets)
            shot.x, shot.y, shot.heading = steer(
                shot.x, shot.y, shot.heading, targets, speed, self.max_turn
            )
            shot.life -= 1

    def speed_of(self, shot: Shot, targets: list[Point]) -> float:
        return self.speed


class BrakingPool(ShotPool):
    """Its shots slow down for a tight corner, since a slower shot turns in a smaller circle."""

    def speed_of(self, shot: Shot, targets: list[Point]) -> float:
        index = nearest((shot.x, shot.y), targets)
        radius = self.speed / math.radians(self.max_turn)  # of its turning circle
        if index is not None and inside_turn(shot.x, shot.y, shot.heading, targets[index], radius):
            return self.speed / BRAKING
        return self.speed


WEAPONS = {
    arcade.key.KEY_1: "aimed",
    arcade.key.KEY_2: "homing",
    arcade.key.KEY_3: "leading",
    arcade.key.KEY_4: "braking",
}


class GameView(arcade.View):
    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.arena = Arena(rng, FULL_POWER)
        self.scenery = Scenery(rng)
        self.keys: set[int] = set()
        self.tick = 0
        self.sight: float = STRAIGHT_UP  # the heading of the dotted line
        self.choose("homing")
        self.shot_sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        picture = pictures("shot")[0]
        self.shot_sprites.extend([arcade.Sprite(picture) for _ in self.pool.shots])

    def choose(self, weapon: str) -> None:
        self.weapon, self.hits = weapon, 0
        # A shot that cannot turn is just an aimed shot.
        max_turn = 0 if weapon in ("aimed", "leading") else TURN_RATE
        self.pool = BrakingPool() if weapon == "braking" else ShotPool(max_turn=max_turn)

    def orbs(self) -> list[Point]:
        x, y = self.arena.ship.position
        return orb_places(x, y, self.arena.power, bob_offset(self.tick))

    def locked_on(self) -> Point | None:
        targets = self.arena.targets()
        index = nearest(self.arena.ship.position, targets)
        return None if index is None else targets[index]

    def on_draw(self) -> None:
        self.clear()
        self.scenery.draw_sky(self.tick)
        self.scenery.draw_sight(self.arena.ship.position, self.sight)
        self.scenery.draw_trails()
        self.arena.draw()
        self.scenery.draw_lock(self.locked_on())
        self.scenery.draw_orbs(self.orbs(), self.tick)
        draw_shots(self.pool.shots, self.shot_sprites)
        self.scenery.draw_panel(self.arena.power, self.weapon, self.hits, self.pool.fired)

    def on_fixed_update(self, delta_time: float) -> None:
        """One tick. Arcade calls this 60 times a second, however often it draws."""
        self.tick += 1
        # True counts as 1 and False as 0, so each of these is -1, 0 or 1.
        across = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        upward = (arcade.key.UP in self.keys) - (arcade.key.DOWN in self.keys)
        self.arena.step(across, upward)
        self.pool.step(self.arena.targets())
        for shot in self.pool.flying():
            if self.arena.strike((shot.x, shot.y)):
                shot.life = 0
                self.hits += 1
        if arcade.key.Z in self.keys:
            self.pool.shoot(self.orbs(), self.aiming_points())
        self.scenery.leave_trails([(shot.x, shot.y) for shot in self.pool.flying()])
        target = self.locked_on()
        wanted = STRAIGHT_UP if target is None else aim(self.arena.ship.position, target)
        self.sight = turn_toward(self.sight, wanted, TURN_RATE)

    def aiming_points(self) -> list[Point]:
        orbs = self.orbs()
        if self.weapon != "leading" or not orbs:
            return self.arena.targets()
        orb = orbs[self.pool.fired % len(orbs)]
        return [lead(orb, e.position, e.velocity, SHOT_SPEED) for e in self.arena.in_sight()]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.keys.add(symbol)
        if symbol in WEAPONS:
            self.choose(WEAPONS[symbol])
        elif symbol == arcade.key.ESCAPE:
            self.window.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.discard(symbol)


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen. The checks and the notebook start the game here too."""
    return GameView(rng)


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "Arcade Dojo 4: Homing orbs", antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
