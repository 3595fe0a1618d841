"""Chapter 8: a platformer. Run and jump along the mountain road, to the gate at the top.

Play it with `dojo play 8`, and check it with `dojo check 8`. The tasks come first in this file.

A body is a box. Its `x` is its left edge and its `y` is its bottom edge, and y counts up. A tile is
a pair `(column, row)`, and is TILE pixels wide and tall. Times are in seconds, and speeds are in
pixels a second. `Body`, `touching` and `tile_at` are in given/bodies.py.
"""

import math
import random
import textwrap
from dataclasses import dataclass

import arcade

from arcade_dojo.chapters.ch08_platformer.bodies import (
    TILE,
    Body,
    Enemy,
    Hero,
    Tile,
    overlap,
    standing_in,
    tile_at,
    touching,
)
from arcade_dojo.chapters.ch08_platformer.levels import GARDEN, LEGEND, MAPLES, NIGHT, SUMMIT
from arcade_dojo.chapters.ch08_platformer.scene import Scene
from arcade_dojo.chapters.ch08_platformer.sound import Speaker

WIDTH, HEIGHT = 640, 480
GRAVITY = 1600  # the upward speed that is lost in each second
JUMP_SPEED = 600  # with this gravity, a jump is three and a half tiles high
TAP_SPEED = 250  # the fastest that the hero can rise once the jump key is up
GRACE_TIME = 0.1  # long enough to forgive a late finger, and too short to see
RUN_SPEED = 210
BEETLE_SPEED = 50
MAX_STEP = 16  # half a tile, so that no step can pass through one

LEVELS = [GARDEN, MAPLES, NIGHT, SUMMIT]  # put a level of your own first, to try it


@dataclass
class Progress:
    """What the player keeps from one level to the next."""

    level_count: int
    level: int = 0  # the first level is number 0
    coins: int = 0
    won: bool = False
    seconds: float = 0
    falls: int = 0


def find_tiles(rows: list[str], symbol: str) -> list[Tile]:
    """Task 1: return a list with the (column, row) of every place that holds the symbol.

    `rows` is the level as you read it, so its top line comes first. But in the game,
    row 0 is the bottom line. Column 0 is on the left. The lines may differ in length.
    Your list may be in any order. Leave `rows` as it is.

    >>> sorted(find_tiles(["..o", "o.#"], "o"))
    [(0, 0), (2, 1)]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 8 1
    return []


def fall(speed: float, delta_time: float) -> tuple[float, float]:
    """Task 2: return how far a body rises in this time, and its speed at the end.

    `speed` is its upward speed at the start. It loses GRAVITY of that speed in each
    second. Downward speeds and distances are negative. The distance must be exact, so
    that one long frame gives the same result as many short ones.

    >>> fall(600, 0.25)
    (100.0, 200.0)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 8 2
    return 0, 0


def move(body: Body, dx: float, dy: float, walls: set[Tile]) -> tuple[bool, bool]:
    """Task 3: move the body by dx and then by dy, and stop it at the walls.

    If the move across ends inside a wall, put the body exactly beside that wall. Then
    do the same for the move up or down. Return two booleans: whether a wall stopped
    the move across, and whether one stopped the move up or down.

    `touching(body, walls)` gives a list of the walls that the body is inside. It starts
    inside none, and dx and dy are never longer than MAX_STEP. Bodies differ in `width`
    and `height`. Change only the body's `x` and `y`.

    >>> body = Body(40, 35)
    >>> move(body, 5, -10, {(1, 0)})
    (False, True)
    >>> body.x, body.y
    (45, 32)
    """
    # TODO: replace the 5-line stand-in below with your answer. Stuck? dojo hint 8 3
    body.x += dx
    body.y += dy
    on_floor = body.y < 2 * TILE  # one flat floor, and no walls
    body.y = max(body.y, 2 * TILE)
    return False, on_floor


def jump(hero: Hero, pressed: bool, held: bool, delta_time: float) -> bool:
    """Task 4: update the jump for one frame, and return whether a jump has just started.

    `pressed` says that the jump key has just gone down, and `held` that it is down now.
    Follow these three rules, in this order.

    If `hero.on_ground` is true, set the timer `hero.grace` to GRACE_TIME. If not, take
    `delta_time` from it.

    If the key was pressed and the timer is above 0, a jump starts: `hero.vy` becomes
    JUMP_SPEED, and the timer becomes 0.

    If the key is not held and `hero.vy` is above TAP_SPEED, it becomes TAP_SPEED.

    >>> hero = Hero(0, 0)
    >>> hero.grace = 0.05
    >>> jump(hero, pressed=True, held=True, delta_time=0.02), hero.vy
    (True, 600)
    """
    # TODO: replace the 4-line stand-in below with your answer. Stuck? dojo hint 8 4
    if pressed and hero.on_ground:
        hero.vy = JUMP_SPEED
        return True
    return False


def follow(camera: float, target: float, slack: float, view: float, level: float) -> float:
    """Task 5: return the camera's new place, along one axis.

    `camera` is the point of the level that is in the middle of the screen. If `target`
    is more than `slack` away from it, move the camera just enough to be `slack` away.

    Then keep the picture inside the level, which goes from 0 to `level`. The screen
    shows `view` pixels, half on each side of the camera. If the level is smaller than
    the view, the picture starts at 0.

    >>> follow(500, 560, slack=24, view=640, level=3200)
    536
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 8 5
    return view / 2


class Beetle(Enemy):
    """Task 6: an enemy that walks left and right, and can be jumped on.

    It gets `x`, `y`, `width`, `height` and `facing` from Enemy. `facing` is -1 for left
    and 1 for right. It starts on a floor, and its `y` never changes.

    `update(delta_time, walls)` walks it the way that it faces, at BEETLE_SPEED. When
    its front reaches a wall or the end of its floor, it turns around: `facing` changes
    sign. `tile_at(x, y) in walls` tells you whether a point is inside a wall or a floor.

    `is_stomped_by(hero)` is asked only when the two overlap. It returns True if the
    hero's feet have moved down, from `hero.last_y` to `hero.y`, and `hero.last_y` is
    above the middle of the beetle. If not, it returns False.

    >>> beetle = Beetle(40, 32)
    >>> beetle.update(0.1, {(0, 0), (1, 0), (2, 0)})
    >>> beetle.x, beetle.facing
    (35.0, -1)
    """

    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 8 6
    pass


def collect(progress: Progress, hero: Hero, coins: set[Tile], goals: set[Tile]) -> None:
    """Task 7: take the coins that the hero touches, and finish the level at a goal.

    Remove each coin that the hero is `touching` from the set `coins`, and add 1 to
    `progress.coins` for it.

    If the hero touches one goal or more, add 1 to `progress.level`. But on the last
    level, leave that number as it is, and set `progress.won` to True. There are
    `progress.level_count` levels, and the first is number 0. Leave `goals` as it is.

    >>> progress, coins = Progress(level_count=4), {(1, 1), (5, 1)}
    >>> collect(progress, Hero(40, 32), coins, goals={(9, 1)})
    >>> progress.coins, coins
    (1, {(5, 1)})
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 8 7
    pass


# The rest is the game that uses your tasks. It is yours to change.

GRIP = 1900  # the running speed that is gained or lost in each second
MAX_FALL = 900
SPRING_SPEED, BOUNCE_SPEED = 900, 580
EARLY_TIME = 0.1  # a press this long before a landing still counts
SLACK_ACROSS, SLACK_UP = 24, 72  # more up and down, so that the picture is calm during a jump
LONGEST_FRAME = 0.1  # after a longer pause, the game goes on from where it was
HURT_TIME, CHEER_TIME = 0.7, 1.4
LEFT_KEYS, RIGHT_KEYS = {arcade.key.LEFT, arcade.key.A}, {arcade.key.RIGHT, arcade.key.D}
JUMP_KEYS = {arcade.key.SPACE, arcade.key.UP, arcade.key.W}


class Crow(Beetle):
    """It flies left and right. It can be jumped on, because it is built on Beetle."""

    picture = "crow"

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.home, self.age = x, 0.0

    def update(self, delta_time: float, walls: set[Tile]) -> None:
        self.age += delta_time
        self.x = self.home - 1.5 * TILE * math.sin(1.5 * self.age)
        self.facing = -1 if math.cos(1.5 * self.age) > 0 else 1


ENEMIES: dict[str, type[Enemy]] = {"b": Beetle, "c": Crow}  # the symbol of each, in a level


def travel(body: Body, dx: float, dy: float, walls: set[Tile]) -> tuple[bool, bool]:
    """Like `move`, but for any distance. It goes in steps that are too short to miss a wall."""
    steps = max(1, math.ceil(max(abs(dx), abs(dy)) / MAX_STEP))
    hits = [move(body, dx / steps, dy / steps, walls) for _ in range(steps)]
    return any(across for across, _ in hits), any(upright for _, upright in hits)


class World:
    """One level, as it is played. It has all of the rules, and needs no window."""

    def __init__(self, text: str, progress: Progress) -> None:
        self.rows = textwrap.dedent(text).strip("\n").splitlines()
        for symbol in "".join(self.rows):
            if symbol not in LEGEND and symbol not in ENEMIES and symbol != " ":
                raise ValueError(f"The level has a {symbol!r}, which is not in LEGEND or ENEMIES.")
        if "P" not in text:
            raise ValueError("The level needs a P, to say where the player starts.")
        self.progress, self.number = progress, progress.level
        columns = max(len(line) for line in self.rows)
        self.width, self.height = columns * TILE, len(self.rows) * TILE
        # A wall that is not drawn stands at each end, and is too tall to jump over.
        ends = {(column, row) for column in (-1, columns) for row in range(len(self.rows) + 12)}
        self.walls = self.find("#") | self.find("=") | ends
        self.coins, self.spikes = self.find("o"), self.find("^")
        self.springs, self.lanterns = self.find("S"), self.find("L")
        self.goals = {(column, row + up) for column, row in self.find("G") for up in range(3)}
        self.start = min(self.find("P"), default=(2, 2))
        self.camera = WIDTH / 2, HEIGHT / 2
        self.news: list[tuple[str, float, float]] = []  # what has just happened, and where
        self.begin()

    def find(self, symbol: str) -> set[Tile]:
        return {(column, row) for column, row in find_tiles(self.rows, symbol)}

    def begin(self) -> None:
        """Put the hero at the start, or at the last lantern, and bring the enemies back."""
        self.hero = Hero(*standing_in(self.start, Hero))
        self.enemies = [
            kind(*standing_in(tile, kind))
            for symbol, kind in ENEMIES.items()
            for tile in sorted(self.find(symbol))
        ]
        self.state = "playing"  # or "hurt", or "finished"
        self.waited = 0.0  # seconds since the hero was hurt, or finished the level
        self.wish = 0.0  # for how many more seconds a press of the jump key counts
        self.thrown = 0.0  # for how many more seconds the hero rises as if that key were held
        self.aim_camera()

    def tell(self, what: str, body: Body) -> None:
        self.news.append((what, body.x + body.width / 2, body.y))

    def update(self, delta_time: float, direction: int, held: bool) -> None:
        for enemy in self.enemies:
            enemy.update(delta_time, self.walls)
        if self.state == "playing":
            self.progress.seconds += delta_time
            self.steer(delta_time, direction, held)
            self.move_hero(delta_time)
            self.meet_enemies()
            self.meet_tiles()
            self.aim_camera()
        else:
            self.waited += delta_time
            if self.state == "hurt" and self.waited > HURT_TIME:
                self.begin()
            elif self.state == "finished":
                self.hero.vx = 0
                self.move_hero(delta_time)

    def steer(self, delta_time: float, direction: int, held: bool) -> None:
        hero, most = self.hero, GRIP * delta_time
        hero.vx += max(-most, min(direction * RUN_SPEED - hero.vx, most))
        hero.facing = direction or hero.facing
        if jump(hero, self.wish > 0, held or self.thrown > 0, delta_time):
            self.wish = 0
            self.tell("jump", hero)
        self.wish -= delta_time
        self.thrown -= delta_time

    def move_hero(self, delta_time: float) -> None:
        hero = self.hero
        dy, speed = fall(hero.vy, delta_time)
        hero.last_y, hero.vy = hero.y, max(speed, -MAX_FALL)
        hit_side, hit_flat = travel(hero, hero.vx * delta_time, dy, self.walls)
        hero.on_ground = hit_flat and dy < 0
        if hero.on_ground and hero.vy < -TAP_SPEED:
            self.tell("land", hero)
        if hit_side:
            hero.vx = 0
        if hit_flat:
            hero.vy = 0

    def throw(self, speed: float, seconds: float) -> None:
        self.hero.vy, self.thrown = speed, seconds
        self.hero.on_ground, self.hero.grace = False, 0

    def hurt(self) -> None:
        if self.state == "playing":
            self.state = "hurt"
            self.progress.falls += 1
            self.tell("hurt", self.hero)

    def meet_enemies(self) -> None:
        for enemy in [each for each in self.enemies if overlap(self.hero, each)]:
            if enemy.is_stomped_by(self.hero):
                self.enemies.remove(enemy)
                self.throw(BOUNCE_SPEED, 0.06)
                self.tell("stomp", enemy)
            else:
                self.hurt()

    def meet_tiles(self) -> None:
        hero, progress = self.hero, self.progress
        # Spikes and springs fill only the lower half of a tile, and are felt by the hero's middle.
        feet = tile_at(hero.x + hero.width / 2, hero.y)
        is_low = hero.y % TILE < TILE / 2
        if (is_low and feet in self.spikes) or hero.y < -2 * TILE:
            self.hurt()
        if is_low and feet in self.springs and hero.vy <= 0:
            self.throw(SPRING_SPEED, SPRING_SPEED / GRAVITY if GRAVITY else 0)
            self.tell("spring", hero)
        for column, row in sorted(self.lanterns - {self.start}):
            if column == feet[0] and 0 <= feet[1] - row < 5:  # a jump over it lights it too
                self.start = column, row
                self.news.append(("lantern", (column + 0.5) * TILE, row * TILE))
        near = touching(hero, self.coins)
        collect(progress, hero, self.coins, self.goals)
        for column, row in near:
            if (column, row) not in self.coins:
                self.news.append(("coin", (column + 0.5) * TILE, row * TILE))
        if progress.level != self.number or progress.won:
            self.state = "finished"
            self.tell("goal", hero)

    def aim_camera(self) -> None:
        hero, (x, y) = self.hero, self.camera
        self.camera = (
            follow(x, hero.x + hero.width / 2, SLACK_ACROSS, WIDTH, self.width),
            follow(y, hero.y + hero.height / 2, SLACK_UP, HEIGHT, self.height),
        )


class GameView(arcade.View):
    """Gives the keys to the world, and gives the world's news to the picture and the sound."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.scene, self.speaker = Scene(rng), Speaker()
        self.held: set[int] = set()
        self.load(Progress(len(LEVELS)))

    def load(self, progress: Progress) -> None:
        self.world = World(LEVELS[progress.level], progress)
        self.scene.build(self.world)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        if symbol in JUMP_KEYS:
            self.world.wish = EARLY_TIME
        elif symbol == arcade.key.M:
            self.speaker.toggle()
        elif symbol == arcade.key.R:
            self.world.hurt()
        elif symbol == arcade.key.ENTER and self.world.progress.won:
            self.load(Progress(len(LEVELS)))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        world, delta_time = self.world, min(delta_time, LONGEST_FRAME)
        direction = bool(self.held & RIGHT_KEYS) - bool(self.held & LEFT_KEYS)
        world.update(delta_time, direction, bool(self.held & JUMP_KEYS))
        for what, x, y in world.news:
            self.scene.show(what, x, y)
            self.speaker.play(what)
        world.news.clear()
        self.scene.update(delta_time)
        if world.state == "finished" and world.waited > CHEER_TIME and not world.progress.won:
            self.load(world.progress)

    def on_draw(self) -> None:
        self.clear()
        self.scene.draw()


def new_game(rng: random.Random) -> GameView:
    """Return the first screen. The checks and the notebook start the game here too."""
    return GameView(rng)


class Window(arcade.Window):
    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """A window hears each key too, after its view has."""
        if symbol == arcade.key.ESCAPE:
            self.close()


def main() -> None:
    window = Window(WIDTH, HEIGHT, "Arcade Dojo 8: The Mountain Road", antialiasing=False)
    view = new_game(random.Random())
    view.speaker.switch_on()
    window.show_view(view)
    arcade.run()


if __name__ == "__main__":
    main()
