"""Chapter 1: sprite animation. An apprentice chases a cockroach around the dojo's kitchen.

Play it with `dojo play 1`, and check it with `dojo check 1`. The tasks come first in this file.

On the sheet, y counts down from the top. On the screen it counts up from the bottom.
A character's (x, y) is its top-left corner on the screen.
"""

import math
import random

import arcade

from arcade_dojo.assets import asset

WIDTH, HEIGHT = 640, 480
WALK_SPEED = 60  # pixels a second: one pixel a frame, at 60 frames a second
COLOR_KEY = (255, 0, 255)  # magenta, a bright pink that no artist would paint with
SHADOW = (20, 10, 30, 90)  # nearly black, and an alpha of 90 lets the floor show through

# The rows of the sheet, from the top.
STOP, LEFT, RIGHT, UP, DOWN = range(5)

Box = tuple[int, int, int, int]  # left, top, right, bottom, with y counting down


def frame_rect(left: int, top: int, width: int, height: int, direction: int, frame: int) -> Box:
    """Task 1: return the (left, top, right, bottom) of one picture on the sheet.

    A character's pictures are `width` by `height`, and its first one starts at (left, top).
    There is a row for each direction and a column for each frame, both counted from 0.

    >>> frame_rect(0, 0, 40, 40, direction=1, frame=3)
    (120, 40, 160, 80)
    """
    # BEGIN SOLUTION
    x = left + frame * width
    y = top + direction * height
    return x, y, x + width, y + height
    # END SOLUTION


def advance_frame(
    frame: int, elapsed: float, delta_time: float, frame_count: int, period: float
) -> tuple[int, float]:
    """Task 2: return the frame to show, and how long it has been showing.

    `frame` had been showing for `elapsed` seconds, and now `delta_time` more have passed.
    Each frame lasts `period` seconds, and after the last comes frame 0 again.
    One long `delta_time` may pass several frames.

    >>> advance_frame(0, 0.25, 0.5, frame_count=2, period=0.5)
    (1, 0.25)
    """
    # BEGIN SOLUTION
    # Keep the remainder. Without it, the animation would lose a little time on every frame.
    steps, elapsed = divmod(elapsed + delta_time, period)
    return (frame + int(steps)) % frame_count, elapsed
    # END SOLUTION


def walk(x: float, y: float, keys: set[str], delta_time: float) -> tuple[float, float, int]:
    """Task 3: return the new x and y, and the direction to face.

    `keys` holds any of "left", "right", "up" and "down". Each moves its own way at WALK_SPEED,
    so opposite keys cancel. Face the way you move: LEFT or RIGHT if you move sideways at all,
    otherwise UP or DOWN, and STOP if you do not move. Leave `keys` as it is.

    >>> walk(100, 200, {"right", "up"}, 0.5) == (130, 230, RIGHT)
    True
    """
    # BEGIN SOLUTION
    # True counts as 1 and False as 0, so each of these is -1, 0 or 1.
    across = ("right" in keys) - ("left" in keys)
    upward = ("up" in keys) - ("down" in keys)
    direction = STOP
    if across:
        direction = RIGHT if across > 0 else LEFT
    elif upward:
        direction = UP if upward > 0 else DOWN
    step = WALK_SPEED * delta_time
    return x + across * step, y + upward * step, direction
    # END SOLUTION


def keep_on_screen(
    x: float, y: float, width: int, height: int, screen_width: int, screen_height: int
) -> tuple[float, float]:
    """Task 4: return the nearest (x, y) at which the whole character is on the screen.

    (x, y) is its top-left corner, so the character lies to the right of x and below y.

    >>> keep_on_screen(-5, 10, 40, 40, 640, 480)
    (0, 40)
    """
    # BEGIN SOLUTION
    x = max(0, min(x, screen_width - width))
    y = max(height, min(y, screen_height))
    return x, y
    # END SOLUTION


def cut_out(sheet: arcade.Texture, box: Box, key: tuple[int, int, int]) -> arcade.Texture:
    """Task 5: return that box of the sheet, with every pixel of the colour `key` made invisible.

    `image.getpixel((x, y))` gives a pixel as (red, green, blue, alpha), and
    `image.putpixel((x, y), pixel)` changes it. An alpha of 0 is invisible and 255 is solid.
    Leave every other pixel as it is.
    """
    image = sheet.image.crop(box)  # a copy, so the sheet itself is safe
    # BEGIN SOLUTION
    for y in range(image.height):
        for x in range(image.width):
            if image.getpixel((x, y)) == (*key, 255):
                image.putpixel((x, y), (0, 0, 0, 0))
    return arcade.Texture(image)
    # END SOLUTION


class Character:
    """Someone with a place on the screen, and a picture for each direction and frame."""

    def __init__(
        self, pictures: list[list[arcade.Texture]], hit_box: Box, period: float, x: float, y: float
    ) -> None:
        self.pictures, self.hit_box, self.period = pictures, hit_box, period
        self.x, self.y = x, y
        self.width, self.height = pictures[0][0].size
        self.direction, self.frame, self.elapsed = STOP, 0, 0.0

    def touches(self, other: "Character") -> bool:
        """Task 6: return whether this character's body overlaps the other's.

        `self.body()` gives a rectangle with `.left`, `.right`, `.bottom` and `.top`.
        Bodies that only share an edge do not overlap.
        """
        # BEGIN SOLUTION
        mine, theirs = self.body(), other.body()
        across = mine.left < theirs.right and theirs.left < mine.right
        upright = mine.bottom < theirs.top and theirs.bottom < mine.top
        return across and upright
        # END SOLUTION

    def body(self) -> arcade.Rect:
        """Where the hit box is on the screen. It is smaller than the picture."""
        left, top, right, bottom = self.hit_box
        return arcade.LRBT(self.x + left, self.x + right, self.y - bottom, self.y - top)

    def rect(self) -> arcade.Rect:
        """Where the whole picture is on the screen."""
        return arcade.LBWH(self.x, self.y - self.height, self.width, self.height)

    def texture(self) -> arcade.Texture:
        return self.pictures[self.direction][self.frame]

    def animate(self, delta_time: float) -> None:
        self.frame, self.elapsed = advance_frame(
            self.frame, self.elapsed, delta_time, len(self.pictures[0]), self.period
        )

    def draw_shadow(self) -> None:
        # A flat oval, a little narrower than the picture, and raised to lie under the feet.
        x, y = self.rect().x, self.rect().bottom + 3
        arcade.draw_ellipse_filled(x, y, width=self.width * 0.8, height=11, color=SHADOW)


def draw_cast(cast: list[Character]) -> None:
    """Task 7: draw every character's shadow, and then the characters from back to front.

    A character's `draw_shadow()` draws its shadow.
    The character whose feet (`rect().bottom`) are lower on the screen stands in front.
    Keep the pixels sharp, even when a character is half-way between two of them.
    """
    # BEGIN SOLUTION
    for character in cast:
        character.draw_shadow()
    for character in sorted(cast, key=lambda each: each.rect().bottom, reverse=True):
        arcade.draw_texture_rect(character.texture(), character.rect(), pixelated=True)
    # END SOLUTION


def flip_book(textures: list[arcade.Texture], period: float) -> arcade.TextureAnimationSprite:
    """Task 8 (optional): return a sprite that shows each texture in turn for `period` seconds.

    This is Arcade's own way to do task 2. An `arcade.TextureAnimation` is made from a list of
    `arcade.TextureKeyframe(texture, duration)`, whose duration is in whole milliseconds.
    """
    # BEGIN SOLUTION
    milliseconds = round(period * 1000)
    keyframes = [arcade.TextureKeyframe(texture, milliseconds) for texture in textures]
    return arcade.TextureAnimationSprite(animation=arcade.TextureAnimation(keyframes))
    # END SOLUTION


# The rest is the game that uses your functions. Read it when you are curious.

ARROWS = {
    arcade.key.LEFT: "left",
    arcade.key.RIGHT: "right",
    arcade.key.UP: "up",
    arcade.key.DOWN: "down",
}
FLEE_SPEED = 240  # pixels a second: a scared cockroach is four times as fast as you
HERO_PERIOD, ROACH_PERIOD = 0.1, 0.5  # seconds a frame: quick steps, and slowly waving legs
# Hit boxes, measured from a picture's top-left corner. They leave out its empty margins.
HERO_BODY, ROACH_BODY = (9, 2, 31, 38), (8, 6, 24, 31)
HIDEOUTS = arcade.LRBT(100, 510, 110, 310)  # the open floor, where the cockroach can be reached
RATE_EVERY = 0.5  # seconds. Laying out text is slow, and nobody reads 60 numbers a second
TOP_LINE = HEIGHT - 19  # where the help and the score stand
ROW_XS = [120, 220, 320, 420, 520]  # where the title shows each row of the sheet
SCREEN = arcade.LBWH(0, 0, WIDTH, HEIGHT)
PANEL = arcade.LRBT(64, 576, 56, 408)
CREAM, GOLD, INDIGO = (255, 244, 214), (255, 190, 60), (76, 72, 134)


def cut_all(
    sheet: arcade.Texture, left: int, top: int, size: int, rows: int, columns: int
) -> list[list[arcade.Texture]]:
    """Cut every picture once, at the start. Doing it on each frame would be far too slow."""
    return [
        [
            cut_out(sheet, frame_rect(left, top, size, size, row, column), COLOR_KEY)
            for column in range(columns)
        ]
        for row in range(rows)
    ]


def label(text: str, x: float, y: float, size: int = 12, anchor: str = "center") -> arcade.Text:
    color = GOLD if size > 12 else CREAM
    return arcade.Text(text, x, y, color, size, font_name="Kenney Mini Square", anchor_x=anchor)


class StartView(arcade.View):
    """The title, over the sheet's five rows at twice their size."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng
        self.kitchen = arcade.load_texture(asset("kitchen.png"))
        sheet = arcade.load_texture(asset("characters.png"))
        self.hero_pictures = cut_all(sheet, left=0, top=0, size=40, rows=5, columns=5)
        self.roach_pictures = cut_all(sheet, left=64, top=394, size=32, rows=1, columns=2)
        self.frame, self.elapsed = 0, 0.0
        self.roach = flip_book(self.roach_pictures[0], ROACH_PERIOD)
        self.roach.position = WIDTH / 2, 140
        self.roach.scale = 2
        self.labels = [
            label("KITCHEN PATROL", x=WIDTH / 2, y=350, size=36),
            label("Press any key", x=WIDTH / 2, y=72, size=18),
        ]
        for x, name in zip(ROW_XS, ["stop", "left", "right", "up", "down"], strict=True):
            self.labels.append(label(name, x, y=204))

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_texture_rect(self.kitchen, SCREEN)
        arcade.draw_rect_filled(PANEL, INDIGO)
        arcade.draw_rect_outline(PANEL, GOLD, border_width=4)
        for x, pictures in zip(ROW_XS, self.hero_pictures, strict=True):
            place = arcade.XYWH(x, y=270, width=80, height=80)
            arcade.draw_texture_rect(pictures[self.frame], place, pixelated=True)
        arcade.draw_sprite(self.roach, pixelated=True)
        for text in self.labels:
            text.draw()

    def on_update(self, delta_time: float) -> None:
        frame_count = len(self.hero_pictures[0])
        self.frame, self.elapsed = advance_frame(
            self.frame, self.elapsed, delta_time, frame_count, HERO_PERIOD
        )
        self.roach.update_animation(delta_time)  # a sprite does not animate unless it is told to

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.ESCAPE:
            self.window.close()
        elif symbol != arcade.key.F1:
            game = GameView(self)
            self.window.show_view(game)
            game.on_key_press(symbol, modifiers)  # if it was an arrow, start walking


class GameView(arcade.View):
    def __init__(self, start: StartView) -> None:
        super().__init__()
        self.start = start
        self.hero = Character(start.hero_pictures, HERO_BODY, HERO_PERIOD, x=310, y=250)
        self.roach = Character(start.roach_pictures, ROACH_BODY, ROACH_PERIOD, x=400, y=180)
        self.hideout: tuple[float, float] | None = None  # where the cockroach is running to
        self.keys: set[str] = set()
        self.catches, self.show_bodies = 0, False
        self.frames, self.seconds = 0, 0.0
        self.help = label("Arrows: walk    H: hit boxes    F1: title", WIDTH / 2, TOP_LINE)
        self.score = label("Caught 0", 10, TOP_LINE, anchor="left")
        self.rate = label("", WIDTH - 10, TOP_LINE, anchor="right")

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_texture_rect(self.start.kitchen, SCREEN)
        draw_cast([self.hero, self.roach])
        if self.show_bodies:
            for character in (self.hero, self.roach):
                arcade.draw_rect_outline(character.body(), arcade.color.RED, border_width=2)
        for text in (self.help, self.score, self.rate):
            text.draw()

    def on_update(self, delta_time: float) -> None:
        hero, roach = self.hero, self.roach
        hero.x, hero.y, hero.direction = walk(hero.x, hero.y, self.keys, delta_time)
        self.flee(delta_time)
        hero.animate(delta_time)
        roach.animate(delta_time)
        hero.x, hero.y = keep_on_screen(hero.x, hero.y, hero.width, hero.height, WIDTH, HEIGHT)
        if self.hideout is None and hero.touches(roach):
            self.catches += 1
            self.score.text = f"Caught {self.catches}"
            x = self.start.rng.uniform(HIDEOUTS.left, HIDEOUTS.right)
            y = self.start.rng.uniform(HIDEOUTS.bottom, HIDEOUTS.top)
            self.hideout = x, y
        self.count_frame(delta_time)

    def flee(self, delta_time: float) -> None:
        if self.hideout is None:
            return
        roach = self.roach
        step, distance = FLEE_SPEED * delta_time, math.dist((roach.x, roach.y), self.hideout)
        if step < distance:  # lerp_2d gives the point that is this fraction of the way there
            roach.x, roach.y = arcade.math.lerp_2d(
                (roach.x, roach.y), self.hideout, step / distance
            )
        else:
            roach.x, roach.y = self.hideout
            self.hideout = None

    def count_frame(self, delta_time: float) -> None:
        self.frames += 1
        self.seconds += delta_time
        if self.seconds >= RATE_EVERY:
            self.rate.text = f"{self.frames / self.seconds:.0f} fps"
            self.frames, self.seconds = 0, 0.0

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in ARROWS:
            self.keys.add(ARROWS[symbol])
        elif symbol == arcade.key.H:
            self.show_bodies = not self.show_bodies
        elif symbol == arcade.key.F1:
            self.window.show_view(self.start)
        elif symbol == arcade.key.ESCAPE:
            self.window.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in ARROWS:
            self.keys.discard(ARROWS[symbol])


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen. The checks and the notebook start the game here too."""
    arcade.load_font(":resources:fonts/ttf/Kenney/Kenney_Mini_Square.ttf")
    return StartView(rng)


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "Arcade Dojo 1: Sprite animation", antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
