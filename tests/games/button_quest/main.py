import json
import random

import arcade
import arcade.gui

from settings import *

with open("data/colours.json") as f:
    COLOURS = json.load(f)


class Menu(arcade.View):
    def __init__(self):
        super().__init__()
        self.manager = arcade.gui.UIManager()
        box = arcade.gui.UIBoxLayout(space_between=20)
        box.add(arcade.gui.UILabel(text="BUTTON QUEST", font_size=30))
        start = box.add(arcade.gui.UIFlatButton(text="Start", width=200))
        leave = box.add(arcade.gui.UIFlatButton(text="Quit", width=200))
        self.manager.add(arcade.gui.UIAnchorLayout(children=[box]))

        @start.event("on_click")
        def go(event):
            self.window.show_view(Play())

        @leave.event("on_click")
        def bye(event):
            arcade.exit()

    def on_show_view(self):
        self.manager.enable()

    def on_hide_view(self):
        self.manager.disable()

    def on_draw(self):
        self.clear(COLOURS["menu"])
        self.manager.draw()


class Play(arcade.View):
    def __init__(self):
        super().__init__()
        self.player = arcade.Sprite("assets/hero.png", center_x=100, center_y=200)
        self.things = arcade.SpriteList()
        for i in range(5):
            self.things.append(arcade.Sprite("assets/env/tree.png", 1, 120 * i + 80, 330))
        self.coins = arcade.SpriteList()
        for i in range(6):
            x = random.randint(200, WIDTH - 30)
            self.coins.append(arcade.Sprite(":resources:images/items/coinGold.png", 0.4, x, 200))
        self.things.append(self.player)
        self.score = 0

    def on_key_press(self, key, modifiers):
        if key == arcade.key.RIGHT:
            self.player.change_x = SPEED
        if key == arcade.key.LEFT:
            self.player.change_x = -SPEED

    def on_key_release(self, key, modifiers):
        self.player.change_x = 0

    def on_update(self, delta_time):
        self.things.update()
        for coin in arcade.check_for_collision_with_list(self.player, self.coins):
            coin.kill()
            self.score = self.score + 1

    def on_draw(self):
        self.clear(COLOURS["grass"])
        self.things.draw()
        self.coins.draw()
        arcade.draw_text("Coins: " + str(self.score), 10, 10, arcade.color.WHITE, 18)


window = arcade.Window(WIDTH, HEIGHT, TITLE)
window.show_view(Menu())
arcade.run()
