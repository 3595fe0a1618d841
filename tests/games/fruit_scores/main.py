import random
from pathlib import Path

import arcade

from stuff import database

HERE = Path(__file__).parent


class Title(arcade.View):
    def on_draw(self):
        self.clear((20, 20, 60))
        arcade.draw_text("FRUIT! Click to play", 170, 300, arcade.color.YELLOW, 24)
        y = 250
        for name, points in database.best():
            arcade.draw_text(f"{name}  {points}", 250, y, arcade.color.WHITE, 16)
            y -= 30

    def on_mouse_press(self, x, y, button, modifiers):
        database.add("Sample One", 0)
        self.window.show_view(Game())


class Game(arcade.View):
    def __init__(self):
        super().__init__()
        self.kinds = [arcade.load_texture(p) for p in sorted((HERE / "fruit").glob("*.png"))]
        self.fruit = arcade.SpriteList()
        for n in range(8):
            self.fruit.append(arcade.Sprite(self.kinds[n % 3], 1, 50 + 75 * n, random.randint(150, 450)))
        self.x = 320
        self.points = 0

    def on_mouse_motion(self, x, y, dx, dy):
        self.x = x

    def on_update(self, delta_time):
        for f in self.fruit:
            f.center_y -= 120 * delta_time
            if f.center_y < 40:
                f.center_y = 480
                if abs(f.center_x - self.x) < 60:
                    self.points += 1
                    database.add("Sample One", self.points)

    def on_draw(self):
        self.clear((30, 110, 60))
        self.fruit.draw()
        arcade.draw_lbwh_rectangle_filled(self.x - 60, 20, 120, 20, arcade.color.BROWN)
        arcade.draw_text(f"Points {self.points}", 10, 450, arcade.color.WHITE, 18)


if __name__ == "__main__":
    window = arcade.Window(640, 480, "Fruit Scores")
    window.show_view(Title())
    arcade.run()
