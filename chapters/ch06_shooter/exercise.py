"""Chapter 6: the shooter. Your five chapters are the parts of ORB RUNNER, and here you join them.

Play it with `dojo play 6`, and check it with `dojo check 6`. The tasks come first in this file.

A position is the centre of a thing, and y counts up from the bottom of the screen.
A heading is in degrees, and 90 is straight up. A tick is 1/60 of a second.
"""

import math
import random

import arcade

from arcade_dojo.chapters.ch06_shooter.autopilot import Autopilot
from arcade_dojo.chapters.ch06_shooter.best import BestScore
from arcade_dojo.chapters.ch06_shooter.display import Display
from arcade_dojo.chapters.ch06_shooter.enemies import Enemy
from arcade_dojo.chapters.ch06_shooter.panel import Panel
from arcade_dojo.chapters.ch06_shooter.sound import Speaker
from arcade_dojo.chapters.ch06_shooter.toolbox import Toolbox
from arcade_dojo.chapters.ch06_shooter.waves import Squad
from arcade_dojo.chapters.ch06_shooter.world import Ship, Shot, World

WIDTH, HEIGHT = 640, 480
TITLE, PLAYING, PAUSED, OVER = "title", "playing", "paused", "over"
SHOT_RADIUS = 6  # large, so that a shot that only just misses counts as a hit
POWER_A_BOLT = 3
FAN_GAP = 6  # degrees
POWER_LOST = 3  # in a crash: enough to lose the orbs, and few enough to win them back
SHIELD_TICKS = 120
METER_EMPTY, METER_FULL = (84, 80, 126), (255, 190, 66)
CHAIN_TICKS = 120
KILLS_A_STEP = 3
TOP_MULTIPLIER = 5

Circle = tuple[float, float, float]  # x and y of the centre, and the radius


def next_state(state: str, event: str) -> str:
    """Task 1: return the state that the game is in after the event.

    "start" leads from TITLE to PLAYING, and from OVER to TITLE.
    "pause" leads from PLAYING to PAUSED, and from PAUSED back to PLAYING.
    "lose" leads from PLAYING to OVER. In every other case the state stays as it is.

    >>> next_state(PLAYING, "pause"), next_state(TITLE, "pause")
    ('paused', 'title')
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 1
    return PLAYING


def arrivals(squads: list[Squad], tick: int) -> list[Squad]:
    """Task 2: return a new list of the squads that send in an enemy on this tick, in their order.

    A squad sends `squad.count` enemies in all: the first on the tick `squad.start`, and then one
    every `squad.gap` ticks. Before a wave begins, `tick` is negative. Leave `squads` as it is.

    >>> squad = Squad(start=30, count=3, gap=20)
    >>> [tick for tick in range(200) if arrivals([squad], tick)]
    [30, 50, 70]
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 2
    return []


def touching(a: Circle, b: Circle) -> bool:
    """Task 3: return whether two circles overlap. Each is (x, y, radius).

    One that lies inside the other overlaps it. If their edges meet exactly, both answers
    are accepted.

    >>> touching((0, 0, 30), (30, 40, 25)), touching((0, 0, 30), (30, 40, 15))
    (True, False)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 3
    return False


def land_shots(shots: list[Shot], enemies: list[Enemy]) -> list[Enemy]:
    """Task 4: let the shots hit the enemies, and return a list of those that they destroyed.

    Take the shots in order. One whose `life` is 0 is a free slot, and hits nothing. Any other is
    the circle (shot.x, shot.y, SHOT_RADIUS), and hits the first living enemy whose `circle()` it
    is touching. A hit sets the shot's `life` to 0, and takes 1 from the enemy's `health`.
    An enemy at 0 health is destroyed, and shots fly through it. Remove nothing from either list.
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 4
    return []


def fan(power: int) -> list[float]:
    """Task 5: return a heading for each bolt that the ship fires at this power, in any order.

    There is one bolt, and one more for each whole POWER_A_BOLT of power, however much that is.
    Neighbours are FAN_GAP degrees apart, and the middle of the fan points straight up.

    >>> fan(2) == [90], sorted(fan(3)) == [87, 93], sorted(fan(7)) == [84, 90, 96]
    (True, True, True)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 5
    return [90]


def crash(ship: Ship) -> bool:
    """Task 6: something has hit the ship. Apply the damage, and return whether it was hurt.

    While `ship.shield` is above 0 it is not hurt, and nothing changes. Otherwise it loses one of
    its `lives` and POWER_LOST of its `power`, which stops at 0, and `shield` becomes SHIELD_TICKS.
    The game counts the shield down for you.

    >>> ship = Ship(lives=3, power=10, shield=0)
    >>> crash(ship), crash(ship), ship.lives, ship.power
    (True, False, 2, 7)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 6
    return False


def draw_meter(box: arcade.Rect, value: float, full: float) -> None:
    """Task 7: draw a bar that exactly fills `box`, and shows `value` as a fraction of `full`.

    That much of the box, from its left edge, has the colour METER_FULL. The rest is METER_EMPTY.
    A value below 0 shows as empty, and one above `full` as full. `box` has a `.left`, `.bottom`,
    `.width` and `.height`, which is the order that `arcade.draw_lbwh_rectangle_filled` wants.
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 7
    arcade.draw_rect_filled(box, METER_FULL)


def multiplier(kill_ticks: list[int], now: int) -> int:
    """Task 8 (optional): return the whole number by which points are multiplied at the tick `now`.

    `kill_ticks` says when each enemy was destroyed. A kill is fresh while it is less than
    CHAIN_TICKS old. The multiplier is 1, and one more for each whole KILLS_A_STEP of fresh kills,
    but never more than TOP_MULTIPLIER. Leave the list as it is.

    >>> multiplier([10, 150, 160, 190], now=200), multiplier([10, 150, 160, 190], now=270)
    (2, 1)
    """
    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 6 8
    return 1


# The rest is the game that uses your functions. Read it when you are curious.


def play_tick(world: World, keys: set[str]) -> None:
    """All the rules, in order. They need no window, so a test can play a whole game."""
    ship = world.ship
    for squad in arrivals(world.squads, world.wave_tick):
        world.launch(squad)
    world.move(keys)
    if "fire" in keys:
        world.fire(fan(ship.power))
    world.multiplier = multiplier(list(world.kill_ticks), world.tick)
    for enemy in land_shots(world.shots(), world.in_sight()):
        world.reward(enemy)
    world.tidy()  # before the ship is tested, so that it cannot crash into what it just destroyed
    for capsule in list(world.capsules):
        if touching(ship.circle(), capsule.circle()):
            world.collect(capsule)
    if any(touching(ship.circle(), danger) for danger in world.dangers()) and crash(ship):
        world.wreck()


CONTROLS = {
    arcade.key.LEFT: "left",
    arcade.key.RIGHT: "right",
    arcade.key.UP: "up",
    arcade.key.DOWN: "down",
    arcade.key.Z: "fire",
    arcade.key.SPACE: "fire",
}
EVENTS = {arcade.key.ENTER: "start", arcade.key.NUM_ENTER: "start", arcade.key.P: "pause"}


class GameView(arcade.View):
    def __init__(self, rng: random.Random, best: BestScore) -> None:
        super().__init__()
        self.rng, self.best = rng, best
        self.toolbox = Toolbox()
        # The scenery has its own random numbers, so that an extra spark cannot change the battle.
        self.display = Display(self.toolbox, random.Random(rng.random()))
        self.panel, self.speaker = Panel(self.toolbox), Speaker()
        self.held: set[int] = set()
        self.state, self.show_circles = TITLE, False
        self.reset()

    def reset(self) -> None:
        """A new game is a new World, so nothing can be left over from the last."""
        self.world = World(self.toolbox, self.rng)
        self.autopilot: Autopilot | None = None
        self.assisted = self.new_record = False
        self.panel.step(self.world, self.best.score, self.assisted)

    def happen(self, event: str) -> None:
        """The only place where the state changes. Some states have a job to do as they begin."""
        before, self.state = self.state, next_state(self.state, event)
        if self.state != before and self.state == OVER:
            self.speaker.play("over")
            self.new_record = self.keep_score()
        elif self.state != before and self.state == TITLE:
            self.reset()

    def keep_score(self) -> bool:
        return not self.assisted and self.best.offer(self.world.score)

    def on_fixed_update(self, delta_time: float) -> None:
        world, shots = self.world, []
        if self.state == PLAYING:
            held = {CONTROLS[symbol] for symbol in self.held}
            play_tick(world, self.autopilot.keys(world) if self.autopilot else held)
            shots = [(shot.x, shot.y) for shot in world.homing.flying()]
            for what in {news.what for news in world.news}:
                self.speaker.play(what)
            while world.news:
                self.display.effects.show(world.news.popleft())
            if world.ship.lives <= 0:
                self.happen("lose")
        if self.state != PAUSED:
            self.display.step(shots)
        self.panel.step(world, self.best.score, self.assisted)

    def on_draw(self) -> None:
        self.clear()
        world, display = self.world, self.display
        display.sky.draw()
        if self.state == TITLE:
            display.draw_title()
        else:
            display.draw_world(world)
            for box, health, full in display.meters(world):
                draw_meter(box, health, full)
            if self.show_circles:
                self.draw_circles()
        if self.state == PLAYING:
            display.draw_wave_sign(world)
        elif self.state == PAUSED:
            display.draw_notice("PAUSED", "PRESS P TO GO ON")
        elif self.state == OVER:
            verdict = "A NEW BEST SCORE!" if self.new_record else f"BEST {self.best.score}"
            display.draw_notice("GAME OVER", f"SCORE {world.score}", verdict, "PRESS ENTER")
        self.panel.draw()

    def draw_circles(self) -> None:
        world = self.world
        ours = [world.ship.circle()]
        ours += [(shot.x, shot.y, SHOT_RADIUS) for shot in world.shots() if shot.life > 0]
        theirs = world.dangers() + [capsule.circle() for capsule in world.capsules]
        for circle in ours:
            self.display.draw_circle(circle, any(touching(circle, each) for each in theirs))
        for circle in theirs:
            self.display.draw_circle(circle, any(touching(circle, each) for each in ours))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in CONTROLS:
            self.held.add(symbol)
        elif symbol in EVENTS:
            self.happen(EVENTS[symbol])
        elif symbol == arcade.key.A and self.state != OVER:
            self.keep_score()  # what you scored by yourself still counts
            self.autopilot = None if self.autopilot else Autopilot()  # off if on, and on if off
            self.assisted = True
            self.happen("start")
        elif symbol == arcade.key.H:
            self.show_circles = not self.show_circles
        elif symbol == arcade.key.M:
            self.speaker.muted = not self.speaker.muted
        elif symbol == arcade.key.ESCAPE:
            self.window.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_deactivate(self) -> None:
        """Another window has the keyboard now, so we will not be told when these keys come up."""
        self.held.clear()
        if self.state == PLAYING and not self.autopilot:
            self.happen("pause")


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen, silent and with no saved score. Checks and clips start here."""
    return GameView(rng, BestScore())


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "Arcade Dojo 6: ORB RUNNER", antialiasing=False)
    game = GameView(random.Random(), BestScore.in_workspace())
    game.speaker.switch_on()
    window.show_view(game)
    arcade.run()
    game.keep_score()  # a record still counts if you quit in the middle of it


if __name__ == "__main__":
    main()
