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
if HERE.name == "solutions":  # SOLUTION ONLY
    HERE = HERE.parent / "chapters" / "ch07_goldfish"  # SOLUTION ONLY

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

    # BEGIN SOLUTION
    def __init__(self, pond: "Pond") -> None:
        super().__init__()
        self.pond = pond

    def on_update(self, delta_time: float) -> None:
        self.pond.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.pond.draw()

    # END SOLUTION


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

    # BEGIN SOLUTION
    def __init__(self, x: float, y: float, heading: float) -> None:
        self.x, self.y = x, y
        self.angle = math.radians(heading)
        self.darting = 0.0  # seconds still to go

    def swim(self, delta_time: float) -> None:
        speed = DART_SPEED if self.darting > 0 else SWIM_SPEED
        self.darting -= delta_time
        self.x += speed * delta_time * math.cos(self.angle)
        self.y += speed * delta_time * math.sin(self.angle)
        if self.x < LEFT or self.x > RIGHT:
            self.angle = math.pi - self.angle
        if self.y < BOTTOM or self.y > TOP:
            self.angle = -self.angle
        # If it stayed beyond a wall, it could turn again on the next frame, and be stuck there.
        self.x = max(LEFT, min(self.x, RIGHT))
        self.y = max(BOTTOM, min(self.y, TOP))

    def scare(self, x: float, y: float) -> None:
        if math.dist((x, y), (self.x, self.y)) < FRIGHT:
            self.angle = math.atan2(self.y - y, self.x - x)
            self.darting = DART_TIME

    # END SOLUTION


class MouseView(PondView):
    """Task 3: a PondView that listens to the mouse.

    When the mouse moves, with or without a button held, it calls the pond's
    `move_to(x, y)`.

    When the left button goes down it calls the pond's `dip()`, and when that comes up,
    `lift()`. The other buttons do nothing.
    """

    # BEGIN SOLUTION
    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.pond.move_to(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.pond.dip()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.pond.lift()

    # END SOLUTION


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

    # BEGIN SOLUTION
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.paper: float = FULL_PAPER
        self.score = 0
        self.wet = False
        self.under = 0.0  # seconds that this dip has lasted

    def wear(self, amount: float) -> None:
        if self.wet:
            self.paper = max(0, self.paper - amount)

    def move_to(self, x: float, y: float) -> None:
        self.wear(DRAG * math.dist((self.x, self.y), (x, y)))
        self.x, self.y = x, y

    def update(self, delta_time: float) -> None:
        self.wear(SOAK * delta_time)
        if self.wet:
            self.under += delta_time

    def dip(self) -> None:
        self.wet = True

    def lift(self, fishes: list[Fish]) -> list[Fish]:
        caught = []
        if self.paper > 0 and self.under >= SINK_TIME:
            for fish in fishes:
                if math.dist((self.x, self.y), (fish.x, fish.y)) < RADIUS:
                    caught.append(fish)
        self.score += len(caught) ** 2
        self.wet, self.under = False, 0
        return caught

    # END SOLUTION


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

    # BEGIN SOLUTION
    def __init__(self, pond: "Pond") -> None:
        super().__init__(pond)
        self.held: set[int] = set()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        if symbol == arcade.key.SPACE:
            self.pond.dip()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)
        if symbol == arcade.key.SPACE:
            self.pond.lift()

    def on_update(self, delta_time: float) -> None:
        # True counts as 1 and False as 0, so each of these is -1, 0 or 1.
        across = (arcade.key.RIGHT in self.held) - (arcade.key.LEFT in self.held)
        upward = (arcade.key.UP in self.held) - (arcade.key.DOWN in self.held)
        scoop, step = self.pond.scoop, KEY_SPEED * delta_time
        self.pond.move_to(scoop.x + across * step, scoop.y + upward * step)
        super().on_update(delta_time)

    # END SOLUTION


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

    # BEGIN SOLUTION
    def __init__(self) -> None:
        self.sprite = arcade.Sprite(arcade.load_texture(HERE / "cat.png"))
        self.sprite.size = CHEER_SIZE, CHEER_SIZE
        self.sound = arcade.load_sound(HERE / "chime.wav")
        self.showing = 0.0  # seconds still to go

    def start(self, x: float, y: float) -> None:
        self.sprite.position = x, y
        self.showing = CHEER_TIME
        arcade.play_sound(self.sound)

    def update(self, delta_time: float) -> None:
        self.showing -= delta_time

    def draw(self) -> None:
        if self.showing > 0:
            arcade.draw_sprite(self.sprite)

    # END SOLUTION


class GameView(KeyView):
    """Task 7: a KeyView with a score, an ending and a restart.

    It always shows `pond.scoop.score`, on top of the pond. `label(words, SCORE_PLACE)`
    makes an `arcade.Text` that fits there, and there is room for more at MESSAGE_PLACE.

    Once `pond.scoop.paper` is 0, it also says that the game is over, in words of your
    own.

    Then, and only then, Enter starts a new game, on a new `Pond(pond.rng)`. The other
    keys and the mouse work as they did before, in every game.
    """

    # BEGIN SOLUTION
    def __init__(self, pond: "Pond") -> None:
        super().__init__(pond)
        self.score_text = label("", SCORE_PLACE)
        self.message = label("It tore! Press Enter for a new scoop", MESSAGE_PLACE)

    def is_over(self) -> bool:
        return self.pond.scoop.paper <= 0

    def on_draw(self) -> None:
        super().on_draw()
        self.score_text.text = f"Score {self.pond.scoop.score}"
        self.score_text.draw()
        if self.is_over():
            self.message.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        super().on_key_press(symbol, modifiers)
        if symbol == arcade.key.ENTER and self.is_over():
            # Everything is made new, so nothing of the old game can be forgotten.
            self.window.show_view(GameView(Pond(self.pond.rng)))

    # END SOLUTION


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
