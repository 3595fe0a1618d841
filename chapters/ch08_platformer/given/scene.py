"""Paints a World: the hills behind it, its tiles, its cast, the sparks and the words.

Nothing here changes the world, so the game plays the same with any picture, or with none.
"""

import math
import random
from dataclasses import dataclass
from typing import Any

import arcade

from arcade_dojo.chapters.ch08_platformer.art import STRIP, Art, Sprites, lay_out, standing
from arcade_dojo.chapters.ch08_platformer.bodies import TILE

WIDTH, HEIGHT = 640, 480
FONT = ":resources:fonts/ttf/Kenney/Kenney_Mini_Square.ttf"
CREAM, SHADE = (255, 240, 164), (22, 17, 40, 215)
SPIKES, SPRING, SPRUNG, LANTERN, LIT = range(5)  # the row "things" of cast.png
DUST, GOLD, RED, WHITE, PETAL = range(5)  # the row "sparks"
# For each kind of news: which spark flies, how many of them, and how fast.
BURSTS = {
    "jump": (DUST, 3, 50),
    "land": (DUST, 6, 70),
    "coin": (GOLD, 5, 130),
    "stomp": (WHITE, 9, 170),
    "spring": (DUST, 6, 120),
    "hurt": (RED, 14, 240),
    "lantern": (GOLD, 12, 160),
    "goal": (PETAL, 30, 330),
}
SQUASHES = {"jump": -0.2, "spring": -0.3, "stomp": -0.2, "land": 0.3}  # above 0 is wide and low
PARALLAX = [0, 0.1, 0.3]  # how fast each layer moves, as a share of the camera's speed
SPARK_TIME, FADE_TIME, HELP_TIME = 0.5, 0.3, 6
HELP = "Arrows run. Space jumps: hold it to go higher."


@dataclass
class Spark:
    sprite: arcade.BasicSprite
    vx: float
    vy: float
    age: float = 0


def label(x: int, y: int, size: int, anchor: str = "center") -> arcade.Text:
    return arcade.Text("", x, y, CREAM, size, font_name="Kenney Mini Square", anchor_x=anchor)


def write(text: arcade.Text, words: str) -> None:
    if text.text != words:  # laying out new words is slow
        text.text = words
    text.draw()


class Scene:
    def __init__(self, rng: random.Random) -> None:
        arcade.load_font(FONT)
        self.rng, self.art = rng, Art()
        self.camera = arcade.Camera2D()
        self.status, self.help = label(18, 452, 12, "left"), label(320, 14, 12)
        self.headline, self.result = label(320, 340, 24), label(320, 306, 12)
        self.cast: Sprites = arcade.SpriteList()  # a pool, as in chapter 4
        self.used = 0
        self.sparkles: Sprites = arcade.SpriteList()
        self.sparks: list[Spark] = []
        self.coin_count = 0  # in this level and those before it

    def build(self, world: Any) -> None:
        """Get ready to draw a new level."""
        self.world = world
        land, self.layers = self.art.season(world.number)
        self.strips = lay_out(world, land)
        self.gates = sorted(world.find("G"))
        self.coin_count = len(world.coins) + (self.coin_count if world.number else 0)
        self.age = self.squash = self.shake = self.sprung = self.stride = 0.0
        self.sparks.clear()
        self.sparkles.clear()

    def show(self, what: str, x: float, y: float) -> None:
        """Mark a piece of the world's news with a small effect."""
        self.squash = SQUASHES.get(what, self.squash)
        self.shake = {"hurt": 0.25, "stomp": 0.08}.get(what, self.shake)
        self.sprung = 0.2 if what == "spring" else self.sprung
        if what == "goal":  # put the words where they will not hide the hero
            low = 110 if y > self.world.camera[1] - 32 else 346
            self.result.y, self.headline.y = low, low + 34
        kind, count, speed = BURSTS.get(what, (DUST, 0, 0))
        for _ in range(count):
            picture = self.art.loop("sparks")[kind]
            sprite = arcade.BasicSprite(picture, 1, x, y + (2 if kind == DUST else 16))
            angle, push = self.rng.uniform(0, math.pi), speed * self.rng.uniform(0.5, 1)
            self.sparks.append(Spark(sprite, push * math.cos(angle), push * math.sin(angle)))
            self.sparkles.append(sprite)

    def update(self, delta_time: float) -> None:
        self.age += delta_time
        self.shake -= delta_time
        self.sprung -= delta_time
        self.squash *= 0.5 ** (delta_time / 0.05)
        self.stride += abs(self.world.hero.vx) * delta_time
        for spark in self.sparks:
            spark.age += delta_time
            spark.vy -= 300 * delta_time
            x, y = spark.sprite.position
            spark.sprite.position = x + spark.vx * delta_time, y + spark.vy * delta_time
            spark.sprite.scale = max(0.1, 1 - (spark.age / SPARK_TIME) ** 2)
            if spark.age >= SPARK_TIME:
                self.sparkles.remove(spark.sprite)
        self.sparks = [spark for spark in self.sparks if spark.age < SPARK_TIME]

    def draw(self) -> None:
        # A camera between two pixels would make the tiles shimmer.
        x, y = (round(each) for each in self.world.camera)
        x += round(16 * max(0, self.shake) * math.sin(70 * self.age))
        self.draw_hills(x - WIDTH // 2, y - HEIGHT // 2)
        self.camera.position = x, y
        with self.camera.activate():
            first, last = ((x + side) // (STRIP * TILE) for side in (-WIDTH // 2, WIDTH // 2))
            for strip in range(first, last + 1):
                if strip in self.strips:
                    self.strips[strip].draw(pixelated=True)
            self.draw_cast(x)
            self.sparkles.draw(pixelated=True)
        self.draw_words()

    def draw_hills(self, left: int, bottom: int) -> None:
        """Far things move less than near things, as chapter 3's stars did."""
        for layer, share in zip(self.layers, PARALLAX, strict=True):
            shift, drop = round(left * share) % WIDTH, round(max(0, bottom) * share / 2)
            for x in (-shift, WIDTH - shift) if shift else (0,):
                place = arcade.LBWH(x, -drop, WIDTH, layer.height)
                arcade.draw_texture_rect(layer, place, pixelated=True, blend=share > 0)

    def put(self, picture: arcade.Texture, x: float, y: float, squash: float = 0) -> None:
        """Add a picture to this frame, with the middle of its bottom edge at that place."""
        if self.used == len(self.cast):
            self.cast.append(standing(picture, (0, 0)))
        sprite = self.cast[self.used]
        sprite.texture, sprite.visible = picture, True
        sprite.size = picture.width * (1 + squash), picture.height * (1 - squash)
        sprite.position = round(x), round(y) + sprite.height / 2
        self.used += 1

    def draw_cast(self, middle: int) -> None:
        world, things, beat = self.world, self.art.loop("things"), int(self.age * 10)
        columns = range((middle - WIDTH // 2) // TILE - 2, (middle + WIDTH // 2) // TILE + 3)
        coin = self.art.loop("coin")
        for tiles, picture in (
            (self.gates, self.art.gate),
            (world.spikes, things[SPIKES]),
            (world.springs, things[SPRUNG if self.sprung > 0 else SPRING]),
            (world.lanterns - {world.start}, things[LANTERN]),
            (world.lanterns & {world.start}, things[LIT]),
            (world.coins, coin[beat % len(coin)]),
        ):
            for column, row in sorted(tile for tile in tiles if tile[0] in columns):
                self.put(picture, (column + 0.5) * TILE, row * TILE)
        for enemy in world.enemies:
            if enemy.x // TILE in columns:
                frames = self.art.loop(enemy.picture, enemy.facing)
                self.put(frames[beat % len(frames)], enemy.x + enemy.width / 2, enemy.y)
        if world.state != "hurt":
            hero = world.hero
            self.put(self.hero_picture(), hero.x + hero.width / 2, hero.y, self.squash)
        for spare in range(self.used, len(self.cast)):
            self.cast[spare].visible = False
        self.cast.draw(pixelated=True)
        self.used = 0

    def hero_picture(self) -> arcade.Texture:
        hero = self.world.hero
        run = self.art.loop("run", hero.facing)
        if hero.vy:
            return run[0 if hero.vy > 0 else 3]
        if hero.vx:
            return run[int(self.stride / 14) % len(run)]  # by distance, so that feet do not slide
        return self.art.loop("stand")[int(self.age * 5) % 5]

    def draw_words(self) -> None:
        world, progress = self.world, self.world.progress
        clock = f"{int(progress.seconds) // 60}:{int(progress.seconds) % 60:02}"
        arcade.draw_lbwh_rectangle_filled(8, 444, 280, 28, SHADE)
        level = f"Level {world.number + 1} of {progress.level_count}"
        write(self.status, f"{level}    Coins {progress.coins}    {clock}")
        if progress.seconds < HELP_TIME and world.number == 0:
            arcade.draw_lbwh_rectangle_filled(90, 6, 460, 28, SHADE)
            write(self.help, HELP)
        if world.state == "finished":
            arcade.draw_lbwh_rectangle_filled(0, self.result.y - 16, WIDTH, 94, SHADE)
            write(self.headline, "You reached the top!" if progress.won else "Well done!")
            result = f"{progress.coins} of {self.coin_count} coins.  Falls: {progress.falls}."
            write(self.result, result + "  Press Enter to play again." * progress.won)
        if world.number and self.age < FADE_TIME:
            dark = arcade.types.Color(*SHADE[:3], round(255 * (1 - self.age / FADE_TIME)))
            arcade.draw_lbwh_rectangle_filled(0, 0, WIDTH, HEIGHT, dark)
