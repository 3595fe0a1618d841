"""Chapter 7: gravity. A planet drops, and bounces."""

import random

import arcade

from arcade_dojo.assets import asset


def fall(speed: float, gravity: float, delta_time: float) -> float:
    """Task 1: return the upward speed after gravity has pulled for `delta_time` seconds."""
    # BEGIN SOLUTION
    return speed - gravity * delta_time
    # END SOLUTION


class GameView(arcade.View):
    def __init__(self) -> None:
        super().__init__()
        self.planet = arcade.Sprite(asset("planet.png"), center_x=320, center_y=400)
        self.speed = 0.0

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_sprite(self.planet, pixelated=True)

    def on_fixed_update(self, delta_time: float) -> None:
        self.speed = fall(self.speed, 900, delta_time)
        self.planet.center_y += self.speed * delta_time
        if self.planet.bottom < 0:
            self.speed = abs(self.speed)


def new_game(rng: random.Random) -> arcade.View:
    return GameView()


def main() -> None:
    arcade.Window(640, 480, "Gravity").show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
