import arcade

window = arcade.open_window(640, 480, "Night Drive")
music = arcade.load_sound("music/Theme Song (final).mp3")
horn = arcade.load_sound("music/horn.wav")


class Start(arcade.View):
    def on_draw(self):
        self.clear((20, 20, 60))
        arcade.draw_text("NIGHT DRIVE - any key", 150, 240, arcade.color.WHITE, 24)

    def on_key_press(self, key, modifiers):
        window.show_view(Road())


class Road(arcade.View):
    def on_show_view(self):
        self.song = music.play(volume=0.4, loop=True)
        self.car = arcade.Sprite("car.PNG", 1.5, 320, 100)
        self.y = 0

    def on_key_press(self, key, modifiers):
        if key == arcade.key.SPACE:
            arcade.play_sound(horn)
            self.song.seek(0)
        if key == arcade.key.M:
            self.song.pause()
        if key == arcade.key.RIGHT:
            self.car.center_x += 40
        if key == arcade.key.LEFT:
            self.car.center_x -= 40

    def on_update(self, delta_time):
        self.y = (self.y - 300 * delta_time) % 80

    def on_draw(self):
        self.clear((30, 110, 60))
        arcade.draw_lbwh_rectangle_filled(220, 0, 200, 480, (50, 50, 56))
        for n in range(-1, 7):
            arcade.draw_lbwh_rectangle_filled(316, self.y + 80 * n, 8, 40, arcade.color.WHITE)
        arcade.draw_sprite(self.car)


window.show_view(Start())
arcade.run()
