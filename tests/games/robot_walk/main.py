import os

import arcade

walk = []
for i in range(1, 7):
    walk.append(arcade.load_texture("Frames/walk_" + str(i).zfill(4) + ".png"))
sparks = [arcade.load_texture(f"spark/{i:04d}.png") for i in range(4)]

# every file that starts with "say" has one thing that the robot says
lines = [open(name).read().strip() for name in sorted(os.listdir(".")) if name.startswith("say")]


class Robot(arcade.Window):
    def __init__(self):
        super().__init__(640, 480, "Robot Walk")
        self.started = False
        self.t = 0

    def on_key_press(self, key, modifiers):
        if key == arcade.key.SPACE:
            self.started = True

    def on_update(self, delta_time):
        if self.started == True:
            self.t += delta_time

    def on_draw(self):
        if not self.started:
            self.clear((20, 20, 60))
            arcade.draw_text("ROBOT WALK - press Space", 130, 240, arcade.color.WHITE, 24)
            return
        self.clear((30, 110, 60))
        x = 100 + self.t * 60 % 440
        arcade.draw_texture_rect(walk[int(self.t * 10) % 6], arcade.XYWH(x, 200, 96, 96))
        arcade.draw_texture_rect(sparks[int(self.t * 8) % 4], arcade.XYWH(x, 270, 32, 32))
        arcade.draw_text(lines[int(self.t) % 2], x - 40, 310, arcade.color.WHITE, 16)


Robot()
arcade.run()
