// What a link of version 1 may refer back to, and so need not carry: words that games often have.
// This is part of the format. NEVER change a byte of it, or every link that was sent will break.

const PICTURES = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0\x1f\xf3\xffa\0\0\0tEXtframe\0IDATx\x9c\0\0\0\0IEND\xaeB`\x82";
const LIST = '["My game",[["main.py",],["assets/sky.png","nebula.png"],["assets/chime.wav","power_up.wav"],["assets/player.png","player.png"],["assets/prize.png","prize.png"]]]\n';
const CODE = `"""Find the pictures and sounds in this folder, wherever the game is started from."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def asset(name: str) -> Path:
    """Return the full path of a file in this folder, such as \`asset("hero.png")\`."""
    if not (FOLDER / name).is_file():
        raise FileNotFoundError(f'There is no "{name}" in the assets folder.')
    return FOLDER / name


def saved_file(name: str) -> Path:
    """Return where the game may keep a file between runs, such as a best score."""
    return FOLDER.parent / ".saved" / name
"""
from __future__ import annotations

import itertools
import json
import math
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from arcade.types import Color
from assets import asset

SCREEN_WIDTH = 800
SCREEN_HEIGHT = 600
SCREEN_TITLE = "
WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_TITLE
TILE_SIZE = 32
SCALE = 2
GRAVITY = 1
PLAYER_SPEED = 5
JUMP_SPEED = 20
BULLET_SPEED, ENEMY_SPEED, MAX_SPEED, FRAME_TIME, RADIUS, COUNT, LEVEL = """
# pixels per second, degrees, radians, seconds between frames. Return the position of the sprite on the
# screen, and whether it is still there. This is called once for each frame, so that when the player
# presses a key, the game moves them from the left to the right, and from the top to the bottom.
# Create the window. Set up the game. Draw everything. Update the score. Check if it has been hit, then
# remove it from the list. Start again with a new one, which should not be more than the number of

@dataclass(frozen=True)
class Player(arcade.Sprite):
class Enemy(arcade.SpriteSolidColor):
class MyGame(arcade.Window):
    @property
    def setup(self):
        super().__init__(SCREEN_WIDTH, SCREEN_HEIGHT, SCREEN_TITLE)
        self.background_color = arcade.color.SKY_BLUE
        self.camera = arcade.Camera2D()
        self.camera.use()
        self.player_list = arcade.SpriteList()
        self.walls = arcade.SpriteList(use_spatial_hash=True)
        self.enemies.append(enemy)
        self.bullets.update()
        self.coins.draw(pixelated=True)
        self.physics_engine = arcade.PhysicsEnginePlatformer(self.player, gravity_constant=GRAVITY, walls=self.walls)
        if self.physics_engine.can_jump():
            self.player.change_y = JUMP_SPEED
            self.player.change_x = 0
        for row, line in enumerate(LEVEL.splitlines()):
            for column in range(len(line)):
                continue
        for coin in arcade.check_for_collision_with_list(self.player, self.coins):
            coin.remove_from_sprite_lists()
            arcade.play_sound(self.sound, volume=0.5)
        while self.timer >= 1.0 and not self.game_over:
            self.lives -= 1
            self.health, self.level, self.state, self.velocity, self.direction, self.elapsed
            break
        else:
            return None
        angle = math.degrees(math.atan2(dy, dx))
        distance = math.hypot(target.center_x - sprite.center_x, target.center_y - sprite.center_y)
        math.cos(math.radians(self.angle)) * speed, math.sin(
        random.randint(0, WIDTH), random.randrange(HEIGHT), random.choice([True, False]), random.random() <
        abs(round(int(float(isinstance(print(sorted(zip(lambda
        .left, .right, .top, .bottom, .width, .height, .position, .scale, .alpha, .visible, .texture = self.textures[index]
        ":resources:images/animated_characters/", ":resources:images/space_shooter/", ":resources:images/tiles/"
        ":resources:images/items/", ":resources:images/enemies/", ":resources:sounds/"
        sheet = arcade.load_spritesheet(ASSETS / "hero.png")
        frames = sheet.get_texture_grid((16, 16), columns=4, count=4)
        keyframes = [arcade.TextureKeyframe(frame, 125) for frame in frames]
        hero = arcade.TextureAnimationSprite(animation=arcade.TextureAnimation(keyframes))
        self.hero.update_animation(delta_time)
        arcade.draw_circle_filled(x, y, radius, arcade.color.YELLOW)
        arcade.draw_lbwh_rectangle_filled(0, 0, width, height, arcade.color.BLACK)
        arcade.draw_rect_outline(arcade.XYWH(x, y, size, size), arcade.color.RED, 2)
        arcade.draw_line(x1, y1, x2, y2, arcade.color.GREEN)
        arcade.draw_text("Game over", WIDTH // 2, HEIGHT // 2, arcade.color.WHITE, 24, anchor_x="center", anchor_y="center")

    def on_mouse_press(self, x, y, button, modifiers):
    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    def update(self, delta_time: float = 1 / 60) -> list[arcade.Texture] | None:
    def reset(self, name: str, value: int) -> bool:
    def on_key_press(self, key, modifiers):
        if key in (arcade.key.SPACE, arcade.key.W, arcade.key.A, arcade.key.S, arcade.key.D):
"""A game of your own. It already plays: change one thing, run it, and change another.

The \`techniques\` folder holds the functions of chapters 1 to 5. To use some of it:

    from techniques.homing_orbs import aim, turn_toward
"""

import random
from pathlib import Path

import arcade

WIDTH, HEIGHT = 640, 480
ASSETS = Path(__file__).parent / "assets"  # put your own pictures and sounds in this folder
SPEED = 260  # pixels a second
MARGIN = 30  # pixels: the player and the prize keep this far from the edges
SECONDS = 20  # how long a game lasts


class GameView(arcade.View):
    def __init__(self) -> None:
        super().__init__()
        self.sky = arcade.load_texture(ASSETS / "sky.png")
        self.player = arcade.Sprite(ASSETS / "player.png", center_x=WIDTH / 2, center_y=HEIGHT / 2)
        self.prize = arcade.Sprite(ASSETS / "prize.png")
        self.chime = arcade.load_sound(ASSETS / "chime.wav")
        self.label = arcade.Text("", 12, HEIGHT - 30, arcade.color.GOLD, font_size=16)
        self.held: set[int] = set()  # the keys that are down
        self.score = 0
        self.time_left: float = SECONDS
        self.move_prize()

    def move_prize(self) -> None:
        self.prize.center_x = random.uniform(MARGIN, WIDTH - MARGIN)
        self.prize.center_y = random.uniform(MARGIN, HEIGHT - MARGIN)

    def on_update(self, delta_time: float) -> None:
        self.time_left -= delta_time
        if self.time_left <= 0:
            self.label.text = f"Time is up! You scored {self.score}. Press Enter to play again."
            return
        self.move_player(delta_time)
        if self.player.collides_with_sprite(self.prize):
            self.score += 1
            self.chime.play()
            self.move_prize()
        self.label.text = f"Score {self.score}    Time {self.time_left:.0f}    The arrows fly"

    def move_player(self, delta_time: float) -> None:
        step, x, y = SPEED * delta_time, self.player.center_x, self.player.center_y
        if arcade.key.LEFT in self.held:
            x -= step
        if arcade.key.RIGHT in self.held:
            x += step
        if arcade.key.DOWN in self.held:
            y -= step
        if arcade.key.UP in self.held:
            y += step
        self.player.center_x = max(MARGIN, min(x, WIDTH - MARGIN))
        self.player.center_y = max(MARGIN, min(y, HEIGHT - MARGIN))

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_texture_rect(self.sky, arcade.LBWH(0, 0, WIDTH, HEIGHT))
        arcade.draw_sprite(self.prize, pixelated=True)
        arcade.draw_sprite(self.player, pixelated=True)
        self.label.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        if symbol == arcade.key.ENTER and self.time_left <= 0:
            self.window.show_view(GameView())  # a new game, with nothing left over from the last
        elif symbol == arcade.key.ESCAPE:
            self.window.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "My game")
    window.show_view(GameView())
    arcade.run()


if __name__ == "__main__":
    main()
`;

export const DICTIONARY = Uint8Array.from(PICTURES + LIST + CODE, (letter) => letter.charCodeAt(0));
