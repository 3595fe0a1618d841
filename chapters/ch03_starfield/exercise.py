"""Chapter 3: starfield scroll. The ship stays where it is, and a sky of reused stars flies past.

Play it with `dojo play 3`, and check it with `dojo check 3`. The tasks come first in this file.

On the screen, y counts up from the bottom. A star's (x, y) is its top-left corner.
Speeds are in pixels a tick, and a tick is a sixtieth of a second.
"""

import math
import random
from dataclasses import dataclass

import arcade

from arcade_dojo.chapters.ch03_starfield.cockpit import Cockpit, PoolMeter, open_scene
from arcade_dojo.chapters.ch03_starfield.scenery import Backdrop, LayerPainter, Ship, star_pictures

WIDTH, HEIGHT = 640, 480
STAR_SIZE = 2
START_X = WIDTH - STAR_SIZE  # 638: a new star just touches the right edge
TICK = 1 / 60  # seconds
MAX_TICKS = 15  # in one frame. Running more would make the next frame late too.


def whole_ticks(saved: float, delta_time: float, tick: float) -> tuple[int, float]:
    """Task 1: return how many ticks to run now, and the seconds to save for the next frame.

    `saved` seconds were left over from the last frame, and now `delta_time` more have passed.
    Run a tick for each whole `tick` seconds in the two together, and save what is left.
    Never run more than MAX_TICKS: forget the extra ticks, and still save only the remainder.

    >>> whole_ticks(0.125, 0.5, tick=0.25)
    (2, 0.125)
    >>> whole_ticks(0.125, 100, tick=0.25)
    (15, 0.125)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 1
    return 1, 0.0


@dataclass
class Star:
    """One slot of the pool. While `alive` is False the slot is free, and its numbers are old."""

    x: float = 0
    y: float = 0
    speed: float = 0
    alive: bool = False


class Starfield:
    """Stars that enter on the right and leave on the left, in a pool that never changes size."""

    def __init__(
        self, rng: random.Random, capacity: int = 50, spawn_every: int = 15, speed: float = 4
    ) -> None:
        self.rng, self.spawn_every, self.speed = rng, spawn_every, speed
        self.slots = [Star() for _ in range(capacity)]
        self.ticks = 0

    def spawn(self) -> None:
        """Task 2: start a new star in the first free slot of `self.slots`, if there is one.

        It starts at x = START_X, with the speed that `self.pick_speed()` gives. Its y is a
        whole number from STAR_SIZE to HEIGHT, both included, chosen at random by `self.rng`.
        If every slot is taken, do nothing.
        """
        # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 2
        pass

    def move(self) -> None:
        """Task 3: move every live star left by its own `speed`, and retire those that are done.

        A star is done when that move takes its x to 0 or less. It is then no longer alive,
        but it stays in its place in `self.slots`, ready to be used again.
        """
        # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 3
        pass

    def step(self) -> None:
        """Task 4: run one tick. Count it in `self.ticks`, move the stars, and then perhaps spawn.

        Spawn once in every `self.spawn_every` ticks: for 15, on ticks 15, 30, 45 and so on.

        >>> field = Starfield(random.Random(), spawn_every=2)
        >>> for _ in range(4):
        ...     field.step()
        ...     print(field.ticks, [x for x, y in field.positions()])
        1 []
        2 [638]
        3 [634]
        4 [630, 638]
        """
        # TODO: replace the 2-line stand-in below with your answer. Stuck? dojo hint 3 4
        self.spawn()
        self.move()

    def pick_speed(self) -> float:
        """The speed for a new star. Here they are all alike; task 8 changes that."""
        return self.speed

    def positions(self) -> list[tuple[float, float]]:
        """The top-left corner of each live star."""
        return [(star.x, star.y) for star in self.slots if star.alive]


def pool_size(speed: float, spawn_every: int) -> int:
    """Task 5: return the smallest capacity with which a Starfield never has to skip a star.

    A star lives until it has moved START_X pixels, at `speed` pixels a tick, and a new one
    is born every `spawn_every` ticks. A slot that is freed on a tick can be filled on that tick.

    >>> pool_size(speed=4, spawn_every=15)
    11
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 5
    return 50


def make_layers(
    rng: random.Random, distances: list[float], speed: float, spawn_every: int
) -> list[Starfield]:
    """Task 6: return a new Starfield for each of the distances, in the same order.

    Stars at distance 1 move at `speed`, and stars twice as far away move half as fast.
    Every layer uses `rng` and `spawn_every`, and has exactly the capacity that it needs.

    >>> [layer.speed for layer in make_layers(random.Random(), [4, 2, 1], 6, spawn_every=15)]
    [1.5, 3.0, 6.0]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 6
    return [Starfield(rng)]


class Scene(Cockpit):
    """An `arcade.View` that runs in whole ticks. Cockpit gives it the keys and the help line."""

    def __init__(self) -> None:
        super().__init__()
        self.saved = 0.0

    def on_update(self, delta_time: float) -> None:
        # The throttle (the ship's speed control) changes how fast time passes. No star knows of it.
        ticks, self.saved = whole_ticks(self.saved, delta_time * self.throttle(), TICK)
        for _ in range(ticks):
            self.step()

    def step(self) -> None:
        raise NotImplementedError


class FieldView(Scene):
    """Scenes 2 and 3: one field, white on black."""

    def __init__(self, field: Starfield) -> None:
        super().__init__()
        self.field = field
        self.meter = PoolMeter()

    def on_draw(self) -> None:
        """Task 7: clear the screen, and then draw each of `self.field.positions()`.

        A star is a white square, STAR_SIZE pixels wide, whose top-left corner is its position.
        `arcade.draw_points(points, color, size)` draws a whole list of squares in one call,
        each with its centre on its point. White is `arcade.color.WHITE`.
        Keep the last line, which draws the help and the pool's slots.
        """
        # TODO: replace the 3-line stand-in below with your answer. Stuck? dojo hint 3 7
        self.clear()
        for x, y in self.field.positions():
            arcade.draw_circle_outline(x, y, 6, arcade.color.SILVER, 2)
        self.draw_panel()  # keep this line

    def draw_panel(self) -> None:
        super().draw_panel()
        if self.show_panel:
            needed = pool_size(self.field.speed, self.field.spawn_every)
            self.meter.draw([star.alive for star in self.field.slots], needed)

    def step(self) -> None:
        self.field.step()


class MixedStarfield(Starfield):
    """A Starfield in every way, except that some of its stars are faster than others."""

    def pick_speed(self) -> float:
        """Task 8 (optional): return the speed for one new star, chosen at random by `self.rng`.

        Of every ten stars, on average, five move at `self.speed`, three at twice that speed,
        and two at three times that speed.
        """
        # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 8
        return self.speed


def fall(
    stars: arcade.SpriteList[arcade.Sprite], pictures: list[arcade.Texture], rng: random.Random
) -> None:
    """Task 9 (optional): run one tick of a sky whose stars are sprites, and scroll downwards.

    Add each star's `change_y`, which is negative, to its `center_y`. If its `center_y` is then
    below -8 it is out of sight, so use the same sprite again: put its centre at y = HEIGHT + 8,
    and let `rng` choose an x from 0 to WIDTH and one of the `pictures` for its `texture`.
    Bigger is nearer: with picture 0 its `change_y` is -1, with picture 1 it is -2, and so on.
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 3 9
    pass


# The rest is the game that uses your functions. Read it when you are curious.

DISTANCES: list[float] = [16, 10, 6, 3, 1.8, 1]  # far to near, which is the order to draw them in
NEAR_SPEED = 6  # pixels a tick, at distance 1
PLANET_SPEED = 0.25  # so it is at distance 24
FALLING_STARS = 90
# How common each picture is at the start. Slow stars stay longer, so speeds 1, 2, 3 and 4
# are seen in these proportions: 12 divided by the speed.
PICTURE_WEIGHTS = [12, 6, 4, 3]


class VoyageView(Scene):
    """Scene 1: layers of stars in front of a planet and a nebula (a cloud in space)."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.layers = make_layers(rng, DISTANCES, NEAR_SPEED, spawn_every=16)
        for layer in self.layers:
            # Let a star cross the screen before anyone looks, or the sky would start empty.
            for _ in range(math.ceil(START_X / layer.speed)):
                layer.step()
        self.backdrop, self.painter, self.ship = Backdrop(), LayerPainter(), Ship.from_the_side()

    def step(self) -> None:
        self.backdrop.scroll(across=-PLANET_SPEED, upward=0)
        for layer in self.layers:
            layer.step()

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.ship.fly(0, self.axis(arcade.key.DOWN, arcade.key.UP), delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.backdrop.draw()
        for layer in self.layers:
            self.painter.draw(layer.positions(), layer.speed, streaks=self.throttle() > 1)
        self.ship.draw()
        self.draw_panel()


class FallingView(Scene):
    """Scene 4: the same trick with sprites, turned on its side."""

    slower, faster = arcade.key.DOWN, arcade.key.UP

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.rng, self.pictures = rng, star_pictures()
        self.stars: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        for number in rng.choices(range(len(self.pictures)), PICTURE_WEIGHTS, k=FALLING_STARS):
            star = arcade.Sprite(self.pictures[number])
            star.position = rng.randint(0, WIDTH), rng.randint(0, HEIGHT)
            star.change_y = -(number + 1)
            self.stars.append(star)
        self.backdrop, self.ship = Backdrop(), Ship.from_above()

    def step(self) -> None:
        self.backdrop.scroll(across=0, upward=-PLANET_SPEED)
        fall(self.stars, self.pictures, self.rng)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.ship.fly(self.axis(arcade.key.LEFT, arcade.key.RIGHT), 0, delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.backdrop.draw()
        self.stars.draw(pixelated=True)
        self.ship.draw()
        self.draw_panel()


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen. The checks and the notebook start the game here too."""
    arcade.load_font(":resources:fonts/ttf/Kenney/Kenney_Mini_Square.ttf")
    return open_scene(
        {
            arcade.key.KEY_1: lambda: VoyageView(rng),
            arcade.key.KEY_2: lambda: FieldView(Starfield(rng)),
            arcade.key.KEY_3: lambda: FieldView(MixedStarfield(rng)),
            arcade.key.KEY_4: lambda: FallingView(rng),
        },
        arcade.key.KEY_1,
    )


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "Arcade Dojo 3: Starfield scroll", antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
