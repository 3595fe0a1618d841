"""A game of your own. It already plays: change one thing, run it, and change another.

The `techniques` folder holds the functions of chapters 1 to 5. To use some of it:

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
        self.label.text = f"Score {self.score}    Time {self.time_left:.0f}    Arrow keys: fly"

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
