"""Chapter 7: a game of your own. Catch goldfish with a paper scoop, before the paper tears.

Play it with `dojo play 7`, and check it with `dojo check 7`. The tasks come first in this file.
Each is a whole class. Its docstring says what it must do, and how is for you to decide.

A position is the centre of a thing, and y counts up. A heading is in degrees, anticlockwise
from the right, as in chapter 4. Times are in seconds, and speeds in pixels a second.
"""

import math
import random
from pathlib import Path

import arcade

HERE = Path(__file__).parent  # the folder of this file, where the pictures and sounds are

WIDTH, HEIGHT = 640, 480
LEFT, RIGHT, BOTTOM, TOP = 40, 600, 40, 380  # how far the centre of a fish can go
SWIM_SPEED, DART_SPEED = 60, 200
DART_TIME = 0.5
FRIGHT = 80  # a splash this near, in pixels, scares a fish
RADIUS = 40  # of the scoop's paper
SINK_TIME = 0.4  # long enough for a scared fish to escape, so a short click catches nothing
FULL_PAPER = 100
SOAK = 2  # paper lost for each second under water
DRAG = 0.08  # paper lost for each pixel moved under water, so chasing costs more than waiting
KEY_SPEED = 240
CHEER_TIME, CHEER_SIZE = 1, 64
SCORE_PLACE, MESSAGE_PLACE = (200, 430), (320, 220)


class PondView(arcade.View):
    """Task 1: show a pond, and let time pass in it.

    `PondView(pond)` is a View that keeps the pond as `self.pond`.

    When Arcade updates the view, your code calls the pond's `update(delta_time)` once.

    When Arcade draws the view, your code clears the screen and calls the pond's `draw()`.
    """

    # TODO: replace the 6-line stand-in below with your answer. Stuck? dojo hint 7 1
    def __init__(self, pond: "Pond") -> None:
        super().__init__()

    def on_draw(self) -> None:
        self.clear()
        label("An empty window", MESSAGE_PLACE).draw()


class Fish:
    """Task 2: a fish that swims straight, bounces off the walls, and hurries away from a splash.

    `Fish(x, y, heading)` makes one. Its `x` and `y` always say where it is.

    `swim(delta_time)` moves it along its heading at SWIM_SPEED. It bounces off LEFT,
    RIGHT, BOTTOM and TOP as a ball does, and is never beyond them when `swim` ends.

    `scare(x, y)` tells it of a splash. If that is less than FRIGHT away, the fish turns
    directly away from it, and swims at DART_SPEED for the next DART_TIME. Then it keeps
    its new direction, at SWIM_SPEED. If the splash is exactly on top of it, it may go in
    any direction.

    >>> fish = Fish(100, 200, heading=0)
    >>> fish.swim(0.1)
    >>> fish.x, fish.y
    (106.0, 200.0)
    """

    # TODO: replace the 8-line stand-in below with your answer. Stuck? dojo hint 7 2
    def __init__(self, x: float, y: float, heading: float) -> None:
        self.x, self.y = x, y

    def swim(self, delta_time: float) -> None:
        pass

    def scare(self, x: float, y: float) -> None:
        pass


class MouseView(PondView):
    """Task 3: a PondView that listens to the mouse.

    When the mouse moves, with or without a button held, it calls the pond's
    `move_to(x, y)`.

    When the left button goes down it calls the pond's `dip()`, and when that comes up,
    `lift()`. The other buttons do nothing.
    """

    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 7 3
    pass


class Scoop:
    """Task 4: a paper scoop, which gets weaker under water and keeps the score.

    `Scoop(x, y)` has an `x`, a `y`, a `score` of 0 and a `paper` of FULL_PAPER. Its `wet`
    is False until `dip()`, and True until `lift`. Dipping a scoop that is already wet
    changes nothing.

    `move_to(x, y)` moves it, and `update(delta_time)` lets time pass. While it is wet,
    each pixel in a straight line costs DRAG of the paper, and each second costs SOAK.
    Paper stops at 0.

    `lift(fishes)` returns a new list of the fish that it caught: those less than RADIUS
    from its centre. It catches none unless it has paper left, and has been wet for the
    last SINK_TIME. The score grows by the square of their number. Leave `fishes` as it
    is.

    >>> scoop = Scoop(100, 100)
    >>> scoop.dip()
    >>> scoop.update(1.5)
    >>> caught = scoop.lift([Fish(90, 100, 0), Fish(100, 120, 0), Fish(300, 100, 0)])
    >>> len(caught), scoop.score, scoop.paper
    (2, 4, 97.0)
    """

    # TODO: replace the 16-line stand-in below with your answer. Stuck? dojo hint 7 4
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.score, self.paper, self.wet = 0, FULL_PAPER, False

    def move_to(self, x: float, y: float) -> None:
        self.x, self.y = x, y

    def update(self, delta_time: float) -> None:
        pass

    def dip(self) -> None:
        self.wet = True

    def lift(self, fishes: list[Fish]) -> list[Fish]:
        self.wet = False
        return []


class KeyView(MouseView):
    """Task 5: a MouseView that listens to the keyboard too.

    While an arrow key is held, the scoop moves that way at KEY_SPEED, from wherever it
    is. That is `pond.scoop.x` and `pond.scoop.y`, and the pond's `move_to(x, y)` changes
    it. Each held arrow counts: up and right together go both ways at that speed, and left
    and right cancel.

    When Space goes down it calls the pond's `dip()`, and when Space comes up, `lift()`.

    A key may come up that this view never saw go down, and that must not cause an error.
    The fish must go on swimming, and the mouse must still work.
    """

    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 7 5
    pass


class Cheer:
    """Task 6: celebrate a catch with a picture and a sound of your own.

    `Cheer()` loads both, from files beside this one, whatever folder the game was started
    in. Until you have made your own, there are `cat.png` and `chime.wav`. Only `__init__`
    may load.

    `start(x, y)` plays the sound once. From then until CHEER_TIME has passed, `draw()`
    draws the picture centred on that place, at most CHEER_SIZE wide and tall. At other
    times it draws nothing. A new `start` begins it all again.

    `update(delta_time)` lets time pass.
    """

    # TODO: replace the 8-line stand-in below with your answer. Stuck? dojo hint 7 6
    def start(self, x: float, y: float) -> None:
        pass

    def update(self, delta_time: float) -> None:
        pass

    def draw(self) -> None:
        pass


class GameView(KeyView):
    """Task 7: a KeyView with a score, an ending and a restart.

    It always shows `pond.scoop.score`, on top of the pond. `label(words, SCORE_PLACE)`
    makes an `arcade.Text` that fits there, and there is room for more at MESSAGE_PLACE.

    Once `pond.scoop.paper` is 0, it also says that the game is over, in words of your
    own.

    Then, and only then, Enter starts a new game, on a new `Pond(pond.rng)`. The other
    keys and the mouse work as they did before, in every game.
    """

    # TODO: replace the 1-line stand-in below with your answer. Stuck? dojo hint 7 7
    pass


# The code below fills the pond with fish, and draws what your classes say. You may change it.

STOCK = 12  # a new group of fish comes whenever there are fewer than this
FONT = ":resources:fonts/ttf/Kenney/Kenney_Mini_Square.ttf"
CREAM, GOLD, RED = (255, 240, 164), (255, 190, 66), (216, 48, 60)
INK, DUSK, ICE = (22, 17, 40), (54, 46, 90), (184, 246, 248)


def label(words: str, place: tuple[float, float], size: int = 18) -> arcade.Text:
    """Return a Text that is centred on that place. Make it once, and draw it on every frame."""
    x, y = place
    return arcade.Text(words, x, y, CREAM, size, font_name="Kenney Mini Square", anchor_x="center")


class Swimmer(arcade.Sprite):
    """The picture of one Fish. It tells which way to face from how the fish has moved."""

    def __init__(self, fish: Fish, frames: list[arcade.Texture], heading: float) -> None:
        super().__init__(frames[0], center_x=fish.x, center_y=fish.y, angle=-heading)
        self.fish, self.frames = fish, frames
        self.swum = 0.0

    def follow(self, delta_time: float) -> None:
        across, upward = self.fish.x - self.center_x, self.fish.y - self.center_y
        if across or upward:
            turn = (-math.degrees(math.atan2(upward, across)) - self.angle + 180) % 360 - 180
            self.angle += turn * min(1, 15 * delta_time)
        self.position = self.fish.x, self.fish.y
        self.swum += math.hypot(across, upward)
        self.texture = self.frames[int(self.swum / 6) % len(self.frames)]  # a frame each 6 pixels
        self.alpha = min(255, self.alpha + math.ceil(400 * delta_time))


class Pond:
    """One game: the tub, the fish in it, the scoop and the cheer."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.scoop = Scoop(WIDTH / 2, HEIGHT / 2)
        self.cheer = Cheer()
        self.tub = arcade.load_texture(HERE / "tub.png")
        cells = arcade.load_spritesheet(HERE / "fish.png").get_texture_grid((48, 48), 4, 12)
        self.coats = [cells[0:4], cells[4:8], cells[8:12]]
        self.papers = arcade.load_spritesheet(HERE / "scoop.png").get_texture_grid((144, 144), 5, 5)
        self.splash = arcade.load_sound(HERE / "splash.wav")
        self.paper_text, self.points = label("Paper", (375, 430)), label("", (0, 0), 24)
        self.splashed_at = self.caught_at = 0.0, 0.0
        self.since_splash = self.since_catch = math.inf  # seconds
        self.swimmers: arcade.SpriteList[Swimmer] = arcade.SpriteList()
        self.stock(alpha=255)

    def stock(self, alpha: int) -> None:
        """Fish come in groups, which swim together until a splash scares them apart."""
        while len(self.swimmers) < STOCK:
            x = self.rng.uniform(LEFT + RADIUS, RIGHT - RADIUS)
            y = self.rng.uniform(BOTTOM + RADIUS, TOP - RADIUS)
            heading, coat = self.rng.uniform(0, 360), self.rng.choice(self.coats)
            count = self.rng.randint(3, 5)
            for number in range(count):
                place = arcade.Vec2(26, 0).rotate(math.tau * number / count)
                fish = Fish(x + place.x, y + place.y, heading + self.rng.uniform(-1, 1))
                self.swimmers.append(Swimmer(fish, coat, heading))
                self.swimmers[-1].alpha = alpha

    def move_to(self, x: float, y: float) -> None:
        self.scoop.move_to(max(LEFT, min(x, RIGHT)), max(BOTTOM, min(y, TOP)))

    def dip(self) -> None:
        if not self.scoop.wet:
            self.scoop.dip()
            self.splashed_at, self.since_splash = (self.scoop.x, self.scoop.y), 0
            arcade.play_sound(self.splash)
            for swimmer in self.swimmers:
                swimmer.fish.scare(self.scoop.x, self.scoop.y)

    def lift(self) -> None:
        before = self.scoop.score
        caught = self.scoop.lift([swimmer.fish for swimmer in self.swimmers])
        if caught:
            self.cheer.start(self.scoop.x, self.scoop.y)
            self.points.text, self.since_catch = f"+{self.scoop.score - before}", 0
            self.caught_at = self.scoop.x, self.scoop.y
            for swimmer in list(self.swimmers):
                if swimmer.fish in caught:
                    self.swimmers.remove(swimmer)
            self.stock(alpha=0)

    def update(self, delta_time: float) -> None:
        self.since_splash += delta_time
        self.since_catch += delta_time
        self.scoop.update(delta_time)
        self.cheer.update(delta_time)
        for swimmer in self.swimmers:
            swimmer.fish.swim(delta_time)
            swimmer.follow(delta_time)

    def draw(self) -> None:
        arcade.draw_texture_rect(self.tub, arcade.LBWH(0, 0, WIDTH, HEIGHT), pixelated=True)
        depth = min(1, self.since_splash / SINK_TIME) if self.scoop.wet else 0
        if depth == 1:
            self.draw_scoop(depth)
        self.swimmers.draw(pixelated=True)
        if self.since_splash < SINK_TIME:
            share = self.since_splash / SINK_TIME
            ring = arcade.types.Color(*ICE, round(255 * (1 - share**2)))
            x, y = self.splashed_at
            arcade.draw_circle_outline(x, y, RADIUS + (FRIGHT - RADIUS) * share, ring, 3)
        if depth < 1:
            self.draw_scoop(depth)
        self.cheer.draw()
        if self.since_catch < CHEER_TIME:
            x, y = self.caught_at
            self.points.position = round(x), round(y + 48 + 20 * self.since_catch)
            self.points.draw()
        self.draw_paper_left()

    def draw_scoop(self, depth: float) -> None:
        """It fades as it sinks, and its paper goes through five stages of damage."""
        stage = 4 - math.ceil(4 * self.scoop.paper / FULL_PAPER)
        tint = arcade.types.Color(255, 255, 255, round(255 - 115 * depth))
        place = arcade.XYWH(self.scoop.x, self.scoop.y, 144, 144)
        picture = self.papers[max(0, min(stage, 4))]
        arcade.draw_texture_rect(picture, place, color=tint, pixelated=True)

    def draw_paper_left(self) -> None:
        share = max(0, self.scoop.paper / FULL_PAPER)
        self.paper_text.draw()
        arcade.draw_lbwh_rectangle_filled(420, 431, 110, 14, DUSK)
        arcade.draw_lbwh_rectangle_filled(420, 431, 110 * share, 14, GOLD if share > 0.25 else RED)
        if share == 0:  # darken the pond, so that your message is easy to read
            arcade.draw_lrbt_rectangle_filled(0, WIDTH, 0, 422, arcade.types.Color(*INK, 170))


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen. The checks and the notebook start the game here too."""
    arcade.load_font(FONT)
    return GameView(Pond(rng))


class Window(arcade.Window):
    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """The window is told of each key too, after its view."""
        if symbol == arcade.key.ESCAPE:
            self.close()


def main() -> None:
    window = Window(WIDTH, HEIGHT, "Arcade Dojo 7: Goldfish", antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
