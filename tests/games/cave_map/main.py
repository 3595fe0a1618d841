import os

import arcade

os.chdir(os.path.dirname(os.path.abspath(__file__)))


class MyGame(arcade.Window):
    def __init__(self):
        super().__init__(640, 480, "Cave Map")
        self.state = "title"
        self.level = 1

    def setup(self):
        self.map = arcade.load_tilemap(f"maps/level{self.level}.tmj")
        self.scene = arcade.Scene.from_tilemap(self.map)
        self.player = arcade.Sprite("my pictures/Miner.png", center_x=80, center_y=120)
        self.scene.add_sprite("Player", self.player)
        self.physics = arcade.PhysicsEnginePlatformer(self.player, walls=self.scene["Ground"])
        self.state = "play"

    def on_key_press(self, key, modifiers):
        if self.state == "title":
            if key == arcade.key.ENTER:
                self.setup()
        elif key == arcade.key.RIGHT:
            self.player.change_x = 4
        elif key == arcade.key.UP and self.physics.can_jump():
            self.player.change_y = 11

    def on_key_release(self, key, modifiers):
        if self.state == "play" and key == arcade.key.RIGHT:
            self.player.change_x = 0

    def on_update(self, delta_time):
        if self.state == "play":
            self.physics.update()
            if self.player.center_x > 620:
                self.level = 3 - self.level
                self.setup()

    def on_draw(self):
        if self.state == "title":
            self.clear((20, 20, 60))
            arcade.draw_text("CAVE MAP - press Enter", 150, 240, arcade.color.WHITE, 24)
        else:
            self.clear((30, 110, 60))
            self.scene.draw()


def main():
    MyGame()
    arcade.run()


if __name__ == "__main__":
    main()
